#pragma once

#include <string>
#include <vector>

#include "cluster/status.h"
#include "core/clock.h"

namespace earthrise::cli {

/// Shows a cluster's nodes on standard output: in a terminal twice a second, in place, and elsewhere when
/// their states have changed.
class NodeTable {
 public:
  struct Row {
    std::string host;
    cluster::NodeStatus status;
    /// In place of the status's own, if it is not empty.
    std::string state;
  };

  /// Whether it is time to look again.
  [[nodiscard]] bool is_due() const { return WallClock::now() >= due_; }
  void show(const std::vector<Row>& rows, bool is_last = false);
  /// Before anything else is written to the terminal.
  void erase();

 private:
  WallClock::time_point due_;
  std::string states_;
  size_t lines_shown_ = 0;
};

}  // namespace earthrise::cli
