#include "render/in_view.h"

#include <algorithm>

#include "terrain/tiles/hidden_blocks.h"

namespace earthrise::render {

InView find_in_view(const Stage& stage, const Outlook& outlook, std::vector<terrain::ChosenTile> tiles,
                    std::optional<uint32_t> hidden, TerrainShadows& shadows) {
  InView found;
  const terrain::Viewpoint viewpoint = viewpoint_of(outlook.view);
  terrain::drop_hidden_blocks(tiles, stage.body, viewpoint, skirt_angle(stage.quality, outlook.view));
  for (const terrain::ChosenTile& tile : tiles)
    found.tiles.push_back({tile, shadows.over(outlook, tile.textured->shape)});

  const std::array<glm::dvec3, 4> sides = optics::side_normals(outlook.view);
  for (const world::Entity& entity : outlook.world.entities) {
    const glm::dvec3 offset = entity.pose.position - viewpoint.eye;
    const bool in_view = std::ranges::all_of(
        sides, [&](const glm::dvec3& inward) { return glm::dot(offset, inward) >= -entity.radius; });
    if (entity.shown() && entity.id != hidden && in_view && !entity.model->meshes.empty())
      found.entities.push_back({&entity, glm::length(offset), shadows.over(outlook, entity)});
  }
  std::ranges::stable_sort(found.entities, {}, &EntityInView::distance);
  return found;
}

void add_beams(InView& in_view, const Quality& quality, const Outlook& outlook, terrain::Pager& pager) {
  const optics::View& view = outlook.view;
  for (Beam& beam : choose_beams(outlook, quality)) {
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
