#pragma once

#include <string_view>

#include "link/cigi/packets.h"

namespace earthrise::link::cigi {

/// Implementations disagree on whether the seconds of the day are whole.
enum class Wire { u8, i8, u16, u32, f32, f64, u32_or_f32 };

/// A field's offset in its packet, and for a bit field its lowest bit and its width.
struct Spot {
  constexpr Spot(int offset) : byte(offset) {}
  constexpr Spot(int offset, int lowest, int count = 1) : byte(offset), bit(lowest), bits(count) {}

  int byte;
  int bit = 0;
  int bits = 0;
};
inline constexpr Spot absent{-1};

/// The size is without any text, and 0 if the version has no such packet.
struct Heading {
  int id = 0;
  size_t size = 0;
};

/// Is led through a packet's fields in one version, and may read or change each.
class Rows {
 public:
  explicit Rows(int version) : is_4_(version == 4) {}
  virtual ~Rows() = default;

  [[nodiscard]] bool start(std::string_view name, Heading in_3, Heading in_4) {
    return on_packet(name, is_4_ ? in_4 : in_3);
  }

  template <class Member>
  void operator()(std::string_view name, Member& member, Wire wire, Spot in_3, Spot in_4) {
    const Spot spot = is_4_ ? in_4 : in_3;
    if (spot.byte != absent.byte) member = static_cast<Member>(on_field(name, member, wire, spot));
  }

  /// It fills the rest of the packet.
  virtual void text(std::string& /*text*/) {}

 private:
  /// Returns whether to go on to its fields.
  virtual bool on_packet(std::string_view name, Heading heading) = 0;
  /// Returns the field's new value.
  virtual double on_field(std::string_view /*name*/, double value, Wire /*wire*/, Spot /*spot*/) {
    return value;
  }

  bool is_4_;
};

void describe_packet(Packet& packet, Rows& rows);

}  // namespace earthrise::link::cigi
