#pragma once

#include "optics/view.h"

namespace earthrise::render {

/// The veil's texels keep their places about the principal point, so that a part of a view equals the whole.
struct VeilGrid {
  VeilGrid(const optics::View& film, int pixels) : scale(pixels) {
    const glm::dvec2 principal = optics::principal_point(film);
    corner = principal - scale * (glm::ceil(principal / scale - 1e-6) + 1.0);
    size = glm::ceil((glm::dvec2(film.width, film.height) - corner) / scale) + 1.0;
  }

  /// An offset, and then a scale.
  [[nodiscard]] glm::vec3 from_film() const { return {-corner / scale, 1 / scale}; }

  /// The film's pixels: across a texel, and at the first one's corner.
  double scale;
  glm::dvec2 corner{0};
  glm::ivec2 size{0};
};

}  // namespace earthrise::render
