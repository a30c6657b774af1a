#include "model/load.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <sstream>

#include "core/error.h"
#include "core/files.h"
#include "model/airliner/airliner.h"
#include "model/airliner/lamps.h"
#include "model/readers.h"

namespace earthrise::model {
namespace {

/// Which way a format's models face, as its reader delivers them.
struct FileFormat {
  std::string_view extension;
  glm::dvec3 forward;
  glm::dvec3 up;
};

const FileFormat* format_of(const std::filesystem::path& file) {
  // Assimp turns COLLADA, 3DS and DXF so that y is up.
  static const std::array<FileFormat, 10> formats{{{".gltf", {0, 0, 1}, {0, 1, 0}},
                                                   {".glb", {0, 0, 1}, {0, 1, 0}},
                                                   {".obj", {0, 0, 1}, {0, 1, 0}},
                                                   {".fbx", {0, 0, 1}, {0, 1, 0}},
                                                   {".3ds", {0, 0, 1}, {0, 1, 0}},
                                                   {".dxf", {0, 0, 1}, {0, 1, 0}},
                                                   {".dae", {1, 0, 0}, {0, 1, 0}},
                                                   {".ac", {-1, 0, 0}, {0, 1, 0}},
                                                   {".stl", {1, 0, 0}, {0, 0, 1}},
                                                   {".ply", {1, 0, 0}, {0, 0, 1}}}};
  std::string extension = file.extension();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  const auto found = std::ranges::find(formats, extension, &FileFormat::extension);
  return found != formats.end() ? &*found : nullptr;
}

bool is_x_plane_object(std::string_view bytes) {
  std::istringstream header{std::string(bytes.substr(0, 64))};
  std::string line_ends;
  std::string version;
  std::string kind;
  return header >> line_ends >> version >> kind && kind == "OBJ" && (line_ends == "I" || line_ends == "A");
}

void turn_to_body_axes(Model& model, const FileFormat& format) {
  const glm::dmat4 body_from_file(
      glm::transpose(glm::dmat3(format.forward, glm::cross(format.forward, format.up), -format.up)));
  for (Node& node : model.nodes) {
    if (node.parent < 0) node.parent_from_node = body_from_file * node.parent_from_node;
  }
  for (Light& light : model.lights) {
    light.position = glm::dmat3(body_from_file) * light.position;
    light.direction = glm::dmat3(body_from_file) * light.direction;
  }
}

template <class Vector>
bool all_finite(const Vector& vector) {
  return !glm::any(glm::isnan(vector)) && !glm::any(glm::isinf(vector));
}

void require_sound_geometry(const Model& model) {
  for (const Mesh& mesh : model.meshes) {
    if (std::ranges::any_of(mesh.indices, [&](uint32_t index) { return index >= mesh.vertices.size(); })) {
      throw InputError("a triangle names a vertex that its mesh lacks. Export the model again.");
    }
    if (!std::ranges::all_of(mesh.vertices,
                             [](const Vertex& vertex) { return all_finite(vertex.position); })) {
      throw InputError("a vertex is not a finite number. Export the model again.");
    }
  }
  for (const glm::dmat4& transform : node_transforms(model)) {
    if (!all_finite(transform * glm::dvec4(1))) {
      throw InputError("a node's transform is not a finite number. Export the model again.");
    }
  }
  if (triangle_count(model) == 0) throw InputError("it holds no triangles. Export the model as a mesh.");
}

/// Gives each corner that lacks a normal a vertex of its own, with its triangle's normal.
void complete_normals(Mesh& mesh) {
  const auto usable = [](const glm::vec3& normal) { return std::isnormal(glm::dot(normal, normal)); };
  constexpr uint32_t unused = ~0U;
  std::vector<uint32_t> kept(mesh.vertices.size(), unused);
  Mesh complete{.material = mesh.material};
  for (size_t corner = 0; corner < mesh.indices.size(); ++corner) {
    const uint32_t index = mesh.indices[corner];
    Vertex vertex = mesh.vertices[index];
    if (kept[index] == unused || !usable(vertex.normal)) {
      const auto at = [&](size_t k) { return mesh.vertices[mesh.indices[corner / 3 * 3 + k]].position; };
      if (!usable(vertex.normal)) vertex.normal = glm::cross(at(1) - at(0), at(2) - at(0));
      vertex.normal = usable(vertex.normal) ? glm::normalize(vertex.normal) : glm::vec3(0, 0, 1);
      kept[index] = complete.vertices.size();
      complete.vertices.push_back(vertex);
    }
    complete.indices.push_back(kept[index]);
  }
  mesh = std::move(complete);
}

/// A mirroring transform turns triangles inside out, so the nodes under one get meshes wound the other way.
void rewind_mirrored_meshes(Model& model) {
  const std::vector<glm::dmat4> model_from_node = node_transforms(model);
  std::map<int, int> rewound;
  for (size_t n = 0; n < model.nodes.size(); ++n) {
    if (glm::determinant(model_from_node[n]) >= 0) continue;
    for (int& mesh : model.nodes[n].meshes) {
      const auto [entry, is_new] = rewound.try_emplace(mesh, model.meshes.size());
      if (is_new) {
        model.meshes.push_back(model.meshes[mesh]);
        std::ranges::reverse(model.meshes.back().indices);
      }
      mesh = entry->second;
    }
  }
}

Model read_model(const std::filesystem::path& file, std::string_view bytes, const FileFormat& format) {
  if (is_x_plane_object(bytes)) {
    throw InputError("this is an X-Plane object, not a Wavefront OBJ. Convert it to glTF 2.0.");
  }
  Model model =
      format.extension.starts_with(".gl") ? read_gltf(bytes, file.parent_path()) : read_with_assimp(file);
  require_sound_geometry(model);
  for (Mesh& mesh : model.meshes) complete_normals(mesh);
  turn_to_body_axes(model, format);
  rewind_mirrored_meshes(model);
  return model;
}

}  // namespace

Model load_model(const std::string& path_or_builtin_name) {
  if (path_or_builtin_name == "airliner") {
    Model airliner = make_airliner();
    add_lamps(airliner);
    return airliner;
  }
  const std::filesystem::path file = path_or_builtin_name;
  const FileFormat* format = format_of(file);
  if (format == nullptr) {
    throw InputError(
        "{}: this is not a model that Earthrise reads. Name a glTF 2.0, COLLADA, OBJ, FBX, AC3D, 3DS, DXF, "
        "STL "
        "or PLY file, or a built-in model: {}.",
        file.string(), fmt::join(builtin_names(), ", "));
  }
  const std::string bytes = read_file(file);
  try {
    return read_model(file, bytes, *format);
  } catch (const InputError& error) {
    throw InputError("{}: {}", file.string(), error.what());
  }
}

std::vector<std::string> builtin_names() { return {"airliner"}; }

bool is_model_file(const std::filesystem::path& file) { return format_of(file) != nullptr; }

}  // namespace earthrise::model
