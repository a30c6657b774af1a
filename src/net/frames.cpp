#include "net/frames.h"

#include <algorithm>

namespace earthrise::net {
namespace {

using Bytes = std::span<const std::byte>;

constexpr uint64_t udp_protocol = 17;

/// Big-endian; bytes beyond the end count as 0.
uint64_t field_of(Bytes bytes, size_t offset, size_t size) {
  uint64_t value = 0;
  for (size_t i = offset; i < offset + size; ++i)
    value = value << 8 | (i < bytes.size() ? static_cast<uint64_t>(bytes[i]) : 0);
  return value;
}

Bytes from_offset(Bytes bytes, size_t offset) { return bytes.subspan(std::min(offset, bytes.size())); }

/// Empty unless it holds IP.
Bytes packet_in(Bytes frame, Framing framing) {
  if (framing == Framing::bare) return frame;
  if (framing == Framing::loopback) return from_offset(frame, 4);
  size_t type_at = framing == Framing::ethernet ? 12 : (framing == Framing::linux_cooked ? 14 : 0);
  const auto is_vlan_tag = [](uint64_t type) { return type == 0x8100 || type == 0x88A8; };
  while (framing != Framing::linux_cooked_2 && is_vlan_tag(field_of(frame, type_at, 2))) type_at += 4;
  const uint64_t type = field_of(frame, type_at, 2);
  if (type != 0x0800 && type != 0x86DD) return {};
  return from_offset(frame, framing == Framing::linux_cooked_2 ? 20 : type_at + 2);
}

}  // namespace

std::optional<Unwrapped> Unwrapper::take(Bytes frame) {
  const Bytes packet = packet_in(frame, framing_);
  const uint64_t version = field_of(packet, 0, 1) >> 4;
  if (version == 4 && field_of(packet, 9, 1) == udp_protocol) return take_ipv4(packet);
  if (version == 6 && field_of(packet, 6, 1) == udp_protocol) return take_udp(from_offset(packet, 40));
  return {};
}

std::optional<Unwrapped> Unwrapper::take_ipv4(Bytes packet) {
  constexpr size_t most_partials = 32;
  constexpr size_t most_pieces = 128;
  const size_t offset = 8 * (field_of(packet, 6, 2) & 0x1FFF);
  const bool is_last = (field_of(packet, 6, 2) & 0x2000) == 0;
  const size_t header = 4 * (field_of(packet, 0, 1) & 15);
  if (offset == 0 && is_last) return take_udp(from_offset(packet, header));

  const size_t length = field_of(packet, 2, 2);
  const std::pair<uint32_t, uint64_t> key(field_of(packet, 4, 2), field_of(packet, 12, 8));
  auto partial = std::ranges::find(partials_, key, &Partial::key);
  if (partial == partials_.end()) {
    if (partials_.size() == most_partials) {
      partials_.pop_front();
      ++lost_;
    }
    partial = partials_.insert(partials_.end(), {key});
  }
  if (length > packet.size() || partial->pieces.size() == most_pieces) return {};
  const Bytes piece = from_offset(packet.first(length), header);
  partial->pieces[offset].assign(piece.begin(), piece.end());
  if (is_last) partial->size = offset + piece.size();
  if (!join(*partial)) return {};
  partials_.erase(partial);
  return take_udp(joined_);
}

bool Unwrapper::join(const Partial& partial) {
  joined_.clear();
  for (const auto& [offset, piece] : partial.pieces) {
    if (offset != joined_.size()) return false;
    joined_.insert(joined_.end(), piece.begin(), piece.end());
  }
  return joined_.size() == partial.size;
}

std::optional<Unwrapped> Unwrapper::take_udp(Bytes udp) {
  constexpr size_t header = 8;
  const size_t length = field_of(udp, 4, 2);
  if (length >= header && length <= udp.size())
    return {{static_cast<uint16_t>(field_of(udp, 2, 2)), udp.subspan(header, length - header)}};
  ++lost_;
  return {};
}

}  // namespace earthrise::net
