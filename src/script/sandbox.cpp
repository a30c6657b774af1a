#include "script/sandbox.h"

#include <cstdlib>

#include "core/error.h"
#include "core/processor_time.h"
#include "core/text.h"
#include "script/walls.h"

namespace earthrise::script {
namespace {
namespace boxing {

/// The innermost line of the file that is running; 0 for none.
int line_in_file(lua_State* lua) {
  lua_Debug frame;
  for (int level = 0; level < 20 && lua_getstack(lua, level, &frame) != 0; ++level) {
    if (lua_getinfo(lua, "Sl", &frame) != 0 && frame.source[0] == '@') return frame.currentline;
  }
  return 0;
}

}  // namespace boxing
}  // namespace

Sandbox::Sandbox(size_t most_bytes, std::string file)
    : file_(std::move(file)), most_bytes_(most_bytes), lua_(lua_newstate(allocate, this)) {
  if (lua_ == nullptr) throw std::bad_alloc();
  protect(
      [](lua_State* lua) {
        for (const auto& [name, open] : std::to_array<luaL_Reg>({{LUA_GNAME, luaopen_base},
                                                                 {LUA_COLIBNAME, luaopen_coroutine},
                                                                 {LUA_TABLIBNAME, luaopen_table},
                                                                 {LUA_STRLIBNAME, luaopen_string},
                                                                 {LUA_MATHLIBNAME, luaopen_math},
                                                                 {LUA_UTF8LIBNAME, luaopen_utf8}}))
          luaL_requiref(lua, name, open, 1);
        luaL_loadbufferx(lua, walls.data(), walls.size(), "=library", "t");
        lua_pushcclosure(lua, [](lua_State* it) { return check_time(it), 0; }, 0);
        lua_call(lua, 1, 0);
      },
      10);
}

Sandbox::~Sandbox() { lua_close(lua_); }

Sandbox& Sandbox::of(lua_State* lua) {
  void* self = nullptr;
  lua_getallocf(lua, &self);
  return *static_cast<Sandbox*>(self);
}

void* Sandbox::allocate(void* self, void* block, size_t old_size, size_t size) {
  Sandbox& it = *static_cast<Sandbox*>(self);
  const size_t held = block != nullptr ? old_size : 0;
  if (size > held && size - held > it.most_bytes_ - it.bytes_) return nullptr;
  void* resized = size > 0 ? std::realloc(block, size) : (std::free(block), nullptr);
  if (resized != nullptr || size == 0) it.bytes_ += size - held;
  return resized;
}

void Sandbox::charge(const std::string& thing, size_t bytes) {
  size_t& most = charges_[thing];
  const size_t now = bytes > 0 ? std::max(most, bytes + thing.size()) : 0;
  if (charged_ - most + now > most_bytes_)
    throw InputError("it has put more than {} MB into the world. Remove some, or raise the script's memory.",
                     most_bytes_ >> 20);
  charged_ += now - std::exchange(most, now);
  if (now == 0) charges_.erase(thing);
}

void Sandbox::on_count(lua_State* lua, lua_Debug* /*where*/) { check_time(lua); }

void Sandbox::check_time(lua_State* lua) {
  Sandbox& self = of(lua);
  if (const int line = boxing::line_in_file(lua); line > 0) self.line_ = line;
  if (thread_cpu_ms() / 1000 < self.deadline_) return;
  // From now on every instruction raises it again, so that it cannot be caught.
  lua_sethook(lua, on_count, LUA_MASKCOUNT, 1);
  lua_pushstring(lua,
                 fmt::format("it was stopped after {} s. Do less in one call, or raise the script's seconds.",
                             self.seconds_)
                     .c_str());
  lua_error(lua);
}

void Sandbox::protect(const std::function<void(lua_State*)>& work, double seconds) {
  seconds_ = seconds;
  deadline_ = thread_cpu_ms() / 1000 + seconds;
  lua_sethook(lua_, on_count, LUA_MASKCOUNT, 500);
  lua_settop(lua_, 0);
  lua_pushcfunction(lua_, [](lua_State* lua) {
    if (const int line = boxing::line_in_file(lua); line > 0) of(lua).line_ = line;
    return 1;
  });
  lua_pushcfunction(lua_, [](lua_State* lua) {
    (*static_cast<const std::function<void(lua_State*)>*>(lua_touserdata(lua, 1)))(lua);
    return 0;
  });
  lua_pushlightuserdata(lua_, const_cast<std::function<void(lua_State*)>*>(&work));
  const int status = lua_pcall(lua_, 1, 0, 1);
  if (status == LUA_OK) return;
  std::string_view message =
      lua_type(lua_, -1) == LUA_TSTRING ? lua_tostring(lua_, -1) : "it raised an error that is no text.";
  if (status == LUA_ERRMEM || message == "not enough memory")
    throw InputError("{}:{}: near here it needed more than {} MB. Keep less, or raise the script's memory.",
                     file_, std::max(line_, 1), most_bytes_ >> 20);
  if (message.starts_with("script:")) throw InputError("{}{}", file_, message.substr(6));
  if (message.starts_with("library:")) message = message.substr(message.find(' ') + 1);
  throw InputError("{}:{}: {}", file_, std::max(line_, 1), message);
}

void Sandbox::run(std::string_view code, double seconds) {
  const std::string_view utf16 = utf16_encoding_of(code);
  std::string text = utf16.empty() ? ensure_utf8(code) : to_utf8(code, utf16);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (text.starts_with('#')) text.insert(0, "--");
  protect(
      [&](lua_State* lua) {
        if (luaL_loadbufferx(lua, text.data(), text.size(), "@script", "t") != LUA_OK) lua_error(lua);
        lua_call(lua, 0, 0);
      },
      seconds);
}

void Sandbox::call(const char* function, const std::vector<Argument>& arguments, double seconds) {
  protect(
      [&](lua_State* lua) {
        if (lua_getglobal(lua, function) != LUA_TFUNCTION) return;
        for (const Argument& argument : arguments) {
          const double* number = std::get_if<double>(&argument);
          number != nullptr ? lua_pushnumber(lua, *number)
                            : void(lua_pushstring(lua, std::get<std::string>(argument).c_str()));
        }
        lua_call(lua, static_cast<int>(arguments.size()), 0);
      },
      seconds);
}

void Sandbox::push_function(std::function<int(lua_State*)> body) {
  lua_pushlightuserdata(lua_, &functions_.emplace_back(std::move(body)));
  lua_pushcclosure(
      lua_,
      [](lua_State* lua) {
        check_time(lua);
        try {
          return (*static_cast<std::function<int(lua_State*)>*>(lua_touserdata(lua, lua_upvalueindex(1))))(
              lua);
        } catch (const std::exception& error) {
          lua_pushstring(lua, error.what());
        }
        return lua_error(lua);
      },
      1);
}

}  // namespace earthrise::script
