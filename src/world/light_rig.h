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

 private:
  LightGroups groups_;
  /// All that has been said of each group.
  std::vector<std::shared_ptr<const command::Light>> words_;
  std::unordered_map<std::string, size_t> slot_of_name_;
  std::shared_ptr<const LightGroups> published_;
};

}  // namespace earthrise::world
