#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/model.h"

namespace earthrise::model {

/// Reads a model file, or builds the built-in model of that name. Throws InputError. Safe from any thread.
[[nodiscard]] Model load_model(const std::string& path_or_builtin_name);

[[nodiscard]] std::vector<std::string> builtin_names();

/// Whether the extension, in any case, is that of a format that `load_model` reads.
[[nodiscard]] bool is_model_file(const std::filesystem::path& file);

}  // namespace earthrise::model
