#pragma once

#include "core/input.h"
#include "instruments/flat/layout.h"
#include "world/happening.h"

namespace earthrise::instruments {

/// What the mouse does to one window's controls. All that it changes are signals, so that a recording holds
/// it.
class Pointer {
 public:
  /// Adds to `deeds`. Returns whether the mouse is at work here, so that nothing else should take it.
  bool update(const UserInput& input, std::span<const Placed> layout, const world::Snapshot& world,
              world::Deeds& deeds);

 private:
  void hover(const std::string& name, world::Deeds& deeds);
  void drag(const Placed& control, glm::dvec2 pixel, world::Deeds& deeds);
  void release(const Placed* control, glm::dvec2 pixel, const world::Snapshot& world, world::Deeds& deeds);

  /// Names; empty for none.
  std::string hovered_;
  std::string held_;
  bool was_down_ = false;
  std::optional<glm::dvec2> dragged_to_;
  std::optional<double> value_;
};

/// The foremost that reports the mouse there; null for none.
[[nodiscard]] const Placed* control_at(std::span<const Placed> layout, glm::dvec2 pixel);

/// Of a slider, in its own coordinates: the middle of its knob at the least and at the greatest value. One
/// that is taller than wide stands upright.
[[nodiscard]] std::array<glm::dvec2, 2> track_of(const Placed& slider);

}  // namespace earthrise::instruments
