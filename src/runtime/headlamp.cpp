#include "runtime/headlamp.h"

namespace earthrise::runtime {

std::shared_ptr<const world::Snapshot> with_headlamp(const world::Snapshot& world, const Pose& eye) {
  constexpr float candela = 2000;
  // On level ground some 5 m ahead.
  constexpr float lux_in_view = 12;
  // It is so near the eye that its shadows would lie behind what casts them.
  const model::Light lamp{.kind = model::LightKind::spot,
                          .position = eye.to_parent({0, 0, -0.1}),
                          .direction = eye.parent_from_body * ned_from_body({0, -5}) * glm::dvec3(1, 0, 0),
                          .intensity = candela,
                          .range = 150,
                          .cone = 40,
                          .softness = 1};
  world::LightGroups groups = world.lights ? *world.lights : world::LightGroups();
  groups.push_back({.members = std::make_shared<const world::LightSet>(world::LightSet{.lights = {lamp}}),
                    .worn_lux = lux_in_view});
  auto lit = std::make_shared<world::Snapshot>(world);
  lit->lights = std::make_shared<const world::LightGroups>(std::move(groups));
  return lit;
}

}  // namespace earthrise::runtime
