#pragma once

#include <optional>

#include "optics/view.h"

namespace earthrise::optics {

/// A camera's calibration, as OpenCV has it: the middle of the top left pixel is at 0, 0.
struct Lens {
  glm::ivec2 size{1};
  /// fx and fy; cx and cy. In pixels.
  glm::dvec2 focal{1};
  glm::dvec2 centre{0};
  Distortion distortion{};
};

/// The lens's whole picture, scaled to `size`.
[[nodiscard]] View view_through(const Lens& lens, const Pose& eye, glm::ivec2 size);
/// Any view has one.
[[nodiscard]] Lens lens_of(const View& view);

/// A pixel on the picture's edge that the distortion `sees` no ray for. Absent if the lens is sound.
[[nodiscard]] std::optional<glm::ivec2> blind_pixel(const Lens& lens);

}  // namespace earthrise::optics
