#include "things.h"

#include <glm/gtc/type_ptr.hpp>

#include "command/fields.h"
#include "core/error.h"
#include "core/text.h"
#include "query/answers.h"
#include "world/local_frame.h"

namespace earthrise::python {
namespace {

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
    const er_ray& ray = rays[i];
    const query::Contact contact = query::contact_along(scene, *frame,
                                                        {.from = glm::make_vec3(ray.from),
                                                         .to = glm::make_vec3(ray.to),
                                                         .radius = ray.radius,
                                                         .mask = static_cast<uint32_t>(ray.mask)});
    er_hit& answer = hits[i] = {.distance = contact.distance};
    if (!contact.is_hit) continue;
    answer.hit = 1;
    answer.id = contact.entity ? things.id_of(state.entities[*contact.entity]) : ER_GROUND;
    put(answer.point, contact.point);
    put(answer.normal, contact.normal);
    put(answer.velocity, contact.velocity);
  }
}

void heights(const query::Scene& scene, std::span<const double> lats, const double* lons, double* heights,
             const std::atomic<bool>& stop) {
  for (size_t i = 0; i < lats.size() && !stop; ++i) heights[i] = query::height_at(scene, {lats[i], lons[i]});
}

void sights(const query::Scene& scene, std::span<const double> lines, double* ranges,
            const std::atomic<bool>& stop) {
  for (size_t i = 0; i < lines.size() / 6 && !stop; ++i)
    ranges[i] = query::range_along(scene, lines.subspan(6 * i).first<6>());
}

}  // namespace earthrise::python
