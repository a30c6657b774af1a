#include "render/develop/framing.h"

namespace earthrise::render {

Framing framing_of(const optics::View& view, Film film) {
  constexpr int smoothing_reach = 2;
  constexpr int glare_reach = 7 * glare_scale;
  const glm::ivec2 size(view.width, view.height);
  glm::ivec2 before(film == Film::smoothed ? smoothing_reach : 0);
  glm::ivec2 after = before;
  if (film == Film::linear) {
    // The texels of glare keep their places about the principal point.
    const glm::ivec2 principal(glm::floor(optics::principal_point(view) + 0.25));
    before = glare_reach + (-principal & (glare_scale - 1));
    after = glare_reach + (-(before + size) & (glare_scale - 1));
  }
  return {optics::widened(view, before, after), before, size};
}

}  // namespace earthrise::render
