#pragma once

namespace earthrise::command {

class PoseBatch;

/// Metres: from below any sea floor to beyond the Moon.
inline constexpr double lowest_height = -1e5;
inline constexpr double highest_height = 1e9;

/// One row of a PoseBatch: where a host says that its entity `index` is, in degrees and metres, at `time`
/// seconds by its own clock.
struct HostPose {
  int index = 0;
  double time = 0;
  double lat = 0;
  double lon = 0;
  double height = 0;
  double heading = 0;
  double pitch = 0;
  double roll = 0;
};

/// Whether every number is finite and the place is within the limits of a `pos`.
[[nodiscard]] bool is_valid(const HostPose& pose);

void append(PoseBatch& batch, const HostPose& pose);
/// The rows that are complete.
[[nodiscard]] int pose_count(const PoseBatch& batch);
[[nodiscard]] HostPose pose_at(const PoseBatch& batch, int row);

}  // namespace earthrise::command
