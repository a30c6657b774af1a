#pragma once

#include "runtime/stagehand.h"

namespace earthrise::runtime {

/// Brings a live world into line with its scene's files, whenever one is saved. It reads from disk, and is
/// for one thread at a time.
class SceneWatch {
 public:
  /// Is told of the commands that the world has been given.
  using OnChange = std::function<void(const std::vector<command::Command>&)>;

  /// It does nothing unless the setup is of a scene file. `log` must outlive this.
  SceneWatch(const Setup& setup, OnChange on_change, Log& log);

  /// Returns true if the scene has changed in a way that needs it to be opened anew, and can be. A scene with
  /// an error changes nothing, but that is logged and put in a signal.
  [[nodiscard]] bool follow(const WithWorld& with_world);

 private:
  using Times = std::map<std::filesystem::path, std::filesystem::file_time_type>;

  [[nodiscard]] scene::Scene load() const;
  [[nodiscard]] bool reload(const WithWorld& with_world);
  void report(const std::string& problem, const WithWorld& with_world);

  Setup setup_;
  OnChange on_change_;
  Log& log_;
  std::optional<scene::Scene> scene_;
  Times times_;
  /// As they were at the last look. A file is read once it has stopped changing.
  Times seen_;
  WallClock::time_point looked_;
  bool has_failed_ = false;
};

}  // namespace earthrise::runtime
