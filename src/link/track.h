#pragma once

#include <atomic>
#include <iosfwd>
#include <string>
#include <vector>

#include "link/vsap/codec.h"
#include "net/address.h"

namespace earthrise::link {

/// The poses that share one time.
struct Step {
  double time = 0;
  std::vector<command::HostPose> poses;
};

/// In order of time.
using Track = std::vector<Step>;

/// Reads CSV with the columns time, lat, lon, height, heading, pitch, roll and optionally index. The result
/// is never empty. Throws InputError, which starts with `name`.
[[nodiscard]] Track read_track(std::istream& stream, const std::string& name);

struct PlayOptions {
  /// Track seconds per second.
  double speed = 1;
  /// Starts again at the end, with the host's clock running on.
  bool loop = false;
  int model_geo_type = vsap::default_model_geo_type;
};

/// Sends each step as VSAP when it is due, the first one at once. Blocks until the end, or until soon after
/// `stop` is set, and returns the number of datagrams sent. Throws InputError if it cannot send.
size_t play_track(const Track& track, const net::Address& to, const PlayOptions& options,
                  const std::atomic<bool>& stop);

}  // namespace earthrise::link
