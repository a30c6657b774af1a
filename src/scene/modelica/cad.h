#pragma once

#include <filesystem>

#include "model/model.h"

// The CAD files that shapes name as their type.
namespace earthrise::scene::modelica {

/// Where Modelica tools look for libraries, by the environment.
[[nodiscard]] std::vector<std::filesystem::path> library_folders();

/// `type` is a modelica:// or file:// address, a path or a number; `folder` holds the scene. Empty if there
/// is no such file.
[[nodiscard]] std::filesystem::path find_cad(std::string_view type, const std::filesystem::path& folder,
                                             std::span<const std::filesystem::path> libraries);

struct Cad {
  std::filesystem::path file;
  /// In its own axes.
  model::Box bounds;
  bool has_colours = false;
  /// Modelica tools read it in metres, whatever unit it states.
  bool is_dxf = false;
};

/// Throws InputError.
[[nodiscard]] Cad measure_cad(const std::filesystem::path& file);

}  // namespace earthrise::scene::modelica
