#pragma once

#include "render/lights/lamp_uniforms.h"
#include "render/quality.h"
#include "render/shading/outlook.h"
#include "terrain/tiles/pager.h"

namespace earthrise::render {

/// A box, by the offset of its middle from the eye, its unit axes and its half sides.
struct Box {
  glm::dvec3 middle;
  glm::dmat3 axes;
  glm::dvec3 halves;

  /// From an offset; 0 inside.
  [[nodiscard]] double distance_squared(const glm::dvec3& offset) const;
};

/// Holds the tile however it morphs, and its skirts.
[[nodiscard]] Box box_of(const terrain::TileShape& tile, const optics::View& view, const Quality& quality);
[[nodiscard]] Box box_of(const world::Entity& entity, const optics::View& view);

/// A spot light that has a shadow map.
struct Beam {
  /// In `LitLights::local`.
  uint32_t index;
  LocalLight light;
  /// Of the map. Its depth is `optics::near_plane` over the distance along the axis.
  glm::dmat4 clip_from_offset;
  /// The tangent that a texel spans.
  double texel;
  /// Inward normals of planes through the lamp that hold its light; zero for a beam wider than its map.
  std::array<glm::dvec3, 4> sides;
  /// All that it may reach, but for the one that carries it.
  std::vector<const world::Entity*> entities;
  /// Left for the owner of the tiles to fill, with the meshes that the eye would choose.
  std::vector<terrain::ChosenTile> tiles;

  [[nodiscard]] bool may_reach(const Box& box) const;
};

/// How many lights may have a map, and the texels across one.
[[nodiscard]] size_t beam_count(const Quality& quality);
[[nodiscard]] int beam_side(const Quality& quality);

/// The lights with shadows that are nearest to the eye, wherever it looks.
[[nodiscard]] std::vector<Beam> choose_beams(const Outlook& outlook, const Quality& quality);

}  // namespace earthrise::render
