#pragma once

#include "scene/modelica/animation.h"

// Which of a command line's sources are OpenModelica's.
namespace earthrise::scene::modelica {

/// Whether it is a scene, by its root element, or is named as a result.
[[nodiscard]] bool names_an_animation(const std::filesystem::path& file);

struct Files {
  std::filesystem::path visual;
  /// Empty if there is none.
  std::filesystem::path result;
  /// The other sources.
  std::vector<std::filesystem::path> setting;
};

/// Given a scene or a result, it looks for the other beside it. Throws InputError.
[[nodiscard]] Files find_files(const std::vector<std::filesystem::path>& sources, Log& log);
/// What to tell the user when there is no result.
[[nodiscard]] std::string no_result_for(const std::filesystem::path& visual);

/// The other sources are one scene file, or rasters. Throws InputError.
[[nodiscard]] std::shared_ptr<const Animation> open_animation(
    const std::vector<std::filesystem::path>& sources, Log& log);

}  // namespace earthrise::scene::modelica
