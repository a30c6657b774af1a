#pragma once

#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/utc.h"
#include "geo/pose.h"

namespace earthrise::command {
class Command;
}

namespace earthrise::link {

/// Where some aircraft are, over time.
struct Track {
  /// A geodetic track's heights are over sea level.
  enum class Frame { geodetic, body_fixed, j2000 };

  struct Row {
    /// Seconds: since 1970 if `is_utc`.
    double time = 0;
    /// Only one of the two is used, as the frame says.
    Geodetic place;
    Attitude attitude;
    Pose pose;
  };

  Frame frame = Frame::geodetic;
  bool is_utc = false;
  /// By index. Neither it nor any of its lists is empty, and each list is in order of time.
  std::map<int, std::vector<Row>> rows;

  [[nodiscard]] double start() const;
  [[nodiscard]] double end() const;
};

/// Reads CSV, as docs/hosts.md describes it. Throws InputError, which starts with `name`.
[[nodiscard]] Track read_track(std::istream& stream, const std::string& name);

/// Of a Cartesian track: the Moon if it comes nearer to the centre than the Earth's ground does.
[[nodiscard]] BodyKind body_of(const Track& track);

/// A batch of poses: where each aircraft is at one of the track's own times. Between rows it follows a smooth
/// curve through space. Before its first and after its last, it waits there.
[[nodiscard]] command::Command poses_at(const Track& track, double time, const Body& body);

}  // namespace earthrise::link
