#include "link/native/troupe.h"

#include "command/lists.h"
#include "command/names.h"
#include "command/poses.h"
#include "core/error.h"
#include "core/text.h"
#include "world/fittings.h"

namespace earthrise::link::native {
namespace {

void fill_places(command::PoseBatch& batch, std::span<const int> indices, std::span<const double> numbers,
                 double time) {
  if (numbers.size() != 6 * indices.size()) throw InputError("a place needs 6 numbers.");
  for (size_t row = 0; row < indices.size(); ++row) {
    const std::span<const double> n = numbers.subspan(6 * row);
    const command::HostPose pose{indices[row], time, n[0], n[1], n[2], n[3], n[4], n[5]};
    if (!command::is_valid(pose))
      throw InputError(
          "{},{},{} is no place. Latitude comes first and is within -90..90, then longitude, then metres.",
          n[0], n[1], n[2]);
    command::append(batch, pose);
  }
}

}  // namespace

void Troupe::apply(const wire::Words& words, command::Command command, world::World& world, RunTime now) {
  if (command.has_entity()) return apply_to_entity(words, command, world, now);
  const bool is_its_own = command.has_camera() || !world::holds(world.state(), command);
  world.apply(command, now);
  const std::optional<command::Command> removal = is_its_own ? command::removal_of(command) : std::nullopt;
  if (removal) removals_[{command.kind_case(), command::name_in(command)}] = *removal;
}

void Troupe::apply_to_entity(const wire::Words& words, command::Command& command, world::World& world,
                             RunTime now) {
  const uint32_t id = words.id();
  if (words.remove() && !members_.contains(id)) return;
  const bool is_new = words.has_add() && !members_.contains(id);
  std::string name = is_new ? std::string(trim(ensure_utf8(words.add()))) : member(id).name;
  if (name.empty()) {
    name = fmt::format("thing-{}", id);
    while (world.named(name) != nullptr) name += '\'';
  }
  const bool exists = world.named(name) != nullptr;
  if (!exists && !words.has_add() && !words.remove())
    throw InputError("\"{}\" has been removed, with its parent or by somebody else.", name);
  command::Entity& entity = *command.mutable_entity();
  entity.set_name(name);
  if (words.remove()) entity.set_remove(true);
  world.apply(command, now);

  if (entity.has_model()) newly_dressed_.insert(name);
  if (words.remove()) {
    members_.erase(id);
    id_of_name_.erase(name);
  } else if (is_new || !exists) {
    members_[id] = {name, -1, !exists};
    id_of_name_[name] = id;
  }
}

Troupe::Member& Troupe::member(uint32_t id) {
  const auto found = members_.find(id);
  if (found == members_.end())
    throw InputError("no thing has the id {}. It was never added, or that was refused.", id);
  return found->second;
}

int Troupe::index_of(uint32_t id, world::World& world, RunTime now) {
  Member& it = member(id);
  if (it.index >= 0) return it.index;
  const world::Entity* entity = world.named(it.name);
  if (entity == nullptr)
    throw InputError("\"{}\" has been removed, with its parent or by somebody else.", it.name);
  if (entity->index >= 0) return it.index = entity->index;
  while (world.has_index(next_index_)) ++next_index_;
  command::Command numbering;
  numbering.mutable_entity()->set_name(it.name);
  numbering.mutable_entity()->set_index(next_index_);
  world.apply(numbering, now);
  return it.index = next_index_++;
}

void Troupe::apply(const wire::Rows& rows, world::World& world, RunTime now, std::optional<double> clock) {
  const std::span<const double> numbers = command::span_of(rows.numbers());
  if (rows.id().empty()) return;
  const size_t width = numbers.size() / rows.id_size();
  if (!wire::Aspect_IsValid(rows.aspect()) || width * rows.id_size() != numbers.size())
    throw InputError("{} numbers do not suit {} things.", numbers.size(), rows.id_size());
  command::ThingBatch& batch = *batch_.mutable_things();
  batch.Clear();
  std::string refusal;
  for (int row = 0; row < rows.id_size(); ++row) {
    try {
      batch.add_index(index_of(rows.id(row), world, now));
      batch.mutable_numbers()->Add(numbers.begin() + row * width, numbers.begin() + (row + 1) * width);
    } catch (const InputError& error) {
      refusal = error.what();
    }
  }
  size_t unknown = 0;
  if (rows.aspect() == wire::ASPECT_PLACE) {
    if (!world.state().has_planet)
      throw InputError(
          "there is no planet to place things on. Begin with a terrain, or give poses in the local frame.");
    command::Command places;
    fill_places(*places.mutable_poses(), command::span_of(batch.index()), command::span_of(batch.numbers()),
                clock.value_or(to_seconds(now)));
    unknown = world.apply(places, now);
  } else {
    batch.set_aspect(static_cast<command::Aspect>(rows.aspect()));
    if (clock) batch.set_time(*clock);
    unknown = world.apply(batch_, now);
  }
  if (std::string of_world = world.take_refused_row(); !of_world.empty()) refusal = std::move(of_world);
  if (unknown > 0 && refusal.empty())
    refusal = "a thing that is moved has been removed, with its parent or by somebody else.";
  if (!refusal.empty()) throw InputError("{}", refusal);
}

void Troupe::require_sound_models(const world::World& world) {
  for (const std::string& name : std::exchange(newly_dressed_, {})) {
    const world::Entity* entity = world.named(name);
    const std::string problem = entity != nullptr ? world.model_problem(*entity) : "";
    if (!problem.empty()) throw InputError("\"{}\": {}", name, problem);
  }
}

std::optional<uint32_t> Troupe::id_of(const world::Entity& entity) const {
  const auto found = id_of_name_.find(entity.name);
  return found != id_of_name_.end() ? std::optional(found->second) : std::nullopt;
}

std::string Troupe::name_of(uint32_t id) const { return members_.contains(id) ? members_.at(id).name : ""; }

std::vector<command::Command> Troupe::undoing() const {
  std::vector<command::Command> commands;
  for (const auto& [id, it] : members_) {
    if (!it.is_own) continue;
    command::Entity& entity = *commands.emplace_back().mutable_entity();
    entity.set_name(it.name);
    entity.set_remove(true);
  }
  for (const auto& [key, removal] : removals_) commands.push_back(removal);
  return commands;
}

}  // namespace earthrise::link::native
