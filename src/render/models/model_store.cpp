#include "render/models/model_store.h"

#include "render/texture.h"

namespace earthrise::render {

void StoredModel::bind(const gpu::Commands& commands) const {
  commands->bindVertexBuffers(0, vertices.get(), {0});
  commands->bindIndexBuffer(indices.get(), 0, vk::IndexType::eUint32);
}

gpu::VertexStream model_vertices(bool with_normals) {
  gpu::VertexStream vertices{sizeof(model::Vertex),
                             {{vk::Format::eR32G32B32Sfloat, offsetof(model::Vertex, position)},
                              {vk::Format::eR32G32Sfloat, offsetof(model::Vertex, uv)},
                              {vk::Format::eR32G32B32A32Sfloat, offsetof(model::Vertex, colour)}}};
  if (with_normals)
    vertices.attributes.push_back({vk::Format::eR32G32B32Sfloat, offsetof(model::Vertex, normal)});
  return vertices;
}

glm::dmat4 offset_from_model(const world::Entity& entity, const glm::dvec3& eye) {
  glm::dmat4 transform = glm::mat4_cast(entity.pose.parent_from_body);
  transform[3] = {entity.pose.position - eye, 1};
  return transform;
}

ModelStore::ModelStore(const gpu::Device& device, gpu::Commands& setup)
    : device_(device),
      sampler_(gpu::make_sampler(device, vk::SamplerAddressMode::eRepeat,
                                 gpu::kind_of(device) == gpu::DeviceKind::software ? 1 : 8)),
      white_(upload_with_mipmaps(device, setup, {1, 1, {255, 255, 255, 255}}, Texels::colours)),
      flat_(upload_with_mipmaps(device, setup, {1, 1, {128, 128, 255, 255}}, Texels::data)) {}

void ModelStore::upload(gpu::Commands& commands, const world::Snapshot& snapshot) {
  for (const world::Entity& entity : snapshot.entities) {
    if (!models_.contains(entity.model.get()))
      models_.emplace(entity.model.get(), upload(commands, entity.model));
  }
}

StoredModel ModelStore::upload(gpu::Commands& commands,
                               const std::shared_ptr<const model::Model>& model) const {
  StoredModel stored{.model = model};
  std::map<std::pair<const media::Image*, Texels>, vk::ImageView> views;
  const auto texture = [&](const std::shared_ptr<const media::Image>& image, Texels texels,
                           const gpu::Image& neutral) {
    if (!image) return gpu::Texture{neutral.layer().view, *sampler_};
    vk::ImageView& view = views[{image.get(), texels}];
    if (!view)
      view =
          stored.textures.emplace_back(upload_with_mipmaps(device_, commands, *image, texels)).layer().view;
    return gpu::Texture{view, *sampler_};
  };

  std::vector<model::Vertex> vertices;
  std::vector<uint32_t> indices;
  std::vector<StoredModel::Piece> meshes;
  for (const model::Mesh& mesh : model->meshes) {
    const model::Material& material = model->materials[mesh.material];
    meshes.push_back({{},
                      &material,
                      {texture(material.texture, Texels::colours, white_),
                       texture(material.surface_texture, Texels::data, white_),
                       texture(material.normal_texture, Texels::data, flat_),
                       texture(material.specular_texture, Texels::colours, white_),
                       texture(material.emissive_texture, Texels::colours, white_)},
                      material.surface_texture || material.normal_texture || material.specular_texture ||
                          material.emissive_texture,
                      static_cast<uint32_t>(indices.size()),
                      static_cast<uint32_t>(mesh.indices.size()),
                      static_cast<int32_t>(vertices.size())});
    vertices.insert(vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
    indices.insert(indices.end(), mesh.indices.begin(), mesh.indices.end());
  }
  if (indices.empty()) return stored;
  stored.vertices = commands.upload_geometry(gpu::bytes_of(vertices));
  stored.indices = commands.upload_geometry(gpu::bytes_of(indices));

  const std::vector<glm::dmat4> model_from_node = model::node_transforms(*model);
  for (size_t node = 0; node < model->nodes.size(); ++node) {
    for (const int mesh : model->nodes[node].meshes) {
      if (meshes[mesh].index_count > 0)
        stored.pieces.emplace_back(meshes[mesh]).model_from_mesh = model_from_node[node];
    }
  }
  return stored;
}

}  // namespace earthrise::render
