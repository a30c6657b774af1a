#pragma once

#include <filesystem>
#include <string_view>

#include "model/model.h"

// The readers behind `load_model`. They keep the file's axes, and leave a missing normal at zero. Their
// errors and warnings do not name the model's file.
namespace earthrise::model {

/// `bytes` are a .gltf or .glb file, whose buffers and images are sought in `folder`. Throws InputError.
[[nodiscard]] Model read_gltf(std::string_view bytes, const std::filesystem::path& folder);

/// Throws InputError.
[[nodiscard]] Model read_with_assimp(const std::filesystem::path& file);

}  // namespace earthrise::model
