#include "link/dis/codec.h"

#include "link/wire.h"

namespace earthrise::link::dis {
namespace {

constexpr size_t header_size = 12;
constexpr size_t state_size = 144;
constexpr size_t record_size = 16;
constexpr size_t marking_size = 11;
constexpr uint8_t entity_state = 1;
constexpr uint32_t metric_bits = 31;

namespace at {
constexpr size_t version = 0, exercise = 1, pdu_type = 2, family = 3, timestamp = 4, length = 8;
constexpr size_t record_count = 19, other_type = 28, character_set = 128, marking = 129;
// Within a record.
constexpr size_t part = 4, value = 8;
}  // namespace at

template <class Number>
Number read_number(std::span<const std::byte> pdu, size_t offset) {
  return number_at<Number>(pdu, offset, std::endian::big);
}

/// Calls `visit` with each fixed field, its offset, and a zero of its type on the wire.
template <class State, class Visit>
void visit_fields(State& state, const Visit& visit) {
  visit(state.version, at::version, uint8_t{});
  visit(state.exercise, at::exercise, uint8_t{});
  visit(state.timestamp, at::timestamp, uint32_t{});
  visit(state.force, 18, uint8_t{});
  visit(state.type[0], 20, uint8_t{});
  visit(state.type[1], 21, uint8_t{});
  visit(state.type[2], 22, uint16_t{});
  for (size_t i = 3; i < state.type.size(); ++i) visit(state.type.at(i), 21 + i, uint8_t{});
  visit(state.appearance, 84, uint32_t{});
  visit(state.algorithm, 88, uint8_t{});
  for (int i = 0; i < 3; ++i) {
    visit(state.id.at(i), 12 + 2 * i, uint16_t{});
    visit(state.velocity[i], 36 + 4 * i, float{});
    visit(state.location[i], 48 + 8 * i, double{});
    visit(state.orientation[i], 72 + 4 * i, float{});
    visit(state.acceleration[i], 104 + 4 * i, float{});
    visit(state.turn[i], 116 + 4 * i, float{});
  }
}

EntityState read_state(std::span<const std::byte> pdu) {
  EntityState state;
  visit_fields(state, [&](auto& field, size_t offset, auto zero) {
    field = read_number<decltype(zero)>(pdu, offset);
  });
  for (const std::byte byte : pdu.subspan(at::marking, marking_size)) {
    const auto letter = static_cast<char>(byte);
    if (letter == 0) break;
    state.marking += letter >= ' ' && letter <= '~' ? letter : '?';
  }
  for (size_t i = 0; i < read_number<uint8_t>(pdu, at::record_count); ++i) {
    const auto record = pdu.subspan(state_size + i * record_size);
    if (read_number<uint8_t>(record, 0) != 0) continue;
    const auto kind = read_number<uint32_t>(record, at::part);
    state.parts.push_back({kind & ~metric_bits, kind & metric_bits, read_number<float>(record, at::value)});
  }
  return state;
}

}  // namespace

Decoded decode(std::span<const std::byte> datagram) {
  Decoded decoded{.is_malformed = true};
  do {
    if (datagram.size() < header_size) return decoded;
    const int version = read_number<uint8_t>(datagram, at::version);
    const bool is_state = version >= 5 && read_number<uint8_t>(datagram, at::pdu_type) == entity_state;
    size_t length = read_number<uint16_t>(datagram, at::length);
    // Some libraries leave it for their users to fill in.
    if (length == 0) length = datagram.size();
    if (version < 1 || version > 7 || length < header_size || length > datagram.size()) return decoded;
    if (!is_state) {
      ++decoded.others;
    } else if (length < state_size ||
               length < state_size + record_size * read_number<uint8_t>(datagram, at::record_count)) {
      return decoded;
    } else {
      decoded.states.push_back(read_state(datagram));
    }
    datagram = datagram.subspan(length);
    // Version 7 may pad each PDU to a multiple of 8 bytes, and no PDU starts with a zero.
    while (!datagram.empty() && datagram.front() == std::byte{0}) datagram = datagram.subspan(1);
  } while (!datagram.empty());
  decoded.is_malformed = false;
  return decoded;
}

std::vector<std::byte> encode(const EntityState& state) {
  std::vector<std::byte> pdu(state_size + record_size * state.parts.size());
  const auto put = [&](auto value, size_t offset, auto zero) {
    put_number(pdu, offset, static_cast<decltype(zero)>(value), std::endian::big);
  };
  visit_fields(state, put);
  put(entity_state, at::pdu_type, uint8_t{});
  put(1, at::family, uint8_t{});
  put(pdu.size(), at::length, uint16_t{});
  put(state.parts.size(), at::record_count, uint8_t{});
  std::copy_n(pdu.begin() + at::other_type - 8, 8, pdu.begin() + at::other_type);
  put(1, at::character_set, uint8_t{});
  for (size_t i = 0; i < std::min(state.marking.size(), marking_size); ++i)
    put(state.marking[i], at::marking + i, char{});
  for (size_t i = 0; i < state.parts.size(); ++i) {
    put(state.parts[i].part + state.parts[i].metric, state_size + i * record_size + at::part, uint32_t{});
    put(state.parts[i].value, state_size + i * record_size + at::value, float{});
  }
  return pdu;
}

}  // namespace earthrise::link::dis
