#include "render/models/caster_pass.h"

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
  glm::mat4 clip_from_mesh;
  float alpha;
  float cutoff;
};

gpu::PipelineSpec caster_pipeline(std::span<const uint32_t> fragment_shader) {
  return {.vertex_shader = caster_vertex_shader,
          .fragment_shader = fragment_shader,
          .attachments = {vk::Format::eUndefined},
          .streams = {model_vertices(false)},
          .uniforms = false,
          .textures = 1,
          .push_constant_bytes = sizeof(CasterConstants)};
}

}  // namespace

CasterPass::CasterPass(const gpu::Device& device, const ModelStore& models)
    : models_(models),
      solid_(device, caster_pipeline({})),
      cut_out_(device, caster_pipeline(caster_fragment_shader)) {}

void CasterPass::draw(gpu::Commands& commands, std::span<const world::Entity* const> entities,
                      const glm::dvec3& eye, const glm::dmat4& clip_from_offset) const {
  for (const bool solid : {true, false}) {
    commands.use(solid ? solid_ : cut_out_, vk::CullModeFlagBits::eNone);
    for (const world::Entity* entity : entities) {
      const StoredModel& model = models_.of(*entity);
      const glm::dmat4 clip_from_model = clip_from_offset * offset_from_model(*entity, eye);
      if (!model.pieces.empty()) model.bind(commands);
      for (const StoredModel::Piece& piece : model.pieces) {
        const model::Material& material = *piece.material;
        if ((material.opacity == model::Opacity::opaque) != solid) continue;
        if (!solid) commands.bind_textures(1, std::span(piece.textures).first(1));
        commands.push(CasterConstants{clip_from_model * piece.model_from_mesh, material.colour.a,
                                      material.opacity == model::Opacity::cutout ? material.cutoff : 0.51F});
        piece.draw(commands);
      }
    }
  }
}

}  // namespace earthrise::render
