#pragma once

#include <filesystem>
#include <vector>

#include "command/schema.pb.h"

namespace earthrise::scene {

struct Scene {
  /// The terrain, then what is said of the time and the sky, then overlays and the like, then one command for
  /// each entity and each fixed light. Imports are merged, and paths lead from the working folder.
  std::vector<command::Command> commands;
  command::Settings settings;
  /// The scene file, then those that it imports.
  std::vector<std::filesystem::path> files;
};

/// Reads a scene file, as docs/scene.md describes it. It checks that rasters exist, but opens none. Throws
/// InputError.
[[nodiscard]] Scene load_scene(const std::filesystem::path& file);

/// A command line's `SOURCE...`: one scene file, or rasters and folders of them. Throws InputError.
[[nodiscard]] Scene load_sources(const std::vector<std::filesystem::path>& sources);

/// Whether it is named `.xml`, in any case, and is not a raster's label or side file.
[[nodiscard]] bool is_scene_file(const std::filesystem::path& file);

}  // namespace earthrise::scene
