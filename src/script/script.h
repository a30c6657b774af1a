#pragma once

#include "query/rays.h"
#include "world/happening.h"

namespace earthrise::script {

/// What a script works on during one frame.
struct Host {
  /// Throws InputError.
  std::function<void(const command::Command&)> apply;
  /// The world with all that has been applied, at `now`.
  std::function<query::Scene()> look;
  RunTime now{0};
};

class Sandbox;

/// One Lua file, as docs/scripts.md describes it. It may read from disk, and is for one thread at a time.
class Script {
 public:
  /// `log` must outlive this.
  Script(command::Script words, Log& log);
  ~Script();
  Script(Script&&) noexcept;

  /// Runs the file, if it has not yet or with `reloads` has been saved since, and then its hooks. After an
  /// error, which it logs and puts in a signal, it rests until it is saved again.
  void run_frame(const Host& host, std::span<const world::Happening> happenings, bool reloads);

 private:
  void report(const Host& host, const std::string& problem);

  command::Script words_;
  Log& log_;
  std::optional<std::filesystem::file_time_type> loaded_;
  RunTime last_frame_{0};
  bool has_failed_ = false;
  std::unique_ptr<Sandbox> sandbox_;
};

}  // namespace earthrise::script
