#include "world/spacecraft.h"

#include <fmt/core.h>

#include <algorithm>

#include "command/schema.pb.h"

namespace earthrise::world {

std::vector<sky::Kernel> kernels_of(std::span<const command::Command> commands) {
  std::vector<sky::Kernel> kernels;
  for (const command::Command& command : commands) {
    for (const command::Kernel& kernel : command.spice().kernel())
      kernels.push_back({kernel.src(), kernel.named_at()});
  }
  return kernels;
}

tl::expected<void, std::string> place_spacecraft(Entity& entity, const Snapshot& world, Utc utc) {
  const auto flight = world.ephemeris->flight_of(entity.spice, world.ground->planet().body().kind, utc);
  entity.placed = flight.has_value();
  if (!flight) return tl::unexpected(flight.error());
  entity.pose = {flight->pose.position,
                 flight->pose.parent_from_body * ned_from_body(entity.attitude_in_flight)};
  entity.velocity = flight->velocity;
  return {};
}

std::shared_ptr<const Snapshot> with_spacecraft_at(std::shared_ptr<const Snapshot> world, RunTime time,
                                                   Log& log) {
  const std::optional<Utc> utc = world->utc_at(time);
  const auto is_spacecraft = [](const Entity& entity) { return !entity.spice.empty(); };
  if (!utc || std::ranges::none_of(world->entities, is_spacecraft)) return world;
  auto moved = std::make_shared<Snapshot>(*world);
  for (Entity& entity : moved->entities) {
    if (!is_spacecraft(entity)) continue;
    if (const auto placed = place_spacecraft(entity, *world, *utc); !placed) {
      log.warn_once("spacecraft " + entity.spice,
                    fmt::format("{} Meanwhile \"{}\" is not drawn.", placed.error(), entity.name));
    }
  }
  return moved;
}

}  // namespace earthrise::world
