#include <assimp/config.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <cmath>
#include <glm/gtc/color_space.hpp>
#include <map>
#include <span>

#include "core/error.h"
#include "media/image_file.h"
#include "model/readers.h"

namespace earthrise::model {
namespace {

/// These formats hold colours as a screen shows them.
glm::vec4 linear_colour(const aiColor4D& colour) {
  return glm::convertSRGBToLinear(glm::vec4(colour.r, colour.g, colour.b, colour.a));
}

/// Exporters often write a path of the author's machine, so the bare name is tried too.
std::filesystem::path find_texture(const std::filesystem::path& folder, std::string name) {
  std::ranges::replace(name, '\\', '/');
  const std::filesystem::path bare = std::filesystem::path(name).filename();
  for (const std::filesystem::path& file : {folder / name, folder / bare, folder / "textures" / bare}) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(file, ignored)) return file;
  }
  return {};
}

tl::expected<media::Image, std::string> decode_embedded(const aiTexture& texture) {
  // A height of 0 marks an image file of `mWidth` bytes.
  if (texture.mHeight == 0)
    return media::decode_image({reinterpret_cast<const char*>(texture.pcData), texture.mWidth});
  media::Image image{static_cast<int>(texture.mWidth), static_cast<int>(texture.mHeight)};
  for (const aiTexel& texel : std::span(texture.pcData, size_t{texture.mWidth} * texture.mHeight)) {
    image.rgba.insert(image.rgba.end(), {texel.r, texel.g, texel.b, texel.a});
  }
  return image;
}

bool has_holes(const media::Image& image) {
  for (size_t i = 3; i < image.rgba.size(); i += 4) {
    if (image.rgba[i] < 128) return true;
  }
  return false;
}

Mesh convert_mesh(const aiMesh& source) {
  const auto vector = [](const aiVector3D& v) { return glm::vec3(v.x, v.y, v.z); };
  Mesh mesh{.material = static_cast<int>(source.mMaterialIndex)};
  for (unsigned i = 0; i < source.mNumVertices; ++i) {
    Vertex vertex{vector(source.mVertices[i]),
                  source.HasNormals() ? vector(source.mNormals[i]) : glm::vec3(0)};
    if (source.HasTextureCoords(0))
      vertex.uv = {source.mTextureCoords[0][i].x, 1 - source.mTextureCoords[0][i].y};
    if (source.HasVertexColors(0)) vertex.colour = linear_colour(source.mColors[0][i]);
    mesh.vertices.push_back(vertex);
  }
  for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
    if (face.mNumIndices == 3) mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
  }
  return mesh;
}

class AssimpReader {
 public:
  AssimpReader(const aiScene& scene, std::filesystem::path folder)
      : scene_(scene), folder_(std::move(folder)) {}

  Model read() && {
    for (const aiMaterial* material : std::span(scene_.mMaterials, scene_.mNumMaterials)) {
      model_.materials.push_back(read_material(*material));
    }
    for (const aiMesh* source : std::span(scene_.mMeshes, scene_.mNumMeshes)) {
      Mesh mesh = convert_mesh(*source);
      kept_meshes_.push_back(mesh.indices.empty() ? -1 : static_cast<int>(model_.meshes.size()));
      if (!mesh.indices.empty()) model_.meshes.push_back(std::move(mesh));
    }
    read_node(*scene_.mRootNode, -1);
    return std::move(model_);
  }

 private:
  std::shared_ptr<const media::Image> read_texture(const std::string& name) {
    const auto [entry, is_new] = images_.try_emplace(name);
    if (!is_new) return entry->second;
    const aiTexture* embedded = scene_.GetEmbeddedTexture(name.c_str());
    const std::filesystem::path file = find_texture(folder_, name);
    if (embedded == nullptr && file.empty()) {
      model_.warnings.push_back(fmt::format("texture {} is missing. Put it beside the model.", name));
    } else if (auto image = embedded != nullptr ? decode_embedded(*embedded) : media::read_image(file)) {
      entry->second = std::make_shared<const media::Image>(std::move(*image));
    } else {
      model_.warnings.push_back(fmt::format("texture {}: {}", name, image.error()));
    }
    return entry->second;
  }

  Material read_material(const aiMaterial& source) {
    // Few of these formats can say that a face has two sides, and their models often count on it.
    Material material{.two_sided = true};
    if (aiString name; source.GetTexture(aiTextureType_DIFFUSE, 0, &name) == AI_SUCCESS) {
      material.texture = read_texture(name.C_Str());
    }
    // A texture takes the place of the diffuse colour, which is then often a grey or black placeholder.
    if (aiColor4D colour; !material.texture && source.Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS) {
      material.colour = {glm::vec3(linear_colour(colour)), 1};
    }
    if (aiColor4D colour; source.Get(AI_MATKEY_COLOR_EMISSIVE, colour) == AI_SUCCESS) {
      material.emissive = linear_colour(colour);
    }
    // From the Phong exponent, after Walter et al. 2007, "Microfacet models for refraction", section 5.2.
    if (float exponent = 0; source.Get(AI_MATKEY_SHININESS, exponent) == AI_SUCCESS && exponent > 0) {
      material.roughness = std::pow(2 / (exponent + 2), 0.25F);
    }
    // Exporters disagree on which end of the scale is clear, and nobody means a part to be invisible.
    if (float opacity = 1;
        source.Get(AI_MATKEY_OPACITY, opacity) == AI_SUCCESS && opacity > 0 && opacity < 1) {
      material.colour.a = opacity;
      material.opacity = Opacity::blended;
    } else if (material.texture && has_holes(*material.texture)) {
      material.opacity = Opacity::cutout;
    }
    return material;
  }

  void read_node(const aiNode& source, int parent) {
    Node node{source.mName.C_Str(), parent};
    for (int row = 0; row < 4; ++row) {
      for (int column = 0; column < 4; ++column)
        node.parent_from_node[column][row] = source.mTransformation[row][column];
    }
    for (const unsigned mesh : std::span(source.mMeshes, source.mNumMeshes)) {
      if (kept_meshes_[mesh] >= 0) node.meshes.push_back(kept_meshes_[mesh]);
    }
    const int index = static_cast<int>(model_.nodes.size());
    model_.nodes.push_back(std::move(node));
    for (const aiNode* child : std::span(source.mChildren, source.mNumChildren)) read_node(*child, index);
  }

  const aiScene& scene_;
  std::filesystem::path folder_;
  Model model_;
  std::map<std::string, std::shared_ptr<const media::Image>> images_;
  /// Our mesh for each of the file's, or -1 for points and lines.
  std::vector<int> kept_meshes_;
};

}  // namespace

Model read_with_assimp(const std::filesystem::path& file) {
  Assimp::Importer importer;
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 45);
  const aiScene* scene =
      importer.ReadFile(file.string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                           aiProcess_GenSmoothNormals | aiProcess_JoinIdenticalVertices |
                                           aiProcess_TransformUVCoords | aiProcess_GlobalScale);
  if (scene == nullptr || scene->mRootNode == nullptr) {
    throw InputError(
        "it is damaged, or not what its extension says ({}). Export it again, as glTF 2.0 if you can.",
        importer.GetErrorString());
  }
  return AssimpReader(*scene, file.parent_path()).read();
}

}  // namespace earthrise::model
