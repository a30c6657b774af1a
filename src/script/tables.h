#pragma once

#include "command/fields.h"
#include "script/sandbox.h"

// Between Lua's values and ours. They take places on the stack that count from its bottom, and throw
// InputError.
namespace earthrise::script {

/// A table's keys are the message's words, and its tables are tuples, lists or groups.
void fill_from(lua_State* lua, int table, command::Message& message, int depth = 0);

/// Of a number, or of a list of them or of such lists.
[[nodiscard]] std::vector<double> numbers_at(lua_State* lua, int place);
[[nodiscard]] glm::dvec3 triple_at(lua_State* lua, int place);

void push_list(lua_State* lua, std::span<const double> numbers);
/// These set a field of the table on top.
void put_number(lua_State* lua, const char* key, double number);
void put_text(lua_State* lua, const char* key, const std::string& text);
void put_list(lua_State* lua, const char* key, std::span<const double> numbers);

}  // namespace earthrise::script
