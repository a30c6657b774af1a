#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/log.h"

namespace earthrise::cluster {

/// How to start one node.
struct Launch {
  std::string name;
  /// The program and its arguments.
  std::vector<std::string> words;
  std::string folder;
  /// For DISPLAY; empty to leave that.
  std::string x_display{};
  /// Empty for this machine.
  std::string host{};
  /// The command that reaches it, without the host.
  std::vector<std::string> ssh{};
};

/// Starts nodes, gives each the key on its standard input, passes on what they say, and starts again any that
/// ends. A node ends when that input does, so none outlives this process.
class Launcher {
 public:
  /// `log` must outlive this.
  Launcher(const std::vector<Launch>& launches, const std::string& key, Log& log);
  /// Waits a few seconds for each to end, and then ends it.
  ~Launcher();

  /// Such as "exit 1" while the nth is not running, and otherwise empty. Safe from any thread.
  [[nodiscard]] std::string trouble(size_t n) const;

 private:
  class Keeper;
  std::vector<std::unique_ptr<Keeper>> keepers_;
};

}  // namespace earthrise::cluster
