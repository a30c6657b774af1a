#include "world/digest.h"

#include <bit>

#include "command/schema.pb.h"
#include "core/hash.h"
#include "world/fittings.h"
#include "world/signals.h"

namespace earthrise::world {
namespace {
namespace digesting {

constexpr double millimetres = 1e3;
constexpr double millionths = 1e6;

struct Sum : Digest {
  /// The offset keeps round numbers away from the steps.
  void add_number(double number, double steps = millionths) {
    add(std::bit_cast<uint64_t>(std::floor(number * steps + 0.381966)));
  }
  void add_vector(const glm::dvec3& vector, double steps = millionths) {
    for (int axis = 0; axis < 3; ++axis) add_number(vector[axis], steps);
  }
  void add_lights(const LightGroups* groups) {
    for (size_t n = 0; groups != nullptr && n < groups->size(); ++n) {
      const LightGroup& group = (*groups)[n];
      add(group.members->lights.size());
      add(group.members->points.size());
      add_number(group.level);
    }
  }
};

void add_effects(Sum& sum, const Effects& effects) {
  sum.add(effects.marks.size());
  for (const features::Emitter& emitter : effects.emitters) {
    const command::Emitter& words = *emitter.spells.back().words;
    sum.add_vector({words.rate(), words.lifetime(), emitter.spells.back().born});
  }
  sum.add_number(effects.downwash && effects.downwash->is_on ? effects.downwash->thrust : 0);
  sum.add_number(effects.wake && effects.wake->is_on ? effects.wake->hull.x : 0);
}

void add_entity(Sum& sum, const Entity& entity, RunTime time) {
  const auto& [navigation, beacon, strobe, landing] = entity.circuits;
  sum.add(entity.label);
  sum.add(entity.name);
  sum.add(entity.index);
  for (const bool flag : {entity.shown(), entity.main, navigation, beacon, strobe, landing})
    sum.add(flag ? 1 : 0);
  if (!entity.placed) return;
  sum.add_vector(entity.pose.position, millimetres);
  for (int n = 0; n < 4; ++n) sum.add_number(entity.pose.parent_from_body[n]);
  for (const std::optional<float>& channel : entity.articulation.channels)
    sum.add_number(channel.value_or(-9));
  sum.add_number(entity.articulation.rotor_seconds.at(time));
  sum.add_number(entity.coat.opacity);
  if (entity.thing) sum.add_vector(entity.thing->design.size);
  if (entity.trail) sum.add(entity.trail->points.size());
  if (entity.effects) add_effects(sum, *entity.effects);
  sum.add_lights(entity.lights.get());
}

}  // namespace digesting
}  // namespace

uint64_t digest_of(const Snapshot& world, RunTime time) {
  const Environment& around = world.environment;
  digesting::Sum sum;
  sum.add(time.count());
  sum.add(world.terrain);
  sum.add(around.weather ? around.weather->SerializeAsString() : "");
  sum.add_vector({around.drift_at(0, time), 0}, digesting::millimetres);
  sum.add_number(around.exposure.ev.value_or(-99));
  sum.add_number(around.exposure.compensation);
  sum.add_lights(world.lights.get());
  for (const auto& overlay : fittings_of(world).overlays) sum.add(overlay->SerializeAsString());
  for (const auto& texture : fittings_of(world).textures) sum.add(texture->name());
  for (size_t n = 0; world.signals && n < world.signals->all.size(); ++n)
    sum.add_number(world.signals->all[n]->value);
  for (const Entity& entity : world.entities) {
    if (!entity.is_removed) digesting::add_entity(sum, entity, time);
  }
  return sum.value();
}

}  // namespace earthrise::world
