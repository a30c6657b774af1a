#include "render/bounced/lit_models.h"

#include <sys/resource.h>
#include <unistd.h>

#include <bit>

#include "world/articulation.h"

namespace earthrise::render {
namespace {
namespace relighting {

using Members = std::vector<const world::Entity*>;

/// Pixels across an entity, over which its hollows fade in; and from which it is drawn baked.
constexpr double least_hollow = 64;
constexpr double whole_hollow = 128;
constexpr double least_baked = 3;
/// Metres. The cells of a larger model, such as an airport, would be far wider than its hollows.
constexpr double widest_hollow_radius = 150;
constexpr size_t most_baked_lamps = 64;

double pixels_across(const world::Entity& entity, const optics::View& view) {
  return 2 * entity.radius /
         (std::max(glm::distance(entity.pose.position, view.eye.position), 1e-3) * optics::pixel_angle(view));
}

/// The threads that it starts yield too.
void yield_to_frames() {
  constexpr int niceness = 5;
  setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + niceness);
}

/// Those whose spheres touch, directly or through others. Each is in the world's order.
std::vector<Members> sets_of(Members left) {
  std::vector<Members> sets;
  while (!left.empty()) {
    Members& set = sets.emplace_back(1, left.back());
    left.pop_back();
    for (size_t i = 0; i < set.size(); ++i) {
      const world::Entity& one = *set[i];
      const auto touching = std::ranges::partition(left, [&](const world::Entity* other) {
        return !(glm::distance(one.pose.position, other->pose.position) < one.radius + other->radius);
      });
      set.insert(set.end(), touching.begin(), touching.end());
      left.erase(touching.begin(), touching.end());
    }
    std::ranges::sort(set, {}, &world::Entity::id);
  }
  return sets;
}

/// The standing ones that reach a member, or the strongest of them; in the first member's frame.
std::vector<bounce::Lamp> lamps_on(std::span<const world::Entity* const> members, const LitLights& lit) {
  const Pose& origin = members.front()->pose;
  const glm::dquat set_from_planet = glm::conjugate(origin.parent_from_body);
  std::multimap<float, bounce::Lamp, std::greater<>> strongest_first;
  for (const auto& [index, position] : lit.standing) {
    bounce::Lamp lamp = lamp_from(lit, index, 0.5F);
    double gap = HUGE_VAL;
    for (const world::Entity* member : members)
      gap = std::min(gap, std::max(glm::distance(position, member->pose.position) - member->radius, 0.0));
    if (gap * gap * lamp.inverse_range_squared >= 1) continue;
    lamp.position = rounded_to(set_from_planet * (position - origin.position), 0x1p-10);
    lamp.axis =
        lamp.outer_chord < 4 ? rounded_to(set_from_planet * glm::dvec3(lamp.axis), 0x1p-10) : glm::dvec3(0);
    strongest_first.emplace(luminance(lamp.candela) / std::pow(1 + std::round(gap), 2), lamp);
  }
  std::vector<bounce::Lamp> lamps;
  for (const auto& [strength, lamp] : strongest_first) {
    if (lamps.size() < most_baked_lamps) lamps.push_back(lamp);
  }
  return lamps;
}

/// In steps of about two degrees; 0 once it has long set.
glm::vec3 key_on(const world::Entity& first, const Outlook& outlook) {
  const glm::dvec3 key = key_from(outlook, first.pose.position);
  if (outlook.studio == nullptr) {
    const Body& body = outlook.world.ground->planet().body();
    if (sky::above_horizon(body, to_geodetic(body, first.pose.position), key) < glm::radians(-5.0))
      return glm::vec3(0);
  }
  return glm::normalize(rounded_to(glm::conjugate(first.pose.parent_from_body) * key, 0x1p-5));
}

}  // namespace relighting
}  // namespace

LitModels::LitModels(BounceWorkshop& workshop, const std::filesystem::path& cache)
    : cache_(cache, workshop.log),
      hollows_(*workshop.slow, workshop.log,
               [&workshop](const bounce::LitModel& model) {
                 if (workshop.live) relighting::yield_to_frames();
                 return bounce::with_hollows(*model, workshop.shells.device(), workshop.stop.get_token());
               }),
      bakes_(*workshop.slow, workshop.log, [this, &workshop](const Bakery& asked) {
        if (workshop.live) relighting::yield_to_frames();
        const std::vector<bounce::LitModel> lit =
            bake(asked.question, workshop.shells.device(), cache_, workshop.stop.get_token());
        Baked baked;
        for (size_t i = 0; i < lit.size(); ++i)
          baked[asked.labels[i]] = {asked.question.members[i].prop.model, lit[i]};
        return baked;
      }) {}

void LitModels::add_to(Outlook& outlook, const Company& company, const Store& store) {
  using namespace relighting;
  Members baked;
  for (const world::Entity* entity : company.entities) {
    if (entity->is_baked && is_prop(*entity)) {
      baked.push_back(entity);
      continue;
    }
    const double pixels = pixels_across(*entity, outlook.view);
    if (!(pixels > least_hollow) || entity->id == company.hidden || entity->model->is_generated ||
        entity->radius > widest_hollow_radius || !is_prop(*entity))
      continue;
    const bounce::LitModel* lit = hollows_.ask(std::bit_cast<uintptr_t>(entity->model.get()), entity->model);
    if (lit == nullptr || !*lit || !store(*lit)) continue;
    outlook.bounced[entity] = {
        .lit = lit->get(),
        .lit_share = static_cast<float>(glm::smoothstep(least_hollow, whole_hollow, pixels))};
  }
  const auto is_seen = [&](const world::Entity* member) {
    return pixels_across(*member, outlook.view) > least_baked;
  };
  for (const Members& members : sets_of(std::move(baked))) {
    if (std::ranges::any_of(members, is_seen)) add_baked(outlook, members, store);
  }
}

void LitModels::add_baked(Outlook& outlook, std::span<const world::Entity* const> members,
                          const Store& store) {
  const world::Entity& first = *members.front();
  Bakery asked{
      {.lamps = relighting::lamps_on(members, outlook.lights), .to_key = relighting::key_on(first, outlook)},
      {}};
  for (const world::Entity* member : members) {
    bounce::BakedProp& prop = asked.question.members.emplace_back(
        bounce::BakedProp{prop_of(*member, first.pose), {}, member->articulation.hidden});
    world::values_at(*member, outlook.now, prop.values);
    asked.labels.push_back(member->label);
  }
  const Baked* baked =
      bakes_.ask(uint64_t{first.label} << 1 | (outlook.daylight.sun_is_key ? 1 : 0), std::move(asked));
  for (const world::Entity* member : members) {
    for (const Baked* from : {baked, &std::as_const(drawn_before_)}) {
      if (from == nullptr || !from->contains(member->label)) continue;
      const Made& made = from->at(member->label);
      if (made.source != member->model || !store(made.lit)) continue;
      drawn_[member->label] = made;
      outlook.bounced[member] = {.lit = made.lit.get(), .is_baked = true, .lit_share = 1};
      break;
    }
  }
}

}  // namespace earthrise::render
