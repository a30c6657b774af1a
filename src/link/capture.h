#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>

#include "command/schema.pb.h"

// Packet captures: .pcap and .pcapng.
namespace earthrise::link {

struct Captured {
  /// Seconds since 1970.
  double time = 0;
  /// That it went to.
  int port = 0;
  std::span<const std::byte> bytes;
};

/// What kept a capture from being read whole.
struct CaptureGaps {
  /// UDP datagrams that the capture cut short, or of which a fragment is missing.
  size_t incomplete = 0;
  /// Why it ends early; empty if it does not.
  std::string damage;
};

/// By its first bytes.
[[nodiscard]] bool is_capture(const std::filesystem::path& file);

/// Gives `take` each whole UDP datagram, until that returns false. Throws InputError.
CaptureGaps read_capture(const std::filesystem::path& file, const std::function<bool(const Captured&)>& take);

struct Recognised {
  command::Protocol protocol;
  /// Otherwise it is an image generator's.
  bool is_from_host = true;

  auto operator<=>(const Recognised&) const = default;
};

/// Absent if it looks like none of our protocols.
[[nodiscard]] std::optional<Recognised> recognise(std::span<const std::byte> datagram);

}  // namespace earthrise::link
