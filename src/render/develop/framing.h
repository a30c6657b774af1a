#pragma once

#include "optics/view.h"
#include "render/quality.h"

namespace earthrise::render {

/// Pixels of the film along one texel of glare.
inline constexpr int glare_scale = 4;

/// A view with a *guard band* around it, so that filters give the same at its edges as a wider view would.
struct Framing {
  optics::View film;
  /// The picture's top left corner on the film, and its size.
  glm::ivec2 corner;
  glm::ivec2 size;
};

[[nodiscard]] Framing framing_of(const optics::View& view, Film film);

}  // namespace earthrise::render
