#pragma once

#include <optional>
#include <span>
#include <vector>

#include "command/poses.h"

// FlightGear's native FDM records, as docs/flightgear.md describes them. Pure functions.
namespace earthrise::link::flightgear {

/// Its signs and ranges are the sender's. Any number may be a NaN.
struct Record {
  /// In degrees, with no index or time.
  command::HostPose pose;
  /// The mean of the wheels'; absent if it has none.
  std::optional<double> gear;
  double flaps = 0;
  double left_aileron = 0;
  double elevator = 0;
  double rudder = 0;
  double speed_brake = 0;
  double spoilers = 0;
  /// The fastest engine's; absent if it has none.
  std::optional<double> rpm;
  bool is_running = false;
};

/// Absent unless its size and version are those of a record.
[[nodiscard]] std::optional<Record> decode(std::span<const std::byte> datagram);

/// Version 24, with only the pose.
[[nodiscard]] std::vector<std::byte> encode(const command::HostPose& pose);

}  // namespace earthrise::link::flightgear
