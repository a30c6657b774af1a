#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// Finds the files that a scene names. `base` is the folder of the file that names them. Backslashes separate
// folders too. Errors are InputErrors, to which the caller adds the place.
namespace earthrise::scene {

/// A file or folder that exists.
[[nodiscard]] std::filesystem::path find_path(const std::filesystem::path& base, std::string_view name);

/// The path itself if it exists, or is an address. Otherwise, sorted, what its wildcards `*`, `?` and `[...]`
/// match in any case, apart from rasters' side files. Never empty.
[[nodiscard]] std::vector<std::filesystem::path> find_rasters(const std::filesystem::path& base,
                                                              std::string_view pattern);

/// Whether it only describes a raster beside it, as `.aux.xml`, `.ovr` and `.tfw` files do.
[[nodiscard]] bool is_side_file(const std::filesystem::path& file);

/// The folder `terrains/NAME` under the first of `bases` that has it.
[[nodiscard]] std::filesystem::path find_world(const std::vector<std::filesystem::path>& bases,
                                               std::string_view name);

/// The only model file directly in a folder, or the one that has the folder's name.
[[nodiscard]] std::filesystem::path model_in(const std::filesystem::path& folder);

/// For `model::load_model`: a file from the first of `bases`, or the model in a folder `models/NAME` under
/// any of them, or a built-in name. A file need not exist.
[[nodiscard]] std::string find_model(const std::vector<std::filesystem::path>& bases, std::string_view name);

}  // namespace earthrise::scene
