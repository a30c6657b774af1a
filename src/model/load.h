#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/model.h"

namespace earthrise::model {

class TextureShelf;

/// What a scene may say of a file, in place of its format's habits.
struct Overrides {
  /// Unit vectors along the file's axes.
  std::optional<glm::dvec3> forward;
  std::optional<glm::dvec3> up;
  /// Metres in its unit of length.
  std::optional<double> unit;
  double scale = 1;
  /// It is not turned into body axes.
  bool keeps_axes = false;

  bool operator==(const Overrides&) const = default;
};

/// Reads a model file, or builds the built-in model of that name. Throws InputError. Safe from any thread.
[[nodiscard]] Model load_model(const std::string& path_or_builtin_name, const Overrides& overrides,
                               TextureShelf& textures);
[[nodiscard]] Model load_model(const std::string& path_or_builtin_name, const Overrides& overrides = {});

[[nodiscard]] std::vector<std::string> builtin_names();

/// Whether the extension, in any case, is that of a format that `load_model` reads.
[[nodiscard]] bool is_model_file(const std::filesystem::path& file);

}  // namespace earthrise::model
