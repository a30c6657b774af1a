#include "model/gltf/parse.h"

#include <algorithm>
#include <climits>
#include <cstring>

#include "core/error.h"
#include "core/scratch.h"
#include "model/file_finder.h"

namespace earthrise::model::gltf {
namespace {

/// Keeps an image's bytes, to be decoded only if a material uses them. tinygltf does not check the range that
/// it passes for an image in a buffer view, so those are read later, as are files.
bool keep_encoded(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                  int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*user*/) {
  if (image->bufferView < 0 && image->uri.empty()) image->image.assign(bytes, bytes + size);
  return true;
}

/// tinygltf reads extras and extensions by recursion, with no limit.
void require_shallow(std::string_view json) {
  int depth = 0;
  bool in_string = false;
  for (size_t i = 0; i < json.size(); ++i) {
    if (json[i] == '"') in_string = !in_string;
    if (json[i] == '\\') {
      ++i;
    } else if (!in_string) {
      if (json[i] == '[' || json[i] == '{') ++depth;
      if (json[i] == ']' || json[i] == '}') --depth;
      if (depth > 100) throw InputError("its JSON is nested over 100 deep. Export the model again.");
    }
  }
}

}  // namespace

std::string_view json_in(std::string_view bytes) {
  if (!bytes.starts_with("glTF") || bytes.size() < 20) return bytes;
  uint32_t length = 0;
  std::memcpy(&length, &bytes[12], sizeof length);
  return bytes.substr(20, length);
}

tinygltf::Model parse(std::string_view bytes, const std::filesystem::path& folder) {
  if (bytes.size() > INT_MAX) throw InputError("it is larger than 2 GB. Simplify the model.");
  require_shallow(json_in(bytes));
  tinygltf::TinyGLTF parser;
  parser.SetImageLoader(keep_encoded, nullptr);
  std::filesystem::path sealed = folder;
  if (is_sealed(folder)) {
    const auto within = [](const std::string& name, void* in) {
      return find_named_file(*static_cast<std::filesystem::path*>(in), name).string();
    };
    parser.SetFsCallbacks(
        {tinygltf::FileExists, within, tinygltf::ReadWholeFile, tinygltf::WriteWholeFile, &sealed});
  }
  tinygltf::Model file;
  std::string error;
  std::string warning;
  bool parsed = false;
  try {
    parsed = bytes.starts_with("glTF")
                 ? parser.LoadBinaryFromMemory(&file, &error, &warning,
                                               reinterpret_cast<const unsigned char*>(bytes.data()),
                                               bytes.size(), folder)
                 : parser.LoadASCIIFromString(&file, &error, &warning, bytes.data(), bytes.size(), folder);
  } catch (const std::exception& thrown) {
    error = thrown.what();
  }
  if (bytes.starts_with("glTF\1") || file.asset.version.starts_with('1')) {
    throw InputError("this is glTF 1.0, which Earthrise does not read. Convert it to glTF 2.0.");
  }
  for (const std::string& extension : file.extensionsRequired) {
    if (extension == "KHR_draco_mesh_compression" || extension.ends_with("_meshopt_compression")) {
      throw InputError(
          "its meshes are compressed ({}). Export it again without Draco or meshopt compression.", extension);
    }
  }
  if (!parsed) {
    throw InputError(
        "it is not a whole glTF 2.0 model ({}). Copy or export it again, with the files beside it.",
        error.substr(0, std::min<size_t>(error.find('\n'), 200)));
  }
  return file;
}

}  // namespace earthrise::model::gltf
