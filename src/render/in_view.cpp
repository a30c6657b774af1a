#include "render/in_view.h"

#include <algorithm>

#include "render/moon/rock_meshes.h"
#include "render/terrain/tile_store.h"
#include "terrain/tiles/hidden_blocks.h"

namespace earthrise::render {
namespace {

/// Metres from the middle of a clear shape to its nearest side.
double clear_depth_of(const world::Entity& entity) {
  if (!entity.thing || entity.coat.opacity == 1 || entity.thing->design.form > model::Form::gearwheel)
    return 0;
  const glm::dvec3& size = entity.thing->design.size;
  return std::min({size.x, size.y, size.z}) / 2;
}

}  // namespace

InView find_in_view(const Stage& stage, const Outlook& outlook, std::vector<terrain::ChosenTile> tiles,
                    std::optional<uint32_t> hidden, TerrainShadows& shadows) {
  InView found;
  const terrain::Viewpoint viewpoint = viewpoint_of(outlook.view, outlook.world);
  std::vector<terrain::ChosenTile> with_boulders;
  std::ranges::copy_if(tiles, std::back_inserter(with_boulders),
                       [&](const terrain::ChosenTile& tile) { return shows_boulder(tile, outlook.view); });
  for (terrain::ChosenTile tile : tiles) {
    const auto is_known = [&](const TileInView& grove) { return grove.chosen.tile == tile.textured; };
    if (stored(*tile.textured).trees.empty() || std::ranges::any_of(found.groves, is_known)) continue;
    tile.tile = tile.textured;
    found.groves.push_back({tile, shadows.over(outlook, tile.textured->shape)});
  }
  // The bounds of blocks know nothing of waves.
  const auto is_heaving = [&](const terrain::ChosenTile& tile) {
    return viewpoint.wave_height > 0 && tile.tile->shape.has_sea;
  };
  if (!tiles.empty() && std::ranges::none_of(tiles, is_heaving))
    terrain::drop_hidden_blocks(tiles, stage.body, viewpoint, skirt_angle(stage.quality, outlook.view));
  for (terrain::ChosenTile& tile : with_boulders) {
    tile.blocks = 0;
    if (std::ranges::count(tiles, tile.tile, &terrain::ChosenTile::tile) == 0) tiles.push_back(tile);
  }
  for (const terrain::ChosenTile& tile : tiles)
    found.tiles.push_back({tile, shadows.over(outlook, tile.textured->shape)});

  const std::array<glm::dvec3, 4> sides = optics::side_normals(outlook.view);
  for (const world::Entity& entity : outlook.world.entities) {
    const glm::dvec3 offset = entity.pose.position - viewpoint.eye;
    const bool in_view = std::ranges::all_of(
        sides, [&](const glm::dvec3& inward) { return glm::dot(offset, inward) >= -entity.radius; });
    if (!entity.shown() || entity.id == hidden || !in_view || entity.model->meshes.empty()) continue;
    const double distance = glm::length(offset);
    found.entities.push_back({&entity, distance,
                              outlook.studio != nullptr ? entity_in_the_open : shadows.over(outlook, entity),
                              distance - clear_depth_of(entity)});
  }
  std::ranges::stable_sort(found.entities, {}, &EntityInView::order);
  return found;
}

void add_beams(InView& in_view, const Quality& quality, const Outlook& outlook, terrain::Pager& pager) {
  const optics::View& view = outlook.view;
  for (Beam& beam : choose_beams(outlook, quality)) {
    if (outlook.studio != nullptr) {
      in_view.beams.push_back(std::move(beam));
      continue;
    }
    const auto reaches = [&](const terrain::TileShape& tile) {
      return beam.may_reach(box_of(tile, view, quality));
    };
    const auto lights_tile = [&](const TileInView& tile) { return reaches(tile.chosen.tile->shape); };
    const auto lights_entity = [&](const EntityInView& seen) {
      return beam.may_reach(box_of(*seen.entity, view));
    };
    if (std::ranges::none_of(in_view.tiles, lights_tile) &&
        std::ranges::none_of(in_view.entities, lights_entity))
      continue;
    beam.tiles = pager.choose({view.eye.position, optics::pixel_angle(view), {}, reaches});
    in_view.beams.push_back(std::move(beam));
  }
}

}  // namespace earthrise::render
