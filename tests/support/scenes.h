#pragma once

#include "scene/scene.h"
#include "support/files.h"
#include "world/advance.h"
#include "world/world.h"

namespace earthrise::testing {

/// The world of what stands inside a `<scene>`, whose files are in a folder.
[[nodiscard]] inline world::World world_of_scene(const TempDir& folder, const std::string& inside, Log& log) {
  return {scene::load_scene(folder.write("scene.xml", "<scene>" + inside + "</scene>")).commands, {}, log};
}

[[nodiscard]] inline std::shared_ptr<const world::Snapshot> scene_at(const TempDir& folder,
                                                                     const std::string& inside, Log& log,
                                                                     RunTime time = {}) {
  return world::advanced_to(world_of_scene(folder, inside, log).snapshot(), time, log);
}

}  // namespace earthrise::testing
