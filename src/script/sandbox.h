#pragma once

#include <deque>
#include <lua.hpp>
#include <map>
#include <variant>

#include "script/script.h"

namespace earthrise::script {

/// A Lua state that can reach no file, process or network, and has budgets of memory and of the processor's
/// time. Its errors are InputErrors that start with the file and the line.
class Sandbox {
 public:
  using Argument = std::variant<double, std::string>;

  Sandbox(size_t most_bytes, std::string file);
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  void run(std::string_view code, double seconds);
  /// Does nothing if there is no global of that name.
  void call(const char* function, const std::vector<Argument>& arguments, double seconds);

  /// Runs `work` so that it may raise Lua's errors.
  void protect(const std::function<void(lua_State*)>& work, double seconds);
  /// Pushes a function, which may throw InputError, and returns how many values it has pushed.
  void push_function(std::function<int(lua_State*)> body);
  /// Raises an error once the time is up. Long work outside Lua asks now and then.
  static void check_time(lua_State* lua);

  /// Counts the largest command that a thing of the world has had against the budget of memory; 0 forgets the
  /// thing.
  void charge(const std::string& thing, size_t bytes);

  /// Valid during a call.
  const Host* host = nullptr;

 private:
  [[nodiscard]] static Sandbox& of(lua_State* lua);
  static void* allocate(void* self, void* block, size_t old_size, size_t size);
  static void on_count(lua_State* lua, lua_Debug* where);

  std::string file_;
  size_t most_bytes_;
  size_t bytes_ = 0;
  std::map<std::string, size_t> charges_;
  size_t charged_ = 0;
  double seconds_ = 0;
  double deadline_ = 0;
  /// The last line of the file that was seen running.
  int line_ = 0;
  std::deque<std::function<int(lua_State*)>> functions_;
  lua_State* lua_;
};

}  // namespace earthrise::script
