#include "render/terrain/terrain_pass.h"

#include "render/terrain/detail_textures.h"
#include "render/terrain/tile_store.h"
#include "render/texture.h"

namespace earthrise::render {
namespace {

const auto plain_vertex_shader = std::to_array<uint32_t>(
#include "terrain_plain.vert.spv"
);
const auto plain_fragment_shader = std::to_array<uint32_t>(
#include "terrain_plain.frag.spv"
);
const auto detailed_vertex_shader = std::to_array<uint32_t>(
#include "terrain_detailed.vert.spv"
);
const auto detailed_fragment_shader = std::to_array<uint32_t>(
#include "terrain_detailed.frag.spv"
);
const auto tile_survey_vertex_shader = std::to_array<uint32_t>(
#include "terrain_survey.vert.spv"
);
const auto tile_survey_fragment_shader = std::to_array<uint32_t>(
#include "terrain_survey.frag.spv"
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
};

gpu::PipelineSpec tile_pipeline(const gpu::Attachments& attachments, const Quality& quality, Output output) {
  gpu::PipelineSpec spec{
      .vertex_shader = tile_survey_vertex_shader,
      .fragment_shader = tile_survey_fragment_shader,
      .attachments = attachments,
      .streams = {{sizeof(terrain::TileVertex),
                   {{vk::Format::eR32G32B32A32Sfloat},
                    {vk::Format::eR32G32B32A32Sfloat, offsetof(terrain::TileVertex, to_coarser)}}},
                  {sizeof(glm::u8vec4), {{vk::Format::eR8G8B8A8Uint}}}},
      .push_constant_bytes = sizeof(TileConstants),
      .constants = {quality.haze_steps, quality.detail_scales}};
  if (output == Output::picture && quality.detail_scales == 0) {
    spec.vertex_shader = plain_vertex_shader;
    spec.fragment_shader = plain_fragment_shader;
    spec.textures = 2;
  } else if (output == Output::picture) {
    spec.vertex_shader = detailed_vertex_shader;
    spec.fragment_shader = detailed_fragment_shader;
    spec.textures = 4;
  }
  return spec;
}

/// Where a tile lies within the tile of `level` that holds it, as an offset and a scale. A larger tile holds
/// a whole number of those.
glm::dvec3 place_within(const terrain::TileKey& key, int level) {
  const double scale = std::ldexp(1.0, level - key.level);
  return {glm::fract(glm::dvec2(key.x, key.y) * scale), scale};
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

TerrainPass::TerrainPass(const gpu::Device& device, gpu::Commands& setup, const gpu::Attachments& attachments,
                         const Quality& quality, const Body& body)
    : quality_(quality),
      body_(body),
      picture_(device, tile_pipeline(attachments, quality, Output::picture)),
      survey_(device, tile_pipeline(survey_attachments, quality, Output::survey)),
      grid_(grid_indices()),
      grid_vertices_(setup.upload_geometry(gpu::bytes_of(grid_vertices()))),
      grid_indices_(setup.upload_geometry(gpu::bytes_of(grid_.indices))),
      clamping_(gpu::make_sampler(device, vk::SamplerAddressMode::eClampToEdge)),
      repeating_(gpu::make_sampler(device, vk::SamplerAddressMode::eRepeat)) {
  if (quality.detail_scales == 0) return;
  canopy_ = upload_texture(device, setup, canopy_mipmaps(), vk::Format::eR8G8B8A8Unorm);
  grit_ = upload_texture(device, setup, grit_mipmaps(), vk::Format::eR8G8B8A8Unorm);
}

double TerrainPass::skirt_angle(const optics::View& view) const {
  return 4 * quality_.terrain.mesh_pixels * optics::pixel_angle(view);
}

size_t TerrainPass::draw(const PassContext& context, std::span<const terrain::ChosenTile> tiles,
                         bool missing) const {
  constexpr double detail_period = 300;
  const auto detail_level =
      static_cast<int>(std::lround(std::log2(terrain::tile_size(body_, 0) / detail_period)));

  gpu::Commands& commands = context.commands;
  const bool picture = context.output == Output::picture;
  commands.use(picture ? picture_ : survey_, vk::CullModeFlagBits::eBack);
  commands->bindVertexBuffers(1, grid_vertices_.get(), {0});
  commands->bindIndexBuffer(grid_indices_.get(), 0, vk::IndexType::eUint16);
  if (!picture) commands.bind(context.uniforms, {});
  std::vector<gpu::Texture> textures(2);
  if (canopy_)
    textures.insert(textures.end(), {{canopy_.layer().view, *repeating_}, {grit_.layer().view, *repeating_}});

  size_t triangles = 0;
  const terrain::ReadyTile* bound = nullptr;
  for (const terrain::ChosenTile& chosen : tiles) {
    if (picture && chosen.textured != bound) {
      bound = chosen.textured;
      const auto& slot = *stored(*bound).textures;
      textures[0] = {slot.page->colour.layer(slot.index).view, *clamping_};
      textures[1] = {slot.page->surface.layer(slot.index).view, *clamping_};
      commands.bind(context.uniforms, textures);
      commands.keep_alive(bound->payload);
    }
    const double slack = missing ? 0.1 * terrain::tile_size(body_, chosen.tile->shape.key.level) : 0;
    const TileConstants constants =
        constants_for(chosen, context.view.eye.position, detail_level,
                      {skirt_angle(context.view), std::min(slack, 5000.0) + chosen.tile->shape.cliff});
    const StoredTile& tile = stored(*chosen.tile);
    commands.push(constants);
    commands->bindVertexBuffers(0, tile.mesh->page->get(), tile.mesh_offset());
    triangles += draw_blocks(commands, grid_.starts[constants.density], chosen.blocks);
    commands.keep_alive(chosen.tile->payload);
  }
  return triangles;
}

}  // namespace earthrise::render
