#include "render/models/stored_model.h"

#include <map>

#include "media/mipmaps.h"
#include "render/texture.h"

namespace earthrise::render {
namespace {

gpu::Image upload_colours(const gpu::Device& device, gpu::Commands& commands, const media::Image& image) {
  std::vector<media::Image> mipmaps{image};
  while (mipmaps.back().width > 1 || mipmaps.back().height > 1)
    mipmaps.push_back(media::halved(mipmaps.back()));
  std::span<const media::Image> fitting(mipmaps);
  const auto largest = static_cast<int>(device.properties().limits.maxImageDimension2D);
  while (std::max(fitting[0].width, fitting[0].height) > largest) fitting = fitting.subspan(1);
  return upload_texture(device, commands, fitting, vk::Format::eR8G8B8A8Srgb);
}

}  // namespace

StoredModel upload_model(const gpu::Device& device, gpu::Commands& commands,
                         std::shared_ptr<const model::Model> model) {
  StoredModel stored{.model = std::move(model)};
  const model::Model& source = *stored.model;

  std::map<const media::Image*, vk::ImageView> views;
  std::vector<model::Vertex> vertices;
  std::vector<uint32_t> indices;
  std::vector<StoredModel::Piece> meshes;
  for (const model::Mesh& mesh : source.meshes) {
    const model::Material& material = source.materials[mesh.material];
    vk::ImageView& view = views[material.texture.get()];
    if (material.texture && !view) {
      view = stored.textures.emplace_back(upload_colours(device, commands, *material.texture)).layer().view;
    }
    meshes.push_back({{},
                      &material,
                      view,
                      static_cast<uint32_t>(indices.size()),
                      static_cast<uint32_t>(mesh.indices.size()),
                      static_cast<int32_t>(vertices.size())});
    vertices.insert(vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
    indices.insert(indices.end(), mesh.indices.begin(), mesh.indices.end());
  }
  if (indices.empty()) return stored;
  stored.vertices = commands.upload_geometry(gpu::bytes_of(vertices));
  stored.indices = commands.upload_geometry(gpu::bytes_of(indices));

  const std::vector<glm::dmat4> model_from_node = model::node_transforms(source);
  for (size_t node = 0; node < source.nodes.size(); ++node) {
    for (const int mesh : source.nodes[node].meshes) {
      stored.pieces.emplace_back(meshes[mesh]).model_from_mesh = model_from_node[node];
    }
  }
  return stored;
}

}  // namespace earthrise::render
