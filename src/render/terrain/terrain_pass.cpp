#include "render/terrain/terrain_pass.h"

#include "render/lights/lamps.h"
#include "render/terrain/detail_textures.h"
#include "render/terrain/tile_store.h"
#include "render/texture.h"
#include "render/towns/chart.h"

namespace earthrise::render {
namespace {

const auto tile_vertex_shader = std::to_array<uint32_t>(
#include "terrain.vert.spv"
);
const auto tile_fragment_shader = std::to_array<uint32_t>(
#include "terrain.frag.spv"
);
const auto tile_survey_vertex_shader = std::to_array<uint32_t>(
#include "terrain_survey.vert.spv"
);
const auto tile_survey_fragment_shader = std::to_array<uint32_t>(
#include "terrain_survey.frag.spv"
);
const auto tile_caster_vertex_shader = std::to_array<uint32_t>(
#include "terrain_caster.vert.spv"
);

/// The twin of the block in tile.glsl, which explains it.
struct TileConstants {
  glm::vec3 origin;
  int32_t density;
  glm::vec3 face_x;
  float density_morph;
  glm::vec3 to_texture;
  float morph;
  glm::vec3 to_detail;
  float least_mipmap;
  glm::vec2 skirt;
  ChartPlace eye_on_chart;
  uint32_t shadow_windows;
  float clearance_shift;
  glm::vec4 to_clearance;
};

gpu::PipelineSpec tile_pipeline(std::span<const uint32_t> vertex_shader,
                                std::span<const uint32_t> fragment_shader) {
  return {.vertex_shader = vertex_shader,
          .fragment_shader = fragment_shader,
          .streams = {{sizeof(terrain::TileVertex),
                       {{vk::Format::eR32G32B32A32Sfloat},
                        {vk::Format::eR32G32B32A32Sfloat, offsetof(terrain::TileVertex, to_coarser)}}},
                      {sizeof(glm::u8vec4), {{vk::Format::eR8G8B8A8Uint}}}}};
}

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

TileConstants constants_for(const terrain::ChosenTile& chosen, const glm::dvec3& eye, int detail_level,
                            glm::dvec2 skirt) {
  const terrain::TileShape& shape = chosen.tile->shape;
  const double density = std::ceil(chosen.density);
  const glm::dvec3 in_texture =
      place_within(shape.key, chosen.textured->shape.key.level) * double{terrain::texture_span} +
      glm::dvec3(terrain::texture_gutter, terrain::texture_gutter, 0);
  return {.origin = shape.origin - eye,
          .density = static_cast<int32_t>(density),
          .face_x = terrain::face_axes(shape.key.face)[0],
          .density_morph = static_cast<float>(chosen.density - density + 1),
          .to_texture = in_texture / double{terrain::texture_side},
          .morph = static_cast<float>(chosen.morph),
          .to_detail = place_within(shape.key, detail_level),
          .least_mipmap = static_cast<float>(chosen.textured == chosen.tile ? 1 - chosen.morph : 0),
          .skirt = skirt};
}

/// Neighbouring blocks go in one draw. Returns the triangles drawn.
size_t draw_blocks(const gpu::Commands& commands, std::span<const uint32_t> starts, unsigned blocks) {
  size_t triangles = 0;
  while (blocks != 0) {
    const int first = std::countr_zero(blocks);
    const int end = first + std::countr_one(blocks >> first);
    commands->drawIndexed(starts[end] - starts[first], 1, starts[first], 0, 0);
    triangles += (starts[end] - starts[first]) / 3;
    blocks &= ~0U << end;
  }
  return triangles;
}

const StoredTile& stored(const terrain::ReadyTile& tile) {
  return static_cast<const StoredTile&>(*tile.payload);
}

}  // namespace

TerrainPass::TerrainPass(const Stage& stage, gpu::Commands& setup, const Towns& towns)
    : stage_(stage),
      towns_(towns),
      picture_(stage, tile_pipeline(tile_vertex_shader, tile_fragment_shader),
               feature::fill_light | feature::entity_shadows | feature::terrain_shadows | feature::towns |
                   feature::lamps),
      survey_(stage, tile_pipeline(tile_survey_vertex_shader, tile_survey_fragment_shader),
              feature::entity_shadows, Output::survey),
      caster_(stage, tile_pipeline(tile_caster_vertex_shader, {}), 0, Output::depth),
      grid_(grid_indices()),
      grid_vertices_(setup.upload_geometry(gpu::bytes_of(grid_vertices()))),
      grid_indices_(setup.upload_geometry(gpu::bytes_of(grid_.indices))),
      clamping_(gpu::make_sampler(stage.device, vk::SamplerAddressMode::eClampToEdge)),
      repeating_(gpu::make_sampler(stage.device, vk::SamplerAddressMode::eRepeat)) {
  const bool detailed = stage.quality.detail_scales > 0;
  const std::vector<media::Image> blank{{1, 1, {128, 128, 128, 255}}};
  canopy_ =
      upload_texture(stage.device, setup, detailed ? canopy_mipmaps() : blank, vk::Format::eR8G8B8A8Unorm);
  grit_ = upload_texture(stage.device, setup, detailed ? grit_mipmaps() : blank, vk::Format::eR8G8B8A8Unorm);
}

size_t TerrainPass::draw(const PassContext& context, const InView& in_view) {
  constexpr double detail_period = 300;
  const auto detail_level =
      static_cast<int>(std::lround(std::log2(terrain::tile_size(stage_.body, 0) / detail_period)));
  const optics::View& view = context.outlook.view;
  gpu::Commands& commands = context.commands;
  const bool picture = context.output == Output::picture;
  ScenePipeline& unlit = context.output == Output::depth ? caster_ : survey_;
  commands->bindVertexBuffers(1, grid_vertices_.get(), {0});
  commands->bindIndexBuffer(grid_indices_.get(), 0, vk::IndexType::eUint16);
  const std::array<gpu::Texture, 2> detail{
      {{canopy_.layer().view, *repeating_}, {grit_.layer().view, *repeating_}}};
  const ChartPlace eye_on_chart = chart_place_of(stage_.body, view.eye.position);

  size_t triangles = 0;
  std::optional<Features> in_use;
  const terrain::ReadyTile* bound = nullptr;
  for (const auto& [chosen, clearance] : in_view.tiles) {
    const terrain::TileShape& shape = chosen.tile->shape;
    // While tiles are missing, neighbours may differ by more than the quality allows.
    const double slack = in_view.rough ? 0.1 * terrain::tile_size(stage_.body, shape.key.level) : 0;
    TileConstants constants =
        constants_for(chosen, view.eye.position, detail_level,
                      {skirt_angle(stage_.quality, view), std::min(slack, 5000.0) + shape.cliff});
    constants.shadow_windows = windows_over_tile(context, shape);
    constants.eye_on_chart = eye_on_chart;

    constants.clearance_shift = clearance.shift;
    constants.to_clearance =
        to_clearance(chosen.textured->shape.key, clearance.key.level, stage_.quality.clearance_side);

    const Features lamps = picture ? context.lamps->features_for(box_of(shape, view, stage_.quality)) : 0;
    const Features features = lamps | (constants.shadow_windows != 0 ? feature::entity_shadows : 0) |
                              (clearance.is_all_lit() ? 0 : feature::terrain_shadows) |
                              (towns_.may_light(context.outlook, shape) ? feature::towns : 0);
    if (std::exchange(in_use, features) != features) {
      (picture ? picture_ : unlit).use(context, vk::CullModeFlagBits::eBack, features);
      commands.bind_textures(first_own_binding, detail);
      commands.bind_textures(Towns::first_binding, towns_.textures());
    }
    if (picture && chosen.textured != bound) {
      bound = chosen.textured;
      const auto& slot = *stored(*bound).textures;
      const std::array<gpu::Texture, 3> own{{{slot.page->colour.layer(slot.index).view, *clamping_},
                                             {slot.page->surface.layer(slot.index).view, *clamping_},
                                             clearance.map}};
      commands.bind_textures(first_own_binding + detail.size(), own);
      commands.keep_alive(bound->payload);
      commands.keep_alive(clearance.keeper);
    }
    const StoredTile& tile = stored(*chosen.tile);
    commands.push(constants);
    commands->bindVertexBuffers(0, tile.mesh->page->get(), tile.mesh_offset());
    triangles += draw_blocks(commands, grid_.starts[constants.density], chosen.blocks);
    commands.keep_alive(chosen.tile->payload);
  }
  return triangles;
}

}  // namespace earthrise::render
