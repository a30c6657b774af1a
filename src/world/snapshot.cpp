#include "world/snapshot.h"

#include <algorithm>

namespace earthrise::world {

std::optional<Utc> Calendar::utc_at(RunTime time) const {
  if (!utc) return {};
  return Utc{utc->seconds + rate * to_seconds(time - since)};
}

const Entity* Snapshot::main_entity() const {
  const auto found = std::ranges::find_if(entities, &Entity::main);
  return found == entities.end() ? nullptr : &*found;
}

}  // namespace earthrise::world
