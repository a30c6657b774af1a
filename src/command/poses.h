#pragma once

#include <array>
#include <cmath>

namespace earthrise::command {

class ChannelBatch;
class PoseBatch;
enum Channel : int;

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

/// A row of a Cartesian batch, in its frame.
struct CartesianPose {
  int index = 0;
  double time = 0;
  std::array<double, 3> position{};
  /// w, x, y and z.
  std::array<double, 4> quaternion{1, 0, 0, 0};
};

/// Whether every number is finite and the place is within the limits of a `pos`.
[[nodiscard]] inline bool is_valid(const HostPose& pose) {
  return std::abs(pose.lat) <= 90 && std::abs(pose.lon) <= 360 && pose.height >= lowest_height &&
         pose.height <= highest_height && std::isfinite(pose.time) && std::isfinite(pose.heading) &&
         std::isfinite(pose.pitch) && std::isfinite(pose.roll);
}

void append(PoseBatch& batch, const HostPose& pose);
void append(ChannelBatch& batch, int index, Channel channel, double value);
void append_cartesian(PoseBatch& batch, const CartesianPose& pose);
/// The rows that are complete, of whichever kind it holds.
[[nodiscard]] int pose_count(const PoseBatch& batch);
[[nodiscard]] HostPose pose_at(const PoseBatch& batch, int row);
[[nodiscard]] CartesianPose cartesian_at(const PoseBatch& batch, int row);

}  // namespace earthrise::command
