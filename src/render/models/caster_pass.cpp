#include "render/models/caster_pass.h"

#include "render/models/draw_list.h"

namespace earthrise::render {
namespace {

const auto caster_vertex_shader = std::to_array<uint32_t>(
#include "caster.vert.spv"
);
const auto caster_fragment_shader = std::to_array<uint32_t>(
#include "caster.frag.spv"
);

/// The twin of the block in caster.glsl.
struct CasterConstants {
  glm::mat4 clip_from_offset;
  float cutoff;
};

ScenePipeline caster_pipeline(const Stage& stage, std::span<const uint32_t> fragment_shader) {
  return {stage,
          {.vertex_shader = caster_vertex_shader,
           .fragment_shader = fragment_shader,
           .streams = model_streams(false)},
          feature::joints | feature::skins,
          Output::depth};
}

}  // namespace

CasterPass::CasterPass(const Stage& stage)
    : solid_(caster_pipeline(stage, {})), cut_out_(caster_pipeline(stage, caster_fragment_shader)) {}

void CasterPass::draw(gpu::Commands& commands, Figures& figures,
                      std::span<const world::Entity* const> entities, const glm::dmat4& clip_from_offset) {
  for (const bool solid : {true, false}) {
    DrawList list;
    for (const world::Entity* entity : entities) {
      if (!casts_shadow(*entity)) continue;
      const Figure& figure = figures.of(*entity);
      list.begin(figure);
      for (const Figure::Piece& piece : figure.pieces) {
        const model::Material& material = figure.model->materials[piece.batch->material].material;
        if ((material.opacity == model::Opacity::opaque) == solid && material.layer == 0) list.add(piece, {});
      }
    }
    list.draw(
        commands,
        [&](const DrawList::Kind& kind) {
          commands.use((solid ? solid_ : cut_out_).variant(commands, kind.features),
                       vk::CullModeFlagBits::eNone);
        },
        [&](const DrawList::Kind& /*kind*/, const StoredMaterial& stored) {
          if (!solid) commands.bind_textures(1, std::span(stored.textures).first(1));
          const bool is_cut_out = stored.material.opacity == model::Opacity::cutout;
          commands.push(CasterConstants{clip_from_offset, is_cut_out ? stored.material.cutoff : 0.51F});
        });
  }
}

}  // namespace earthrise::render
