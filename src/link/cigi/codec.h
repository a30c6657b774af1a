#pragma once

#include <bit>
#include <cstddef>
#include <span>
#include <vector>

#include "link/cigi/packets.h"

// CIGI messages, in either direction, to and from bytes.
namespace earthrise::link::cigi {

struct Dialect {
  /// 3 or 4.
  int version = 3;
  std::endian order = std::endian::native;
};

inline constexpr int byte_swap_magic = 0x8000;
inline constexpr double ticks_per_second = 1e5;
inline constexpr int highest_id = 65535;
/// Bytes: of a message that we send, and of any packet in it.
inline constexpr size_t largest_message = 32768;
inline constexpr size_t largest_packet = 64;

inline constexpr int standby_mode = 0;
inline constexpr int operate_mode = 1;
inline constexpr int debug_mode = 2;

enum class Flaw { none, not_cigi, too_old, wrong_size };

struct Message {
  Flaw flaw = Flaw::none;
  Dialect dialect;
  /// Empty if there is a flaw. Otherwise the first is an IgControl or a StartOfFrame, and all numbers are
  /// finite.
  std::vector<Packet> packets;
  /// The ids of the packets that have no layout here.
  std::vector<int> skipped;
  /// How many packets were left out for a NaN or an infinity.
  int not_finite = 0;
};

[[nodiscard]] Message decode(std::span<const std::byte> datagram);

/// Adds nothing if the version has no such packet. Whole numbers lose the bits that their fields lack.
void append(std::vector<std::byte>& datagram, Packet packet, const Dialect& dialect);

/// The timestamp of a time in seconds, which wraps.
[[nodiscard]] uint32_t ticks_of(double seconds);

}  // namespace earthrise::link::cigi
