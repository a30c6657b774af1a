#include "render/moon/rock_pass.h"

#include "render/terrain/tile_draw.h"
#include "terrain/moonscape/moonscape.h"
#include "terrain/surface/layers.h"

namespace earthrise::render {
namespace {

const auto rock_vertex_shader = std::to_array<uint32_t>(
#include "rock.vert.spv"
);
const auto rock_fragment_shader = std::to_array<uint32_t>(
#include "rock.frag.spv"
);
const auto rock_unlit_shader = std::to_array<uint32_t>(
#include "rock_unlit.vert.spv"
);

gpu::PipelineSpec unlit_rocks(std::span<const uint32_t> fragment_shader) {
  return {.vertex_shader = rock_unlit_shader,
          .fragment_shader = fragment_shader,
          .streams = {{sizeof(RockVertex),
                       {{vk::Format::eR32G32B32A32Sfloat},
                        {vk::Format::eR32G32B32A32Sfloat, offsetof(RockVertex, own)}}}}};
}

gpu::PipelineSpec lit_rocks() {
  gpu::PipelineSpec spec = unlit_rocks(rock_fragment_shader);
  spec.vertex_shader = rock_vertex_shader;
  spec.streams[0].attributes.push_back({vk::Format::eR32G32B32Sfloat, offsetof(RockVertex, normal)});
  spec.streams[0].attributes.push_back({vk::Format::eR32G32Sfloat, offsetof(RockVertex, in_tile)});
  return spec;
}

}  // namespace

RockPass::RockPass(const Stage& stage, std::span<const uint32_t> survey_shader)
    : stage_(stage),
      picture_(stage, lit_rocks(),
               feature::fill_light | feature::entity_shadows | feature::terrain_shadows | feature::lamps |
                   feature::material_maps),
      survey_(stage, unlit_rocks(survey_shader), feature::entity_shadows, Output::survey),
      caster_(stage, unlit_rocks({}), 0, Output::depth) {}

size_t RockPass::draw(const PassContext& context, const InView& in_view, const gpu::Texture& soil,
                      vk::Sampler clamping) {
  const terrain::Moonscape* moonscape = context.outlook.world.ground->layers().moonscape();
  if (moonscape == nullptr) return 0;
  meshes_.vertices.clear();
  meshes_.indices.clear();
  std::vector<RockRuns> runs;
  runs.reserve(in_view.tiles.size());
  for (const TileInView& tile : in_view.tiles)
    runs.push_back(add_rocks(meshes_, tile.chosen, moonscape->shapes(), context.outlook.view, stage_.quality,
                             context.output != Output::depth));
  if (meshes_.indices.empty()) return 0;

  gpu::Commands& commands = context.commands;
  const gpu::Slice vertices = commands.stage(gpu::bytes_of(meshes_.vertices));
  const gpu::Slice indices = commands.stage(gpu::bytes_of(meshes_.indices));
  commands->bindVertexBuffers(0, vertices.buffer, vertices.offset);
  commands->bindIndexBuffer(indices.buffer, indices.offset, vk::IndexType::eUint32);
  const bool picture = context.output == Output::picture;
  ScenePipeline& unlit = context.output == Output::depth ? caster_ : survey_;
  std::optional<Features> in_use;
  for (const bool boulders : {true, false}) {
    for (size_t i = 0; i < runs.size(); ++i) {
      const uint32_t first = boulders ? runs[i].first : runs[i].end_of_boulders;
      const uint32_t count = (boulders ? runs[i].end_of_boulders : runs[i].end) - first;
      if (count == 0) continue;
      const TileConstants constants = constants_for(stage_, context, in_view.tiles[i], false);
      // Few rocks lie where all is lit, and those are not worth a variant.
      const Features features = features_for(stage_, context, in_view.tiles[i], constants) |
                                feature::terrain_shadows | (boulders ? feature::material_maps : 0);
      if (std::exchange(in_use, features) != features) {
        (picture ? picture_ : unlit).use(context, vk::CullModeFlagBits::eBack, features);
        commands.bind_textures(first_own_binding + 1, std::span(&soil, 1));
      }
      if (picture) bind_tile(commands, in_view.tiles[i], clamping, true);
      commands.push(constants);
      commands.draw_triangles(first, count);
    }
  }
  return meshes_.indices.size() / 3;
}

}  // namespace earthrise::render
