#pragma once

#include "runtime/timeline.h"

namespace earthrise::runtime {

/// All that one frame's pictures are made from.
struct Sitting {
  Moment moment;
  /// The eye's, in metres a second in the planet frame.
  glm::dvec3 velocity{0};
  /// The eye wears a lamp.
  bool shines = false;
  command::Pattern pattern = command::PATTERN_NONE;
  /// In a Governor's steps.
  int coarseness = 0;
  /// A headset's, in the viewer's axes. They make the first picture, side by side.
  std::optional<std::array<optics::View, 2>> eyes{};
};

/// One picture to draw.
struct Sheet {
  /// 0 to leave it as it is.
  glm::ivec2 size{0};
  /// Whose channels it holds; absent for all.
  std::optional<std::string> window{};
};

}  // namespace earthrise::runtime
