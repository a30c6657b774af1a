#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <span>

#include "command/poses.h"
#include "link/track.h"
#include "net/address.h"

namespace earthrise::command {
class Connect;
}

// Plays a host's part. Each function blocks until the end, or until soon after `stop` is set, and returns the
// number of datagrams sent. They throw InputError if they cannot send.
namespace earthrise::link {

/// Turns the poses of one instant into a protocol's datagrams. Their heights are over sea level, and their
/// time never goes back.
using Encoder = std::function<std::vector<std::vector<std::byte>>(std::span<const command::HostPose>)>;

struct PlayOptions {
  /// Seconds of the file in each second.
  double speed = 1;
  /// Starts again at the end. A track's clock runs on.
  bool loop = false;
  /// Of a capture, only the datagrams that went to this port.
  std::optional<int> port;
};

/// Sends the rows of each time when they are due, the first at once.
size_t play_track(const Track& track, const command::Connect& to, const PlayOptions& options,
                  const std::atomic<bool>& stop);

/// Sends what hosts of the connection's protocol sent in a .pcap or .pcapng file.
size_t play_capture(const std::filesystem::path& file, const command::Connect& to, const PlayOptions& options,
                    const std::atomic<bool>& stop);

}  // namespace earthrise::link
