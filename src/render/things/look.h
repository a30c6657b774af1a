#pragma once

#include "world/snapshot.h"

namespace earthrise::render {

/// The label of what is only drawn: it casts no shadow, and is in no survey.
inline constexpr uint32_t unlabelled = 0;

/// mesh.glsl is the twin.
enum class Style : uint32_t {
  plain,
  /// Its texture alone gives its colour.
  picture,
  /// It faces the picture, and its texture is a media::Lettering.
  lettering,
  /// Only the wires of model::forms::sheet_of are drawn.
  wire_squares,
  wire_triangles
};

/// What an entity's coat and shape do to its model's materials.
struct Look {
  /// Linear. It multiplies the model's colours, unless it replaces them.
  glm::vec3 colour{1};
  bool replaces_colour = false;
  float opacity = 1;
  /// Negative to leave the model's.
  float gloss = -1;
  Style style = Style::plain;

  /// All of it is blended, and it casts no shadow.
  [[nodiscard]] bool is_clear() const { return opacity < 1 || style != Style::plain; }
};

/// Absent if its model is drawn just as it is, and not stretched.
[[nodiscard]] std::optional<Look> look_of(const world::Entity& entity);

[[nodiscard]] bool casts_shadow(const world::Entity& entity);

}  // namespace earthrise::render
