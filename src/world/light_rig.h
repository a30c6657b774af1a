#pragma once

#include <unordered_map>

#include "terrain/ground.h"
#include "world/lights.h"

namespace earthrise::command {
class Light;
}

namespace earthrise::world {

/// The fixed lights, or those of one entity, as commands leave them.
class LightRig {
 public:
  /// `ground` is what fixed lights stand on, and is null for an entity's. Unless it only switches or dims,
  /// this may read from disk. Changes nothing if it throws InputError.
  void apply(const command::Light& change, const terrain::Ground* ground);

  /// In order of creation. The same object until something changes; null while there are none.
  [[nodiscard]] std::shared_ptr<const LightGroups> groups();

  /// All that has been said of each group.
  using Words = std::vector<std::shared_ptr<const command::Light>>;
  [[nodiscard]] const Words& words() const { return words_; }
  /// Null if no group has that name.
  [[nodiscard]] const command::Light* named(const std::string& name) const;
  /// The rig of those words. It shares with this one the groups whose words are the same, but for switching.
  [[nodiscard]] LightRig remade(const Words& words, const terrain::Ground* ground) const;

 private:
  LightGroups groups_;
  Words words_;
  std::unordered_map<std::string, size_t> slot_of_name_;
  std::shared_ptr<const LightGroups> published_;
};

}  // namespace earthrise::world
