#pragma once

#include "instruments/flat/layout.h"

// How each kind of overlay looks. Each function draws in the overlay's own coordinates.
namespace earthrise::instruments {

struct Face {
  Pen& pen;
  const Placed& placed;
  const Overlay& words;
  /// Advanced to `time`.
  const world::Snapshot& world;
  RunTime time;
  /// As for a TextStyle.
  std::string font;

  [[nodiscard]] double reading(const std::string& signal) const {
    return reading_of(world, signal, time).value_or(0);
  }
};

inline constexpr double metres_a_foot = 0.3048;
inline constexpr double metres_a_mile = 1852;
inline constexpr double knot = metres_a_mile / 3600;

namespace inks {
inline constexpr Ink white{1, 1, 1, 1};
inline constexpr Ink black{0, 0, 0, 1};
inline constexpr Ink grey{0.62, 0.66, 0.72, 1};
inline constexpr Ink green{0.2, 1, 0.35, 1};
inline constexpr Ink cyan{0.2, 0.85, 1, 1};
inline constexpr Ink amber{1, 0.75, 0.1, 1};
inline constexpr Ink red{1, 0.15, 0.1, 1};
inline constexpr Ink magenta{1, 0.35, 1, 1};
}  // namespace inks

/// Text, lines and shapes.
void draw_figure(const Face& face);
void draw_control(const Face& face);
void draw_scope(const Face& face);
void draw_flight_display(const Face& face, const world::Entity& entity);

/// Makes the box 100 units across its smaller side, about its middle, and clips to it. Returns its half
/// sides.
glm::dvec2 enter_instrument(const Face& face);
/// In place of a picture that cannot be had.
void draw_failure(const Face& face, const std::string& why);
/// That of the terrain warning, if there is any.
void draw_alert(const Face& face, glm::dvec2 at, double size);

}  // namespace earthrise::instruments
