#pragma once

#include <array>
#include <cstdint>
#include <glm/glm.hpp>
#include <span>
#include <string>
#include <vector>

// Entity State PDUs of DIS 5 to 7. Pure functions. Units are the PDU's: metres, radians and seconds.
namespace earthrise::link::dis {

/// Site, application and entity.
using Identity = std::array<uint16_t, 3>;

/// A timestamp counts these in an hour, above its lowest bit.
inline constexpr double ticks_in_hour = 1U << 31;

struct Articulated {
  /// Such as 3072 for the landing gear.
  uint32_t part = 0;
  /// Odd for a value, and the next for its rate.
  uint32_t metric = 0;
  float value = 0;

  bool operator==(const Articulated&) const = default;
};

struct EntityState {
  int version = 7;
  int exercise = 1;
  uint32_t timestamp = 0;
  Identity id{};
  int force = 0;
  std::array<int, 7> type{};
  glm::dvec3 velocity{0};
  /// From the Earth's centre.
  glm::dvec3 location{0};
  /// Psi, theta and phi, from the Earth's axes.
  glm::dvec3 orientation{0};
  uint32_t appearance = 0;
  int algorithm = 1;
  glm::dvec3 acceleration{0};
  glm::dvec3 turn{0};
  /// Printable ASCII.
  std::string marking;
  /// Other kinds of record are left out.
  std::vector<Articulated> parts;
};

struct Decoded {
  /// Any number in them may be a NaN.
  std::vector<EntityState> states;
  /// PDUs of other types or versions.
  size_t others = 0;
  /// It could not be read to its end. The states before that are sound.
  bool is_malformed = false;
};

[[nodiscard]] Decoded decode(std::span<const std::byte> datagram);

/// Of up to 255 parts.
[[nodiscard]] std::vector<std::byte> encode(const EntityState& state);

}  // namespace earthrise::link::dis
