#pragma once

#include "scene/scene.h"

// Writes what the user has placed, moved and removed back into scene files. Each edit is a command with a
// name, for an entity or a fixed light. Errors are InputErrors.
namespace earthrise::scene {

/// Gives entities that have no name those that the world will.
void name_entities(std::vector<command::Command>& commands);

/// Changes only the elements concerned, each in the file that last speaks of it. A file's first backup is
/// kept as FILE.bak. Returns the files that it wrote.
std::vector<std::filesystem::path> save_edits(const std::filesystem::path& file,
                                              const std::vector<command::Command>& edits);

/// A new scene with those edits, which imports the scene's file, or else names its rasters.
[[nodiscard]] std::string scene_with_edits(const Scene& scene, const std::vector<command::Command>& edits);

}  // namespace earthrise::scene
