#include "scene/modelica/cad.h"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <glm/gtc/color_space.hpp>

#include "core/text.h"
#include "model/file_finder.h"
#include "model/load.h"

namespace earthrise::scene::modelica {
namespace {

namespace fs = std::filesystem;

std::string without_escapes(std::string_view address) {
  std::string plain;
  for (size_t at = 0; at < address.size(); ++at) {
    unsigned char code = 0;
    const char* digits = address.data() + at + 1;
    const bool is_escape = address[at] == '%' && at + 2 < address.size() &&
                           std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    plain += is_escape ? static_cast<char>(code) : address[at];
    if (is_escape) at += 2;
  }
  return plain;
}

/// The folders `Name` and `Name 4.1.0`: the plain one first, and then the newest.
std::vector<fs::path> versions_of(const std::string& library, const fs::path& folder) {
  std::vector<fs::path> found;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    if (entry->path().filename().string().starts_with(library + ' ')) found.push_back(entry->path());
  }
  std::ranges::sort(
      found, [](const fs::path& a, const fs::path& b) { return strverscmp(a.c_str(), b.c_str()) > 0; });
  found.insert(found.begin(), folder / library);
  return found;
}

/// `address` is like `Library.Package/Resources/part.dxf`.
fs::path find_in_libraries(std::string address, std::span<const fs::path> libraries) {
  const size_t slash = address.find('/');
  if (slash == std::string::npos) return {};
  std::replace(address.begin(), address.begin() + static_cast<ptrdiff_t>(slash), '.', '/');
  const size_t name_end = address.find('/');
  for (const fs::path& folder : libraries) {
    for (const fs::path& root : versions_of(address.substr(0, name_end), folder)) {
      fs::path file = root / fs::path(address.substr(name_end)).relative_path();
      if (std::error_code ignored; fs::is_regular_file(file, ignored)) return file;
    }
  }
  return {};
}

/// Readers make a file with no colours of its own one grey.
bool has_own_colours(const model::Model& model, bool is_dxf) {
  const glm::vec3 unpainted_dxf = glm::convertSRGBToLinear(glm::vec3(0.6F));
  std::optional<glm::vec3> first;
  for (const model::Mesh& mesh : model.meshes) {
    const model::Material& material = model.materials.at(mesh.material);
    for (const model::Vertex& vertex : mesh.vertices) {
      const glm::vec3 colour = material.colour * vertex.colour;
      if (!first) first = colour;
      if (material.texture || colour != glm::vec3(first->r)) return true;
      if (is_dxf && glm::distance(glm::vec3(vertex.colour), unpainted_dxf) > 1e-4F) return true;
    }
  }
  return false;
}

}  // namespace

std::vector<fs::path> library_folders() {
  std::vector<fs::path> folders;
  const auto add = [&](const char* variable, std::string_view tail) {
    const char* value = std::getenv(variable);
    for (const std::string_view folder : split(value != nullptr ? value : "", ":;")) {
      if (!folder.empty()) folders.push_back(fs::path(folder) / tail);
    }
  };
  add("MODELICAPATH", "");
  add("OPENMODELICALIBRARY", "");
  add("HOME", ".openmodelica/libraries");
  add("OPENMODELICAHOME", "lib/omlibrary");
  folders.emplace_back("/usr/lib/omlibrary");
  return folders;
}

fs::path find_cad(std::string_view type, const fs::path& folder, std::span<const fs::path> libraries) {
  const std::string scheme = to_lower(type.substr(0, type.find("://")));
  std::string path(type);
  if (scheme.size() < type.size()) path = without_escapes(type.substr(scheme.size() + 3));
  if (type.find_first_not_of("0123456789") == std::string_view::npos) path += ".dxf";
  if (scheme == "modelica") {
    if (fs::path file = find_in_libraries(path, libraries); !file.empty()) return file;
    if (fs::path file = find_in_libraries(path, std::array{folder / ".", folder / ".."}); !file.empty())
      return file;
  }
  return model::find_named_file(folder, path);
}

Cad measure_cad(const fs::path& file) {
  const bool is_dxf = to_lower(file.extension().string()) == ".dxf";
  const model::Model model =
      model::load_model(file, {.unit = is_dxf ? std::optional(1.0) : std::nullopt, .keeps_axes = true});
  return {file, model.meshes.empty() ? model::Box() : model::bounds_of(model), has_own_colours(model, is_dxf),
          is_dxf};
}

}  // namespace earthrise::scene::modelica
