// The lives of a host's entities.
#include "link/cigi/entities.h"

#include <fmt/core.h>

#include <algorithm>

#include "link/cigi/restore.h"

namespace earthrise::link::cigi {
namespace {

constexpr int active_state = 1;
constexpr int destroyed_state = 2;

/// A plain type is -1, and then its number.
DisType type_of(const EntityControl& control) {
  if (!control.extended_type) return {-1, control.entity_type};
  return {control.kind,        control.domain,   control.entity_type, control.category,
          control.subcategory, control.specific, control.extra};
}

void warn_of_guess(const EntityControl& control, const std::string& model, Desk& desk) {
  const std::string type =
      control.extended_type ? to_string(type_of(control)) : std::to_string(control.entity_type);
  desk.warn_once("type " + type, fmt::format("has an entity of type {0}, which is drawn as the built-in {1}. "
                                             "Add <type {2}=\"{0}\"> to the scene.",
                                             type, model, control.extended_type ? "dis" : "cigi"));
}

}  // namespace

Entities::Entities(const command::Connect& connect, const command::Settings& settings, Farewell farewell)
    : first_index_(connect.index()),
      datum_(connect.datum()),
      types_(settings),
      farewell_(std::move(farewell)) {}

void Entities::take(const EntityControl& control, Desk& desk) {
  const int id = control.entity_id;
  if (control.entity_state > destroyed_state) return;
  Known* entity = known(id, desk);
  if (control.entity_state == destroyed_state) return destroy(id, desk);
  if (entity != nullptr && entity->type != type_of(control) && !entity->original) {
    destroy(id, desk);
    entity = nullptr;
  }
  if (entity == nullptr) entity = admit(control, desk);
  if (entity == nullptr) return;
  if (std::exchange(entity->type, type_of(control)) != entity->type) entity->words = words_for(control).type;
  entity->collides = control.collision_enable;
  set_hidden(id, control.entity_state != active_state || control.alpha == 0, desk);
  if (is_version_3())
    take(EntityPosition{control.attach_state, control.clamp, id, control.parent_id, control.angles,
                        control.at},
         desk);
}

void Entities::reset(Desk& desk) {
  while (!known_.empty()) destroy(known_.begin()->first, desk);
  for (const auto& [id, original] : std::exchange(put_away_, {})) {
    const world::Entity* entity = desk.world().with_index(first_index_ + id);
    if (entity == nullptr || entity->label != original->label) continue;
    // Its parent may have been riding on it when it was put away.
    if (original->mount && !entity->mount) restore(*original, desk);
    set_hidden(id, original->hidden, desk);
  }
}

const world::Entity* Entities::require(int id, Desk& desk) {
  if (known(id, desk) != nullptr) return find(id, desk);
  if (put_away_.contains(id)) return nullptr;
  if (id == 0 || desk.world().has_index(first_index_ + id))
    return admit({.entity_id = id}, desk) != nullptr ? find(id, desk) : nullptr;
  desk.fault(
      Fault::unknown_index,
      fmt::format("refers to entity {}, which does not exist. Have the host send its Entity Control first.",
                  id));
  return nullptr;
}

const world::Entity* Entities::find(int id, const Desk& desk) const {
  const auto found = known_.find(id);
  const world::Entity* entity = desk.world().with_index(first_index_ + id);
  return found != known_.end() && entity != nullptr && entity->label == found->second.label ? entity
                                                                                            : nullptr;
}

std::string Entities::name_of(int id, const Desk& desk) const {
  const world::Entity* entity = desk.world().with_index(first_index_ + id);
  return entity != nullptr ? entity->name : fmt::format("cigi-{}", first_index_ + id);
}

bool Entities::collides(int id) const { return known_.contains(id) && known_.at(id).collides; }

template <class Matches>
const command::Binding* Entities::binding(int id, Matches matches) const {
  if (!known_.contains(id)) return nullptr;
  const auto& all = known_.at(id).words->bind();
  const auto found = std::find_if(all.rbegin(), all.rend(), matches);
  return found != all.rend() ? &*found : nullptr;
}

const command::Binding* Entities::part_binding(int id, int number) const {
  return binding(id, [&](const command::Binding& each) { return each.has_part() && each.part() == number; });
}

const command::Binding* Entities::component_binding(int id, int number) const {
  return binding(
      id, [&](const command::Binding& each) { return each.has_component() && each.component() == number; });
}

const command::Binding* Entities::animation_binding(int id, int number) const {
  return binding(
      id, [&](const command::Binding& each) { return each.has_animation() && each.animation() == number; });
}

/// Forgets one that somebody else has removed.
Entities::Known* Entities::known(int id, Desk& desk) {
  if (find(id, desk) != nullptr) return &known_.at(id);
  destroy(id, desk);
  return nullptr;
}

EntityTypes::Found Entities::words_for(const EntityControl& control) const {
  return control.extended_type ? types_.of_dis(type_of(control)) : types_.of_cigi(control.entity_type);
}

/// Takes over the scene's aircraft of its index, or else creates one.
Entities::Known* Entities::admit(const EntityControl& control, Desk& desk) {
  if (known_.size() >= most_host_entities) {
    desk.fault(Fault::refused,
               fmt::format("creates more than {} entities, which is the limit. Have the host destroy some.",
                           most_host_entities),
               "entities");
    return nullptr;
  }
  const int id = control.entity_id;
  const auto [words, is_guess] = words_for(control);
  Known entity{.type = type_of(control), .words = words};
  if (const world::Entity* theirs = desk.world().with_index(first_index_ + id)) {
    const auto away = put_away_.extract(id);
    const bool is_back = away && away.mapped()->label == theirs->label;
    entity.original = is_back ? away.mapped() : std::make_shared<const world::Entity>(*theirs);
  } else {
    command::Command command;
    command::Entity& change = *command.mutable_entity();
    if (control.entity_type == 0 && !control.extended_type && !words->has_cigi()) {
      change.set_model("none");
    } else {
      change = words->entity();
      if (is_guess) warn_of_guess(control, change.model(), desk);
    }
    change.set_name(name_of(id, desk));
    change.set_index(first_index_ + id);
    change.set_main(id == 0 && desk.world().state().main_entity() == nullptr);
    if (!desk.apply(command)) return nullptr;
  }
  entity.label = desk.world().with_index(first_index_ + id)->label;
  return &(known_[id] = std::move(entity));
}

/// With its children. The scene's aircraft among them let go first, since a removal would take them along.
void Entities::destroy(int id, Desk& desk) {
  if (!known_.contains(id)) return;
  std::vector<int> doomed{id};
  for (size_t i = 0; i < doomed.size(); ++i) {
    const Known& each = known_.at(doomed[i]);
    farewell_(doomed[i], desk);
    if (const world::Entity* entity = find(doomed[i], desk);
        entity != nullptr && each.original && each.parent) {
      command::Command command;
      command.mutable_entity()->set_name(entity->name);
      command.mutable_entity()->set_parent("");
      desk.apply(command);
    }
    doomed.insert(doomed.end(), each.children.begin(), each.children.end());
  }
  set_parent(id, {});
  for (const int each : doomed) {
    const world::Entity* entity = find(each, desk);
    if (const auto& original = known_.at(each).original; entity != nullptr && original) {
      restore(*original, desk);
      set_hidden(each, true, desk);
      put_away_[each] = original;
    } else if (entity != nullptr) {
      command::Command command;
      command.mutable_entity()->set_name(entity->name);
      command.mutable_entity()->set_remove(true);
      desk.apply(command);
    }
    known_.erase(each);
    poses_.erase(each);
    rates_.erase(each);
  }
}

void Entities::set_parent(int id, std::optional<int> parent) {
  if (const std::optional<int> before = std::exchange(known_.at(id).parent, parent))
    known_.at(*before).children.erase(id);
  if (parent) known_.at(*parent).children.insert(id);
}

void Entities::set_hidden(int id, bool hidden, Desk& desk) const {
  const world::Entity* entity = desk.world().with_index(first_index_ + id);
  if (entity == nullptr || entity->hidden == hidden) return;
  command::Command command;
  command.mutable_entity()->set_name(entity->name);
  command.mutable_entity()->set_hidden(hidden);
  desk.apply(command);
}

}  // namespace earthrise::link::cigi
