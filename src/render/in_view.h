#pragma once

#include "features/waves.h"
#include "render/lights/beams.h"
#include "render/shadows/terrain_shadows.h"
#include "terrain/tiles/pager.h"

namespace earthrise::render {

struct TileInView {
  terrain::ChosenTile chosen;
  TileClearance clearance;
};

struct EntityInView {
  const world::Entity* entity;
  double distance;
  EntityClearance clearance;
  /// By which they are sorted. A clear shape counts as nearer than what is inside it.
  double order = distance;
};

/// What one view draws, nearest first.
struct InView {
  /// The last may have no blocks, and only a boulder to show.
  std::vector<TileInView> tiles;
  /// Those with textures and trees, which may show even where their ground is hidden.
  std::vector<TileInView> groves;
  /// Some tiles are coarser than they should be.
  bool rough = false;
  std::vector<EntityInView> entities;
  /// Those that may light any of it.
  std::vector<Beam> beams;
};

[[nodiscard]] inline terrain::Viewpoint viewpoint_of(const optics::View& view, const world::Snapshot& world) {
  const features::Waves* waves = world.environment.conditions.waves.get();
  return {view.eye.position,
          optics::pixel_angle(view),
          optics::side_normals(view),
          {},
          waves != nullptr ? waves->reach() : 0};
}

/// Radians by which the skirts of tiles hang.
[[nodiscard]] inline double skirt_angle(const Quality& quality, const optics::View& view) {
  return 4 * quality.terrain.mesh_pixels * optics::pixel_angle(view);
}

/// From the pager's choice of `tiles`, which in a studio are none, and from the placed entities but the one
/// numbered `hidden`.
[[nodiscard]] InView find_in_view(const Stage& stage, const Outlook& outlook,
                                  std::vector<terrain::ChosenTile> tiles, std::optional<uint32_t> hidden,
                                  TerrainShadows& shadows);

/// Adds the beams, each with the tiles that the eye would choose if it looked their way. Those are the meshes
/// that the beam falls on, so no difference between the two can cast a shadow.
void add_beams(InView& in_view, const Quality& quality, const Outlook& outlook, terrain::Pager& pager);

}  // namespace earthrise::render
