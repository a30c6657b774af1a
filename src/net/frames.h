#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <vector>

namespace earthrise::net {

/// What comes before the IP header of a captured frame.
enum class Framing { ethernet, linux_cooked, linux_cooked_2, loopback, bare };

struct Unwrapped {
  /// That it went to.
  uint16_t port = 0;
  /// Valid as long as the frame is, and until the next is taken.
  std::span<const std::byte> bytes;
};

/// Takes the UDP datagrams out of captured frames. It joins the fragments of IPv4.
class Unwrapper {
 public:
  explicit Unwrapper(Framing framing) : framing_(framing) {}

  /// Absent unless the frame completes a datagram.
  [[nodiscard]] std::optional<Unwrapped> take(std::span<const std::byte> frame);
  /// Datagrams that were cut short, or that still lack a fragment.
  [[nodiscard]] size_t incomplete() const { return lost_ + partials_.size(); }

 private:
  struct Partial {
    /// The datagram's number, and its two addresses.
    std::pair<uint32_t, uint64_t> key;
    /// By offset.
    std::map<size_t, std::vector<std::byte>> pieces;
    std::optional<size_t> size;
  };

  [[nodiscard]] std::optional<Unwrapped> take_ipv4(std::span<const std::byte> packet);
  [[nodiscard]] std::optional<Unwrapped> take_udp(std::span<const std::byte> udp);
  [[nodiscard]] bool join(const Partial& partial);

  Framing framing_;
  /// Oldest first.
  std::deque<Partial> partials_;
  std::vector<std::byte> joined_;
  size_t lost_ = 0;
};

}  // namespace earthrise::net
