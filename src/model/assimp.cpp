#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <fstream>
#include <list>
#include <span>

#include "core/error.h"
#include "core/scratch.h"
#include "core/text.h"
#include "model/assimp_animation.h"
#include "model/assimp_dxf.h"
#include "model/assimp_frame.h"
#include "model/assimp_materials.h"
#include "model/file_finder.h"
#include "model/readers.h"

namespace earthrise::model {
namespace {

/// Assimp takes an MTL material that names no model of illumination for `illum 1`, which has no highlight.
/// This starts each one at `illum 2` instead.
class PhongByDefault : public Assimp::DefaultIOSystem {
 public:
  explicit PhongByDefault(std::filesystem::path folder) : folder_(std::move(folder)) {}

  Assimp::IOStream* Open(const char* name, const char* mode) override {
    const std::filesystem::path file = is_sealed(folder_) ? find_named_file(folder_, name) : name;
    std::error_code ignored;
    if ((file.extension() != ".mtl" && file.extension() != ".MTL") || !is_regular_file(file, ignored))
      return DefaultIOSystem::Open(file.c_str(), mode);
    std::ifstream lines(file);
    std::string& text = texts_.emplace_back();
    for (std::string line; std::getline(lines, line);) {
      text += line + '\n';
      const size_t keyword = line.find("newmtl");
      if (keyword < line.find('#')) text += "illum 2\n";
    }
    return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(text.data()), text.size());
  }

 private:
  /// Of the model.
  std::filesystem::path folder_;
  /// The streams point into these.
  std::list<std::string> texts_;
};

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
  explicit AssimpReader(const aiScene& scene) : scene_(scene) {}

  Model read(const ModelFile& file) && {
    read_assimp_materials(scene_, file, model_);
    for (const aiMesh* source : std::span(scene_.mMeshes, scene_.mNumMeshes)) {
      Mesh mesh = convert_mesh(*source);
      kept_meshes_.push_back(mesh.indices.empty() ? -1 : static_cast<int>(model_.meshes.size()));
      if (!mesh.indices.empty()) model_.meshes.push_back(std::move(mesh));
    }
    read_node(*scene_.mRootNode, -1);
    read_assimp_animation(scene_, kept_meshes_, model_);
    // The nodes that Assimp makes for an FBX pivot are no parts.
    for (Node& node : model_.nodes) {
      if (node.name.find("_$AssimpFbx$_") != std::string::npos) node.name.clear();
    }
    return std::move(model_);
  }

 private:
  void read_node(const aiNode& source, int parent) {
    Node node{source.mName.C_Str(), parent, matrix_of(source.mTransformation)};
    for (const unsigned mesh : std::span(source.mMeshes, source.mNumMeshes)) {
      if (kept_meshes_[mesh] >= 0) node.meshes.push_back(kept_meshes_[mesh]);
    }
    const int index = static_cast<int>(model_.nodes.size());
    model_.nodes.push_back(std::move(node));
    for (const aiNode* child : std::span(source.mChildren, source.mNumChildren)) read_node(*child, index);
  }

  const aiScene& scene_;
  Model model_;
  /// Our mesh for each of the file's, or -1 for points and lines.
  std::vector<int> kept_meshes_;
};

}  // namespace

Model read_with_assimp(const ModelFile& file) {
  Assimp::Importer importer;
  importer.SetIOHandler(std::make_unique<PhongByDefault>(file.path.parent_path()).release());
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, 45);
  const aiScene* scene = importer.ReadFile(file.path.string(), aiProcess_ValidateDataStructure);
  if (scene != nullptr) {
    if (to_lower(file.path.extension().string()) == ".dxf") recolour_dxf(*scene, file.bytes);
    scene = importer.ApplyPostProcessing(aiProcess_Triangulate | aiProcess_GenSmoothNormals |
                                         aiProcess_JoinIdenticalVertices | aiProcess_TransformUVCoords |
                                         aiProcess_GlobalScale);
  }
  if (scene == nullptr || scene->mRootNode == nullptr) {
    throw InputError(
        "it is damaged, or not what its extension says ({}). Export it again, as glTF 2.0 if you can.",
        importer.GetErrorString());
  }
  Model model = AssimpReader(*scene).read(file);
  apply_stated_frame(file, importer, model);
  return model;
}

}  // namespace earthrise::model
