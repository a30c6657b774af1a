#include "model/load.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "model/builtin/builtins.h"
#include "model/finish.h"
#include "model/gltf/write.h"
#include "model/obj8/lines.h"
#include "model/osg/osgconv.h"
#include "model/parts/parts.h"
#include "model/readers.h"
#include "model/skins.h"

namespace earthrise::model {
namespace {

/// Which way a format's models face, as its reader delivers them.
struct FileFormat {
  std::string_view extension;
  Model (*read)(const ModelFile&);
  glm::dvec3 forward;
  glm::dvec3 up;
};

// Assimp turns COLLADA, 3DS and DXF so that y is up.
constexpr auto file_formats = std::to_array<FileFormat>({
    {".gltf", read_gltf, {0, 0, 1}, {0, 1, 0}},
    {".glb", read_gltf, {0, 0, 1}, {0, 1, 0}},
    {".flt", read_openflight, {0, 1, 0}, {0, 0, 1}},
    {".obj", read_with_assimp, {0, 0, 1}, {0, 1, 0}},
    {".fbx", read_with_assimp, {0, 0, 1}, {0, 1, 0}},
    {".3ds", read_with_assimp, {0, 0, 1}, {0, 1, 0}},
    {".dxf", read_with_assimp, {0, 0, 1}, {0, 1, 0}},
    {".dae", read_with_assimp, {1, 0, 0}, {0, 1, 0}},
    {".ac", read_with_assimp, {-1, 0, 0}, {0, 1, 0}},
    {".stl", read_with_assimp, {1, 0, 0}, {0, 0, 1}},
    {".ply", read_with_assimp, {1, 0, 0}, {0, 0, 1}},
});

/// Shares its extension with Wavefront's format.
constexpr FileFormat obj8_format{".obj", read_obj8, {0, 0, -1}, {0, 1, 0}};

const FileFormat* format_of(const std::filesystem::path& file) {
  const std::string extension = to_lower(file.extension().string());
  const auto found = std::ranges::find(file_formats, extension, &FileFormat::extension);
  return found != file_formats.end() ? &*found : nullptr;
}

/// An override of one axis may leave the other along it. That one then takes the place that was left.
glm::dmat4 body_from_file(const glm::dvec3& usual_forward, const glm::dvec3& usual_up, double file_unit,
                          const Overrides& overrides) {
  glm::dvec3 forward = overrides.forward.value_or(usual_forward);
  glm::dvec3 up = overrides.up.value_or(usual_up);
  if (glm::dot(forward, up) != 0) {
    if (overrides.forward && overrides.up)
      throw InputError("forward and up lie along one axis. Change one of them.");
    if (overrides.up) forward = -usual_up * glm::dot(up, usual_forward);
    if (overrides.forward) up = -usual_forward * glm::dot(forward, usual_up);
  }
  const double scale = overrides.unit.value_or(file_unit) / file_unit;
  return {scale * glm::transpose(glm::dmat3(forward, glm::cross(forward, up), -up))};
}

/// This comes last, so that it scales the travel of every part alike.
Model scaled(Model model, double scale) {
  if (scale != 1) transform_model(model, glm::dmat4(glm::dmat3(scale)));
  return model;
}

Model read_model(const ModelFile& file, const FileFormat& format, const Overrides& overrides) {
  Model model = format.read(file);
  require_sound_geometry(model);
  complete_meshes(model);
  rewind_mirrored_skins(model);
  const bool is_turned_on_reading =
      format.extension == ".dae" || format.extension == ".3ds" || format.extension == ".dxf";
  const glm::dvec3 minus_own_z = is_turned_on_reading ? glm::dvec3(0, -1, 0) : glm::dvec3(0, 0, -1);
  transform_model(model,
                  overrides.keeps_axes
                      ? body_from_file({1, 0, 0}, minus_own_z, model.file_unit, {.unit = overrides.unit})
                      : body_from_file(format.forward, format.up, model.file_unit, overrides));
  const bool names_parts = format.read == read_gltf || format.read == read_with_assimp;
  if (!is_encoded_model(file.bytes)) find_parts(model, names_parts ? Movable::named : Movable::marked);
  return scaled(std::move(model), overrides.scale);
}

}  // namespace

Model load_model(const std::string& path_or_builtin_name, const Overrides& overrides,
                 TextureShelf& textures) {
  if (std::optional<Model> built = make_builtin(path_or_builtin_name)) {
    transform_model(*built, body_from_file({1, 0, 0}, {0, 0, -1}, 1, overrides));
    return scaled(std::move(*built), overrides.scale);
  }
  const std::filesystem::path file = path_or_builtin_name;
  refuse_osg_file(file);
  const FileFormat* format = format_of(file);
  if (format == nullptr) {
    throw InputError(
        "{}: this is not a model that Earthrise reads. Name an OpenFlight, X-Plane, glTF 2.0, COLLADA, OBJ, "
        "FBX, AC3D, 3DS, DXF, STL or PLY file, or a built-in model: {}.",
        file.string(), fmt::join(builtin_names(), ", "));
  }
  const std::string bytes = read_file(file);
  if (format->extension == obj8_format.extension && obj8::has_header(bytes)) format = &obj8_format;
  try {
    return read_model({file, bytes, textures}, *format, overrides);
  } catch (const InputError& error) {
    throw InputError("{}: {}", file.string(), error.what());
  }
}

Model load_model(const std::string& path_or_builtin_name, const Overrides& overrides) {
  TextureShelf textures;
  return load_model(path_or_builtin_name, overrides, textures);
}

bool is_model_file(const std::filesystem::path& file) { return format_of(file) != nullptr; }

}  // namespace earthrise::model
