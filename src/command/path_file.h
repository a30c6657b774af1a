#pragma once

#include <filesystem>

#include "command/schema.pb.h"

// The text file of a path, which docs/paths.md describes.
namespace earthrise::command {

[[nodiscard]] bool names_a_path_file(const std::filesystem::path& file);

/// Throws InputError.
[[nodiscard]] Path read_path_file(const std::filesystem::path& file);

/// Of one whose points all have `pos`, or all have `at`; and no `turn`.
[[nodiscard]] std::string path_file_text(const Path& path);

}  // namespace earthrise::command
