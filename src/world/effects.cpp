#include "world/effects.h"

#include <algorithm>

#include "command/schema.pb.h"
#include "core/error.h"
#include "world/snapshot.h"

namespace earthrise::world {
namespace {

void take_downwash(Downwash& downwash, const command::Downwash& change) {
  if (change.has_on()) downwash.is_on = change.on();
  if (change.has_diameter()) downwash.diameter = change.diameter();
  if (change.has_thrust()) downwash.thrust = change.thrust();
  if (change.has_offset()) downwash.offset = {change.offset().x(), change.offset().y(), change.offset().z()};
  if (change.has_surface()) downwash.surface = static_cast<terrain::GroundKind>(change.surface());
}

void take_wake(Wake& wake, const command::Wake& change) {
  if (change.has_on()) wake.is_on = change.on();
  if (change.has_length()) wake.hull = {change.length(), change.length() / 5.5};
  if (change.has_beam()) wake.hull.y = change.beam();
}

void take_emitter(std::vector<features::Emitter>& emitters, const command::Emitter& change, RunTime now) {
  constexpr size_t most_emitters = 64;
  const auto known = std::ranges::find_if(
      emitters, [&](const features::Emitter& it) { return it.said->name() == change.name(); });
  if (known != emitters.end()) {
    *known = features::emitter_after(&*known, change, to_seconds(now));
    return;
  }
  if (emitters.size() == most_emitters)
    throw InputError("it has {} emitters already, which is the limit.", most_emitters);
  emitters.push_back(features::emitter_after(nullptr, change, to_seconds(now)));
}

}  // namespace

double Effects::memory() const {
  double longest = wake ? Wake::lifetime : 0;
  for (const features::Emitter& emitter : emitters) longest = std::max(longest, emitter.lifetime());
  return longest;
}

std::shared_ptr<const Effects> effects_after(std::shared_ptr<const Effects> before,
                                             const command::Entity& change, RunTime now) {
  const bool has_wake = change.has_wake() || change.model() == "ship";
  if (change.emitter_size() == 0 && !change.has_downwash() && !has_wake) return before;

  auto effects = std::make_shared<Effects>(before ? *before : Effects());
  int nameless = 0;
  for (command::Emitter emitter : change.emitter()) {
    if (!emitter.has_name()) emitter.set_name(fmt::format("#{}", ++nameless));
    take_emitter(effects->emitters, emitter, now);
  }
  if (change.has_downwash())
    take_downwash(effects->downwash ? *effects->downwash : effects->downwash.emplace(), change.downwash());
  if (has_wake) take_wake(effects->wake ? *effects->wake : effects->wake.emplace(), change.wake());
  return effects;
}

std::vector<features::Mark> way_of(const Entity& entity, const Snapshot& world, RunTime now) {
  // Seconds. After a longer silence it is taken to have stood still.
  constexpr double longest_move = 2;
  const Effects& effects = *entity.effects;
  const Body& body = world.ground->planet().body();
  const double time = to_seconds(now);
  const auto mark = [&](double at, const Pose& pose) {
    return features::Mark{at, pose, world.environment.drift_at(0, from_seconds(at))};
  };

  std::vector<features::Mark> way = effects.marks;
  std::erase_if(way, [&](const features::Mark& it) { return it.time >= time; });
  if (!way.empty() && effects.course) {
    const double stride = effects.stride();
    const auto first =
        static_cast<int64_t>(std::max(way.back().time, time - effects.memory() - stride) / stride) + 1;
    for (int64_t n = first; static_cast<double>(n + 1) * stride < time; ++n) {
      const double at = static_cast<double>(n) * stride;
      way.push_back(mark(at, reckoned_at(*effects.course, from_seconds(at), &body).pose));
    }
  } else if (!way.empty() && !entity.mount && time - way.back().time > longest_move + effects.stride()) {
    way.push_back(mark(time - 0.1, way.back().pose));
  }
  if (way.empty())
    way.push_back(mark(time - 1, {entity.pose.position - entity.velocity, entity.pose.parent_from_body}));
  way.push_back(mark(time, entity.pose));

  if (entity.clamp != Clamp::none) {
    const double height = to_geodetic(body, entity.pose.position).height;
    for (features::Mark& it : way)
      it.pose.position = to_planet(body, {to_geodetic(body, it.pose.position).where, height});
  }
  return way;
}

std::shared_ptr<const Effects> with_marks_until(const Entity& entity, const Snapshot& world, RunTime now) {
  auto effects = std::make_shared<Effects>(*entity.effects);
  std::vector<features::Mark>& marks = effects->marks = way_of(entity, world, now);
  // What `way_of` makes up for the time before the first is not kept.
  if (entity.effects->marks.empty() || entity.effects->marks.front().time >= to_seconds(now))
    marks.erase(marks.begin());
  const auto needed =
      std::ranges::upper_bound(marks, to_seconds(now) - effects->memory(), {}, &features::Mark::time);
  marks.erase(marks.begin(), std::max(needed, marks.begin() + 1) - 1);
  effects->course = !entity.mount && entity.course && entity.course->rates.moves() ? entity.course : nullptr;
  return effects;
}

}  // namespace earthrise::world
