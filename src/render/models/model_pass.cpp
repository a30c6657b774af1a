#include "render/models/model_pass.h"

#include "render/lights/lamps.h"
#include "render/shading/reflection_table.h"

namespace earthrise::render {
namespace {

const auto model_vertex_shader = std::to_array<uint32_t>(
#include "model.vert.spv"
);
const auto model_fragment_shader = std::to_array<uint32_t>(
#include "model.frag.spv"
);
const auto model_survey_vertex_shader = std::to_array<uint32_t>(
#include "model_survey.vert.spv"
);
const auto model_survey_fragment_shader = std::to_array<uint32_t>(
#include "model_survey.frag.spv"
);

/// The twin of the block in mesh.glsl.
struct MeshConstants {
  glm::mat3x4 offset_from_mesh;
  glm::vec4 colour;
  glm::vec3 emissive;
  float cutoff;
  glm::vec3 specular;
  float bumpiness;
  float metallic;
  float roughness;
  model::Shading shading;
  uint32_t label;
  uint32_t shadow_windows;
  EntityClearance clearance;
};

constexpr Features model_features = feature::fill_light | feature::entity_shadows | feature::material_maps |
                                    feature::sky_box | feature::lamps;

gpu::PipelineSpec lit_meshes(bool blended) {
  return {.vertex_shader = model_vertex_shader,
          .fragment_shader = model_fragment_shader,
          .streams = {model_vertices(true)},
          .writes_depth = !blended,
          .blend = blended ? gpu::Blend::over_premultiplied : gpu::Blend::replace};
}

float cutoff_of(const model::Material& material) {
  if (material.opacity == model::Opacity::cutout) return material.cutoff;
  if (material.opacity == model::Opacity::opaque) return -1;
  return material.is_glass ? -3 : -2;
}

}  // namespace

ModelPass::ModelPass(const Stage& stage, gpu::Commands& setup, const ModelStore& models)
    : models_(models),
      opaque_(stage, lit_meshes(false), model_features),
      blended_(stage, lit_meshes(true), model_features),
      survey_(stage,
              {.vertex_shader = model_survey_vertex_shader,
               .fragment_shader = model_survey_fragment_shader,
               .streams = {model_vertices(true)}},
              feature::entity_shadows, Output::survey),
      reflection_table_(upload_reflection_table(stage.device, setup)),
      table_sampler_(gpu::make_flat_sampler(stage.device, vk::Filter::eLinear)) {}

size_t ModelPass::draw_opaque(const PassContext& context, std::span<const EntityInView> instances) {
  size_t triangles = 0;
  for (const EntityInView& instance : instances)
    triangles += draw(context, instance, context.output == Output::picture ? opaque_ : survey_);
  return triangles;
}

size_t ModelPass::draw_blended(const PassContext& context, std::span<const EntityInView> instances) {
  size_t triangles = 0;
  for (size_t i = instances.size(); i-- > 0;) triangles += draw(context, instances[i], blended_);
  return triangles;
}

size_t ModelPass::draw(const PassContext& context, const EntityInView& instance, ScenePipeline& pipeline) {
  gpu::Commands& commands = context.commands;
  const world::Entity& entity = *instance.entity;
  const StoredModel& model = models_.of(entity);
  const glm::dmat4 placement = offset_from_model(entity, context.outlook.view.eye.position);
  const uint32_t windows =
      windows_over(context.shadow_windows, glm::dvec3(placement[3]), glm::dmat3(entity.radius));
  const Features lamps =
      context.lamps != nullptr ? context.lamps->features_for(box_of(entity, context.outlook.view)) : 0;
  const gpu::Texture table{reflection_table_.layer().view, *table_sampler_};
  std::optional<Features> in_use;
  size_t triangles = 0;
  for (const StoredModel::Piece& piece : model.pieces) {
    const model::Material& material = *piece.material;
    if ((material.opacity == model::Opacity::blended) != (&pipeline == &blended_)) continue;
    const model::Shading shading = entity.shading.value_or(material.shading);
    const bool elaborate = piece.has_maps || shading == model::Shading::unlit;
    const Features features =
        lamps | (windows != 0 ? feature::entity_shadows : 0) | (elaborate ? feature::material_maps : 0);
    if (std::exchange(in_use, features) != features) {
      pipeline.use(context, vk::CullModeFlagBits::eBack, features);
      commands.bind_textures(first_own_binding, {&table, 1});
      model.bind(commands);
    }
    commands.bind_textures(first_own_binding + 1, piece.textures);
    commands.push(MeshConstants{glm::mat3x4(glm::transpose(placement * piece.model_from_mesh)),
                                material.colour, material.emissive, cutoff_of(material), material.specular,
                                material.bumpiness, material.metallic, material.roughness, shading,
                                entity.label, windows, instance.clearance});
    commands->setCullMode(material.two_sided ? vk::CullModeFlagBits::eNone : vk::CullModeFlagBits::eBack);
    piece.draw(commands);
    triangles += piece.index_count / 3;
  }
  return triangles;
}

}  // namespace earthrise::render
