#pragma once

#include <map>

#include "scene/lights_draft.h"
#include "scene/terrain_draft.h"

namespace earthrise::scene {

/// Merges a scene's `<scenery>` elements, name by name. Every function throws InputError.
class SceneryDraft {
 public:
  /// `bases` are the folders of the file being read, then of those that import it.
  void read(const Element& scenery, const std::vector<std::filesystem::path>& bases);
  /// One of its entities.
  void read_entity(const Element& element, const std::vector<std::filesystem::path>& bases);

  /// One command for each entity, in the order of their first mention, then one for each fixed light, with
  /// grid positions worked out.
  [[nodiscard]] std::vector<command::Command> finish(TerrainDraft& terrain) const;

 private:
  struct Draft {
    command::Command command;
    /// Present while it is the latest position given.
    std::optional<Element> xyz;
    LightsDraft lights{command::Mount::entity};
  };

  std::vector<Draft> drafts_;
  std::map<std::string, size_t> draft_of_name_;
  LightsDraft fixed_lights_{command::Mount::fixed};
};

}  // namespace earthrise::scene
