#include "optics/lens.h"

namespace earthrise::optics {

View view_through(const Lens& lens, const Pose& eye, glm::ivec2 size) {
  const glm::dvec2 first = (-0.5 - lens.centre) / lens.focal;
  const glm::dvec2 last = first + glm::dvec2(lens.size) / lens.focal;
  return {eye, {first.x, last.x, -last.y, -first.y}, size.x, size.y, lens.distortion};
}

Lens lens_of(const View& view) {
  const auto& [left, right, bottom, top] = view.frustum;
  return {{view.width, view.height},
          {view.width / (right - left), view.height / (top - bottom)},
          principal_point(view) - 0.5,
          view.distortion};
}

std::optional<glm::ivec2> blind_pixel(const Lens& lens) {
  constexpr int steps = 16;
  if (lens.distortion.is_none()) return {};
  for (int y = 0; y <= steps; ++y) {
    for (int x = 0; x <= steps; x += y % steps == 0 ? 1 : steps) {
      const glm::dvec2 edge = glm::dvec2(lens.size) * glm::dvec2(x, y) / double{steps};
      if (!sees(lens.distortion, (edge - 0.5 - lens.centre) / lens.focal))
        return glm::min(glm::ivec2(edge), lens.size - 1);
    }
  }
  return {};
}

}  // namespace earthrise::optics
