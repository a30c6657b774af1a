#include "script/tables.h"

#include "command/paths.h"
#include "core/error.h"
#include "core/text.h"

namespace earthrise::script {
namespace {
namespace tabling {

void add_numbers(lua_State* lua, int place, int depth, std::vector<double>& numbers) {
  constexpr size_t most_numbers = size_t{1} << 24;
  if (lua_type(lua, place) == LUA_TNUMBER && numbers.size() < most_numbers)
    return numbers.push_back(lua_tonumber(lua, place));
  const lua_Unsigned count = lua_istable(lua, place) ? lua_rawlen(lua, place) : 0;
  if (count == 0 || depth > 3) throw InputError("give a number, or a list of at most 16 million.");
  for (lua_Unsigned n = 1; n <= count; ++n) {
    lua_rawgeti(lua, place, static_cast<lua_Integer>(n));
    add_numbers(lua, lua_gettop(lua), depth + 1, numbers);
    lua_pop(lua, 1);
  }
}

void set_word(lua_State* lua, int value, command::Message& message, const std::string& word, int depth) {
  if (lua_isboolean(lua, value))
    return command::set_field(message, word, lua_toboolean(lua, value) != 0 ? "true" : "false");
  if (lua_isstring(lua, value) != 0 && (lua_type(lua, value) == LUA_TSTRING || word == "text"))
    return command::set_path(message, word, ensure_utf8(lua_tostring(lua, value)));
  if (command::field_kind(message, word) != command::FieldKind::group || !lua_istable(lua, value)) {
    std::vector<double> numbers;
    try {
      numbers = numbers_at(lua, value);
    } catch (const InputError& error) {
      throw InputError("{}: {}", word, error.what());
    }
    return command::set_field(message, word, numbers);
  }
  const lua_Unsigned count = lua_rawlen(lua, value);
  if (count == 0) fill_from(lua, value, command::open_group(message, word), depth + 1);
  for (lua_Unsigned n = 1; n <= count; ++n) {
    lua_rawgeti(lua, value, static_cast<lua_Integer>(n));
    fill_from(lua, lua_gettop(lua), command::open_group(message, word), depth + 1);
    lua_pop(lua, 1);
  }
}

}  // namespace tabling
}  // namespace

void fill_from(lua_State* lua, int table, command::Message& message, int depth) {
  if (!lua_istable(lua, table) || depth > 8)
    throw InputError("give a table of words, such as {{name = \"a\"}}.");
  luaL_checkstack(lua, 12, nullptr);
  Sandbox::check_time(lua);
  for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) != LUA_TSTRING)
      throw InputError("a value has no word. Write it like name = \"a\".");
    tabling::set_word(lua, lua_gettop(lua), message, lua_tostring(lua, -2), depth);
  }
}

std::vector<double> numbers_at(lua_State* lua, int place) {
  std::vector<double> numbers;
  tabling::add_numbers(lua, place, 0, numbers);
  return numbers;
}

glm::dvec3 triple_at(lua_State* lua, int place) {
  const std::vector<double> numbers = numbers_at(lua, place);
  if (numbers.size() != 3) throw InputError("a place has three numbers, such as {{46.9, -121.9, 3000}}.");
  return {numbers[0], numbers[1], numbers[2]};
}

void push_list(lua_State* lua, std::span<const double> numbers) {
  lua_createtable(lua, static_cast<int>(numbers.size()), 0);
  for (lua_Integer n = 0; const double number : numbers) {
    lua_pushnumber(lua, number);
    lua_rawseti(lua, -2, ++n);
  }
}

void put_number(lua_State* lua, const char* key, double number) {
  lua_pushnumber(lua, number);
  lua_setfield(lua, -2, key);
}

void put_text(lua_State* lua, const char* key, const std::string& text) {
  lua_pushstring(lua, text.c_str());
  lua_setfield(lua, -2, key);
}

void put_list(lua_State* lua, const char* key, std::span<const double> numbers) {
  push_list(lua, numbers);
  lua_setfield(lua, -2, key);
}

}  // namespace earthrise::script
