#include "render/models/model_pass.h"

#include <algorithm>

#include "render/texture.h"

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
  float metallic;
  float roughness;
  uint32_t label;
};

gpu::PipelineSpec mesh_pipeline(const gpu::Attachments& attachments, const Quality& quality, Output output,
                                bool blended) {
  using Code = std::span<const uint32_t>;
  const bool picture = output == Output::picture;
  gpu::VertexStream vertices{sizeof(model::Vertex),
                             {{vk::Format::eR32G32B32Sfloat, offsetof(model::Vertex, position)},
                              {vk::Format::eR32G32Sfloat, offsetof(model::Vertex, uv)},
                              {vk::Format::eR32G32B32A32Sfloat, offsetof(model::Vertex, colour)}}};
  if (picture) vertices.attributes.push_back({vk::Format::eR32G32B32Sfloat, offsetof(model::Vertex, normal)});
  return {.vertex_shader = picture ? Code(model_vertex_shader) : model_survey_vertex_shader,
          .fragment_shader = picture ? Code(model_fragment_shader) : model_survey_fragment_shader,
          .attachments = attachments,
          .streams = {vertices},
          .textures = 1,
          .push_constant_bytes = sizeof(MeshConstants),
          .constants = {quality.haze_steps},
          .writes_depth = !blended,
          .blends = blended};
}

}  // namespace

ModelPass::ModelPass(const gpu::Device& device, gpu::Commands& setup, const gpu::Attachments& attachments,
                     const Quality& quality)
    : device_(device),
      opaque_(device, mesh_pipeline(attachments, quality, Output::picture, false)),
      blended_(device, mesh_pipeline(attachments, quality, Output::picture, true)),
      survey_(device, mesh_pipeline(survey_attachments, quality, Output::survey, false)),
      sampler_(gpu::make_sampler(device, vk::SamplerAddressMode::eRepeat,
                                 gpu::kind_of(device) == gpu::DeviceKind::software ? 1 : 8)),
      white_(upload_texture(device, setup, std::vector<media::Image>{{1, 1, {255, 255, 255, 255}}},
                            vk::Format::eR8G8B8A8Srgb)) {}

void ModelPass::upload(gpu::Commands& commands, const world::Snapshot& snapshot) {
  for (const world::Entity& entity : snapshot.entities) {
    if (!models_.contains(entity.model.get()))
      models_.emplace(entity.model.get(), upload_model(device_, commands, entity.model));
  }
}

std::vector<ModelPass::Instance> ModelPass::choose(const world::Snapshot& snapshot, const optics::View& view,
                                                   std::optional<uint32_t> hidden) const {
  const std::array<glm::dvec3, 4> sides = optics::side_normals(view);
  std::vector<Instance> instances;
  for (const world::Entity& entity : snapshot.entities) {
    const StoredModel& model = models_.at(entity.model.get());
    const glm::dvec3 offset = entity.pose.position - view.eye.position;
    const bool in_view = std::ranges::all_of(
        sides, [&](const glm::dvec3& inward) { return glm::dot(offset, inward) >= -entity.radius; });
    if (entity.placed && entity.id != hidden && in_view && !model.pieces.empty()) {
      instances.push_back({&model, &entity, glm::length(offset)});
    }
  }
  std::ranges::stable_sort(instances, {}, &Instance::distance);
  return instances;
}

size_t ModelPass::draw_opaque(const PassContext& context, std::span<const Instance> instances) const {
  context.commands.use(context.output == Output::picture ? opaque_ : survey_, vk::CullModeFlagBits::eBack);
  size_t triangles = 0;
  for (const Instance& instance : instances) triangles += draw(context, instance, false);
  return triangles;
}

size_t ModelPass::draw_blended(const PassContext& context, std::span<const Instance> instances) const {
  context.commands.use(blended_, vk::CullModeFlagBits::eBack);
  size_t triangles = 0;
  for (size_t i = instances.size(); i-- > 0;) triangles += draw(context, instances[i], true);
  return triangles;
}

size_t ModelPass::draw(const PassContext& context, const Instance& instance, bool blended) const {
  gpu::Commands& commands = context.commands;
  glm::dmat4 offset_from_model = glm::mat4_cast(instance.entity->pose.parent_from_body);
  offset_from_model[3] = {instance.entity->pose.position - context.view.eye.position, 1};
  size_t triangles = 0;
  for (const StoredModel::Piece& piece : instance.model->pieces) {
    const model::Material& material = *piece.material;
    if ((material.opacity == model::Opacity::blended) != blended || piece.index_count == 0) continue;
    if (triangles == 0) {
      commands->bindVertexBuffers(0, instance.model->vertices.get(), {0});
      commands->bindIndexBuffer(instance.model->indices.get(), 0, vk::IndexType::eUint32);
    }
    const gpu::Texture texture{piece.texture ? piece.texture : white_.layer().view, *sampler_};
    commands.bind(context.uniforms, {&texture, 1});
    commands.push(MeshConstants{glm::mat3x4(glm::transpose(offset_from_model * piece.model_from_mesh)),
                                material.colour, material.emissive,
                                material.opacity == model::Opacity::cutout ? material.cutoff : -1,
                                material.metallic, material.roughness, instance.entity->label});
    commands->setCullMode(material.two_sided ? vk::CullModeFlagBits::eNone : vk::CullModeFlagBits::eBack);
    commands->drawIndexed(piece.index_count, 1, piece.first_index, piece.first_vertex, 0);
    triangles += piece.index_count / 3;
  }
  return triangles;
}

}  // namespace earthrise::render
