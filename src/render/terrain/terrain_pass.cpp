#include "render/terrain/terrain_pass.h"

#include "render/moon/ruts.h"
#include "render/terrain/detail_textures.h"
#include "render/terrain/ground_marks.h"
#include "render/terrain/runway_signs.h"
#include "render/terrain/tile_draw.h"
#include "render/terrain/tile_store.h"
#include "render/texture.h"
#include "terrain/land/land_use.h"
#include "terrain/surface/layers.h"

namespace earthrise::render {
namespace {

const auto tile_vertex_shader = std::to_array<uint32_t>(
#include "terrain.vert.spv"
);
const auto tile_fragment_shader = std::to_array<uint32_t>(
#include "terrain.frag.spv"
);
const auto regolith_vertex_shader = std::to_array<uint32_t>(
#include "regolith.vert.spv"
);
const auto regolith_fragment_shader = std::to_array<uint32_t>(
#include "regolith.frag.spv"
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

gpu::PipelineSpec tile_pipeline(std::span<const uint32_t> vertex_shader,
                                std::span<const uint32_t> fragment_shader) {
  return {.vertex_shader = vertex_shader,
          .fragment_shader = fragment_shader,
          .streams = {{sizeof(terrain::TileVertex),
                       {{vk::Format::eR32G32B32A32Sfloat},
                        {vk::Format::eR32G32B32A32Sfloat, offsetof(terrain::TileVertex, to_coarser)}}},
                      {sizeof(glm::u8vec4), {{vk::Format::eR8G8B8A8Uint}}}}};
}

/// Neighbouring blocks go in one draw. Returns the triangles drawn.
size_t draw_blocks(gpu::Commands& commands, std::span<const uint32_t> starts, unsigned blocks) {
  size_t triangles = 0;
  while (blocks != 0) {
    const int first = std::countr_zero(blocks);
    const int end = first + std::countr_one(blocks >> first);
    triangles += commands.draw_triangles(starts[first], starts[end] - starts[first]);
    blocks &= ~0U << end;
  }
  return triangles;
}

}  // namespace

TerrainPass::TerrainPass(const Stage& stage, gpu::Commands& setup, const Towns& towns)
    : stage_(stage),
      towns_(towns),
      picture_(
          stage,
          stage.has_regolith() ? tile_pipeline(regolith_vertex_shader, regolith_fragment_shader)
                               : tile_pipeline(tile_vertex_shader, tile_fragment_shader),
          feature::fill_light | feature::entity_shadows | feature::terrain_shadows | feature::lamps |
              (stage.has_regolith() ? feature::tracks
                                    : feature::towns | feature::water | feature::near_water | feature::waves |
                                          feature::wakes | feature::runways | feature::weathered_ground)),
      survey_(stage, tile_pipeline(tile_survey_vertex_shader, tile_survey_fragment_shader),
              feature::entity_shadows | feature::waves, Output::survey),
      caster_(stage, tile_pipeline(tile_caster_vertex_shader, {}), 0, Output::depth),
      grid_(grid_indices()),
      grid_vertices_(setup.upload_geometry(gpu::bytes_of(grid_vertices()))),
      grid_indices_(setup.upload_geometry(gpu::bytes_of(grid_.indices))),
      clamping_(gpu::make_sampler(stage.device, vk::SamplerAddressMode::eClampToEdge)),
      repeating_(gpu::make_sampler(stage.device, vk::SamplerAddressMode::eRepeat)) {}

void TerrainPass::prepare(gpu::Commands& commands, const world::Snapshot& world) {
  if (!world.has_planet) return;
  if (!rocks_ && world.ground->layers().moonscape() != nullptr)
    rocks_.emplace(stage_, tile_survey_fragment_shader);
  if (!world.drape || stage_.quality.film == Film::radiance) {
    drape_.reset();
  } else if (!drape_ || drape_->drape() != world.drape) {
    drape_ = std::make_shared<DrapePass>(stage_, commands, world.drape, tile_pipeline({}, {}));
  }
  if (drape_) commands.keep_alive(drape_);
  const terrain::LandUse* land = world.ground->layers().land_use();
  if (!signs_ && land != nullptr && !land->runways().empty())
    signs_ = upload_with_mipmaps(stage_.device, commands, runway_signs(), Texels::data);
  if (!trees_ && land != nullptr && land->has_trees()) trees_.emplace(stage_, commands);
  if (grit_) return;
  const auto texture_of = [&](bool is_used, std::vector<media::Image> (*make)()) {
    const std::vector<media::Image> blank{{1, 1, {128, 128, 128, 128}}};
    return upload_texture(stage_.device, commands,
                          is_used && stage_.quality.detail_scales > 0 ? make() : blank,
                          vk::Format::eR8G8B8A8Unorm);
  };
  canopy_ = texture_of(stage_.has_air(), canopy_mipmaps);
  grit_ = texture_of(true, stage_.has_regolith() ? soil_mipmaps : grit_mipmaps);
}

size_t TerrainPass::draw(const PassContext& context, const InView& in_view) {
  if (in_view.tiles.empty()) return 0;
  const gpu::Texture grit{grit_.layer().view, *repeating_};
  const size_t of_rocks = rocks_ ? rocks_->draw(context, in_view, grit, *clamping_) : 0;
  const size_t of_ground = draw_ground(context, in_view, grit);
  if (drape_ && context.output == Output::picture) draw_drape(context, in_view);
  return of_rocks + of_ground;
}

size_t TerrainPass::draw_trees(const PassContext& context, const InView& in_view) {
  return trees_ ? trees_->draw(context, in_view, *clamping_) : 0;
}

void TerrainPass::draw_drape(const PassContext& context, const InView& in_view) {
  drape_->use(context, *clamping_);
  for (const TileInView& seen : in_view.tiles) {
    if (seen.chosen.blocks == 0) continue;
    const TileConstants constants = constants_for(stage_, context, seen, in_view.rough);
    const StoredTile& tile = stored(*seen.chosen.tile);
    bind_tile(context.commands, seen, *clamping_, false);
    context.commands.push(constants);
    context.commands->bindVertexBuffers(0, tile.mesh->page->get(), tile.mesh_offset());
    draw_blocks(context.commands, grid_.starts[constants.density], seen.chosen.blocks);
  }
}

void TerrainPass::draw_legend(gpu::Commands& commands, const gpu::Layer& picture) {
  if (drape_) drape_->draw_legend(commands, picture);
}

size_t TerrainPass::draw_ground(const PassContext& context, const InView& in_view, const gpu::Texture& grit) {
  gpu::Commands& commands = context.commands;
  const bool picture = context.output == Output::picture;
  const bool regolith = picture && stage_.has_regolith();
  ScenePipeline& unlit = context.output == Output::depth ? caster_ : survey_;
  commands->bindVertexBuffers(1, grid_vertices_.get(), {0});
  commands->bindIndexBuffer(grid_indices_.get(), 0, vk::IndexType::eUint16);
  const std::array<gpu::Texture, 2> detail{{{canopy_.layer().view, *repeating_}, grit}};
  const ChartPlace eye_on_chart = chart_place_of(stage_.body, context.outlook.view.eye.position);
  const GroundMarks marks(context.outlook);
  const gpu::Slice staged_marks = commands.stage(marks.bytes());
  const gpu::Texture signs{(signs_ ? signs_ : grit_).layer().view, *clamping_};
  const Ruts ruts = regolith ? Ruts(context.outlook) : Ruts();

  size_t triangles = 0;
  std::optional<Features> in_use;
  const terrain::ReadyTile* bound = nullptr;
  for (const TileInView& seen : in_view.tiles) {
    const terrain::ChosenTile& chosen = seen.chosen;
    if (chosen.blocks == 0) continue;
    TileConstants constants = constants_for(stage_, context, seen, in_view.rough);
    if (!regolith) constants.eye_on_chart = eye_on_chart;
    const std::vector<RutPiece> pieces = ruts.over(chosen.tile->shape);
    const Features features = features_for(stage_, context, seen, constants) |
                              marks.features_for(chosen.tile->shape) |
                              (pieces.size() > 1 ? feature::tracks : 0) |
                              (towns_.may_light(context.outlook, chosen.tile->shape) ? feature::towns : 0);
    const bool is_other = std::exchange(in_use, features) != features;
    if (is_other) {
      (picture ? picture_ : unlit).use(context, vk::CullModeFlagBits::eBack, features);
      commands.bind_textures(first_own_binding, detail);
      if (!regolith) {
        commands.bind_textures(Towns::first_binding, towns_.textures());
        commands.bind_textures(first_weather_binding - 1, {&signs, 1});
        commands.bind_storage({&staged_marks, 1}, first_own_storage);
      }
    }
    if (regolith && (is_other || pieces.size() > 1))
      commands.bind_storage(std::array{commands.stage(gpu::bytes_of(pieces))}, first_own_storage);
    if (context.output != Output::depth && std::exchange(bound, chosen.textured) != chosen.textured)
      bind_tile(commands, seen, *clamping_, regolith);
    const StoredTile& tile = stored(*chosen.tile);
    commands.push(constants);
    commands->bindVertexBuffers(0, tile.mesh->page->get(), tile.mesh_offset());
    triangles += draw_blocks(commands, grid_.starts[constants.density], chosen.blocks);
    commands.keep_alive(chosen.tile->payload);
  }
  return triangles;
}

}  // namespace earthrise::render
