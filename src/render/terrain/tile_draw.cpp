#include "render/terrain/tile_draw.h"

#include "render/lights/lamps.h"
#include "render/terrain/tile_store.h"

namespace earthrise::render {
namespace {

uint32_t windows_over_tile(const PassContext& context, const terrain::TileShape& shape) {
  const glm::dvec3 half = (shape.high - shape.low) / 2.0;
  return windows_over(context.shadow_windows,
                      shape.origin + shape.axes * (shape.low + half) - context.outlook.view.eye.position,
                      {shape.axes[0] * half.x, shape.axes[1] * half.y, shape.axes[2] * half.z});
}

/// Where a tile lies within the tile of `level` that holds it, as an offset and a scale. A larger tile holds
/// a whole number of those.
glm::dvec3 place_within(const terrain::TileKey& key, int level) {
  const double scale = std::ldexp(1.0, level - key.level);
  return {glm::fract(glm::dvec2(key.x, key.y) * scale), scale};
}

/// From a tile's texture coordinates to those of the clearance map of a tile of `level` that holds it.
glm::vec4 to_clearance(const terrain::TileKey& textured, int level, int side) {
  const glm::dvec3 place = place_within(textured, level);
  const glm::dvec2 corner =
      glm::dvec2(place) * double{terrain::texture_span} + terrain::texture_gutter * (1 - place.z);
  return {corner / double{terrain::texture_side}, place.z, std::log2(place.z * side / terrain::texture_side)};
}

}  // namespace

TileConstants constants_for(const Stage& stage, const PassContext& context, const TileInView& tile,
                            bool rough) {
  constexpr double detail_period = 300;
  const auto& [chosen, clearance] = tile;
  const optics::View& view = context.outlook.view;
  const terrain::TileShape& shape = chosen.tile->shape;
  const terrain::TileKey& key = shape.key;
  const double density = std::ceil(chosen.density);
  const glm::dvec3 in_texture =
      place_within(key, chosen.textured->shape.key.level) * double{terrain::texture_span} +
      glm::dvec3(terrain::texture_gutter, terrain::texture_gutter, 0);
  // While tiles are missing, neighbours may differ by more than the quality allows.
  const double slack = rough ? 0.1 * terrain::tile_size(stage.body, key.level) : 0;
  TileConstants constants{
      .origin = shape.origin - view.eye.position,
      .density = static_cast<int16_t>(density),
      .has_sea = static_cast<int16_t>(shape.has_sea),
      .face_x = terrain::face_axes(key.face)[0],
      .density_morph = static_cast<float>(chosen.density - density + 1),
      .to_texture = in_texture / double{terrain::texture_side},
      .morph = static_cast<float>(chosen.morph),
      .to_detail = place_within(
          key, stage.has_regolith() ? 0
                                    : static_cast<int>(std::lround(
                                          std::log2(terrain::tile_size(stage.body, 0) / detail_period)))),
      .least_mipmap = static_cast<float>(chosen.textured == chosen.tile ? 1 - chosen.morph : 0),
      .skirt = {skirt_angle(stage.quality, view), std::min(slack, 5000.0) + shape.cliff},
      .shadow_windows = windows_over_tile(context, shape),
      .clearance_shift = clearance.shift,
      .to_clearance =
          to_clearance(chosen.textured->shape.key, clearance.key.level, stage.quality.clearance_side)};
  if (stage.has_regolith())
    constants.eye_on_chart.cell =
        glm::uvec2(glm::u64vec2(key.x, key.y) << static_cast<uint64_t>(32 - key.level));
  // From under water, they would hang down in plain sight.
  if (shape.has_sea && context.outlook.weather.fog && context.outlook.weather.eye_height < 0)
    constants.skirt = {0, 0};
  return constants;
}

Features features_for(const Stage& stage, const PassContext& context, const TileInView& tile,
                      const TileConstants& constants) {
  const Features lamps =
      context.lamps != nullptr
          ? context.lamps->features_for(box_of(tile.chosen.tile->shape, context.outlook.view, stage.quality))
          : 0;
  return lamps | (stored(*tile.chosen.textured).shows_water ? feature::water : 0) |
         (constants.shadow_windows != 0 ? feature::entity_shadows : 0) |
         (tile.clearance.is_all_lit() ? 0 : feature::terrain_shadows);
}

void bind_tile(gpu::Commands& commands, const TileInView& tile, vk::Sampler clamping, bool with_bounce) {
  const auto& slot = *stored(*tile.chosen.textured).textures;
  const std::array<gpu::Texture, 4> own{{{slot.page->colour.layer(slot.index).view, clamping},
                                         {slot.page->surface.layer(slot.index).view, clamping},
                                         tile.clearance.map,
                                         tile.clearance.bounce}};
  commands.bind_textures(first_own_binding + 2, std::span(own).first(with_bounce ? 4 : 3));
  commands.keep_alive(tile.chosen.textured->payload);
  commands.keep_alive(tile.clearance.keeper);
}

}  // namespace earthrise::render
