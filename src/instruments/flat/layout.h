#pragma once

#include "instruments/flat/pen.h"
#include "world/signals.h"

// Where overlays lie in a window. Drawing and the mouse both go by this.
namespace earthrise::instruments {

using command::Overlay;

/// An overlay that is shown. In its own coordinates its box reaches from 0 to `size`.
struct Placed {
  /// With what signals say of it.
  std::shared_ptr<const Overlay> words;
  glm::dmat3 pixels_from_own{1};
  glm::dvec2 size{0};
  double opacity = 1;
  /// In pixels.
  std::vector<Points> clips;

  [[nodiscard]] glm::dvec2 own_point(glm::dvec2 pixel) const {
    return glm::inverse(pixels_from_own) * glm::dvec3(pixel, 1);
  }
  [[nodiscard]] Points in_pixels(Points own) const;
  [[nodiscard]] bool holds(glm::dvec2 pixel) const;
};

/// From back to front: all in the window of this title, which for the main one is empty.
[[nodiscard]] std::vector<Placed> lay_out_window(const world::Snapshot& world, const std::string& title,
                                                 glm::ivec2 size);
/// One overlay with all that it holds, as if it had no parent.
[[nodiscard]] std::vector<Placed> lay_out_overlay(const world::Snapshot& world, const std::string& name,
                                                  glm::ivec2 size);

/// The titles of overlays' own windows, with their sizes.
[[nodiscard]] std::vector<std::pair<std::string, glm::ivec2>> windows_in(const world::Snapshot& world);

[[nodiscard]] inline glm::dvec2 point_of(const command::Point& point) { return {point.x(), point.y()}; }
[[nodiscard]] Points points_of(const Overlay& words);
[[nodiscard]] inline Ink ink_of(const command::Paint& paint) {
  return {paint.red(), paint.green(), paint.blue(), 1};
}
[[nodiscard]] inline Ink colour_of(const Overlay& words, const Ink& usual) {
  return words.has_colour() ? ink_of(words.colour()) : usual;
}
[[nodiscard]] inline Ink fill_of(const Overlay& words, const Ink& usual) {
  return words.has_fill() ? ink_of(words.fill()) : usual;
}
/// The least and the greatest value.
[[nodiscard]] inline glm::dvec2 limits_of(const Overlay& words, glm::dvec2 usual = {0, 1}) {
  return words.has_limits() ? glm::dvec2(words.limits().low(), words.limits().high()) : usual;
}

}  // namespace earthrise::instruments
