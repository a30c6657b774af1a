#pragma once

#include <unordered_map>

namespace earthrise::link::vsap {

/// Keeps a datagram that was overtaken on its way from moving an aircraft back.
class PoseOrder {
 public:
  /// Whether a pose of this time replaces the last one taken for its index. It does unless it is older, by up
  /// to a second; further back, the host has restarted.
  [[nodiscard]] bool take(int index, double sim_time) {
    constexpr double restart_jump = 1;
    double& newest = newest_.try_emplace(index, sim_time).first->second;
    if (sim_time < newest && newest - sim_time <= restart_jump) return false;
    newest = sim_time;
    return true;
  }

 private:
  std::unordered_map<int, double> newest_;
};

}  // namespace earthrise::link::vsap
