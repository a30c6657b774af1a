#pragma once

#include <map>

#include "command/lights.h"
#include "scene/terrain_draft.h"

namespace earthrise::scene {

/// Whether it is a `<light>` or a `<light-point>`.
[[nodiscard]] bool is_light(const Element& element);

/// Merges the fixed lights, or those of one entity, name by name. Every function throws InputError.
class LightsDraft {
 public:
  explicit LightsDraft(command::Mount mount) : mount_(mount) {}

  /// `base` is the folder of the element's file.
  void read(const Element& element, const std::filesystem::path& base);

  /// One command for each, in the order of their first mention, with grid positions worked out.
  [[nodiscard]] std::vector<command::Command> finish(TerrainDraft& terrain) const;

 private:
  struct Draft {
    command::Command command;
    /// Present while it is the latest position given.
    std::optional<Element> xyz;
    /// A row's end, which is in the same terms as its start.
    std::optional<Element> to;
  };

  void place(command::Light& light, const Draft& draft, TerrainDraft& terrain) const;

  command::Mount mount_;
  std::vector<Draft> drafts_;
  std::map<std::string, size_t> draft_of_name_;
};

}  // namespace earthrise::scene
