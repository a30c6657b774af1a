#include "things.h"

#include <glm/gtc/type_ptr.hpp>

#include "command/fields.h"
#include "core/error.h"
#include "core/text.h"
#include "query/answers.h"
#include "world/local_frame.h"

namespace earthrise::python {
namespace {

const terrain::Ground& ground_of(const query::Scene& scene) {
  if (!scene.world().has_planet)
    throw InputError("this world has no planet, and so no latitudes. Give it terrain, or cast rays.");
  return *scene.world().ground;
}

void put(double* to, const glm::dvec3& vector) { std::copy_n(glm::value_ptr(vector), 3, to); }

}  // namespace

int Things::id_for(const std::string& name) {
  std::ignore = stage_.world();
  const auto [entry, is_new] = ids_.try_emplace(name, next_id_);
  if (is_new) names_[next_id_++] = name;
  return entry->second;
}

const std::string& Things::name_of(int id) const { return entity_of(id).name; }

int Things::id_of(const world::Entity& entity) const {
  const auto found = ids_.find(entity.name);
  return found != ids_.end() ? found->second : ER_SCENERY;
}

const world::Entity& Things::entity_of(int id) const {
  const auto found = names_.find(id);
  if (found == names_.end()) throw InputError("no thing has the id {}. Add it first.", id);
  const world::Entity* entity = stage_.world().named(found->second);
  if (entity == nullptr) throw InputError("{} has been removed. Add it again.", quote(found->second));
  return *entity;
}

void Things::remove(int id) {
  const std::string name = name_of(id);
  command::Command command;
  command.mutable_entity()->set_name(name);
  command.mutable_entity()->set_remove(true);
  stage_.apply(command);
  ids_.erase(name);
  names_.erase(id);
}

int Things::index_of(int id) {
  if (const int index = entity_of(id).index; index >= 0) return index;
  // Far from the numbers that scenes give their hosts' aircraft.
  constexpr int first_index = 1 << 30;
  while (stage_.world().has_index(first_index + next_index_)) ++next_index_;
  command::Command command;
  command.mutable_entity()->set_name(name_of(id));
  command.mutable_entity()->set_index(first_index + next_index_);
  stage_.apply(command);
  return first_index + next_index_;
}

void Things::set(command::Aspect aspect, std::span<const int> ids, std::span<const double> numbers) {
  command::Command command;
  command::ThingBatch& batch = *command.mutable_things();
  batch.set_aspect(aspect);
  for (const int id : ids) batch.add_index(index_of(id));
  batch.mutable_numbers()->Add(numbers.begin(), numbers.end());
  stage_.apply(command);
}

void Things::place(int id, std::span<const double, 6> place) {
  command::Command command;
  command::Entity& entity = *command.mutable_entity();
  entity.set_name(name_of(id));
  entity.set_datum(command::ENTITY_DATUM_SEA_LEVEL);
  command::set_field(entity, "pos", place.first<3>());
  command::set_field(entity, "rot", place.last<3>());
  stage_.apply(command);
}

void cast(const query::Scene& scene, const Things& things, std::span<const er_ray> rays, er_hit* hits,
          const std::atomic<bool>& stop) {
  const world::Snapshot& state = scene.world();
  const auto frame =
      state.frame ? state.frame : world::frame_after(nullptr, {}, *state.ground, state.has_planet);
  for (size_t i = 0; i < rays.size() && !stop; ++i) {
    const glm::dvec3 from = glm::make_vec3(rays[i].from);
    const glm::dvec3 to = glm::make_vec3(rays[i].to);
    const std::optional<query::Hit> hit = scene.first_hit({.from = frame->pose.to_parent(from),
                                                           .to = frame->pose.to_parent(to),
                                                           .radius = rays[i].radius,
                                                           .mask = rays[i].mask != 0 ? rays[i].mask : ~0U});
    er_hit& answer = hits[i] = {.distance = hit ? hit->range : glm::distance(from, to)};
    if (!hit) continue;
    answer.hit = 1;
    answer.id = ER_GROUND;
    put(answer.point, frame->direction_of(hit->point - frame->pose.position));
    put(answer.normal, frame->direction_of(hit->normal));
    if (!hit->entity) continue;
    answer.id = things.id_of(state.entities[*hit->entity]);
    put(answer.velocity, frame->direction_of(query::velocity_of(*hit, state)));
  }
}

void heights(const query::Scene& scene, std::span<const double> lats, const double* lons, double* heights,
             const std::atomic<bool>& stop) {
  const terrain::Ground& ground = ground_of(scene);
  for (size_t i = 0; i < lats.size() && !stop; ++i) heights[i] = ground.at({lats[i], lons[i]}).height;
}

void sights(const query::Scene& scene, std::span<const double> lines, double* ranges,
            const std::atomic<bool>& stop) {
  std::ignore = ground_of(scene);
  const auto end = [&](size_t at) {
    return query::end_of_sight(scene, {lines[at], lines[at + 1]}, lines[at + 2]);
  };
  for (size_t i = 0; i < lines.size() / 6 && !stop; ++i) {
    const std::optional<query::Hit> hit = scene.first_hit({end(6 * i), end(6 * i + 3)});
    ranges[i] = hit ? hit->range : NAN;
  }
}

}  // namespace earthrise::python
