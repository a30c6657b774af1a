#include "world/views.h"

#include <algorithm>

#include "core/error.h"

namespace earthrise::world {
namespace {

Pose pose_of_view(const command::View& view) {
  return {{view.x(), view.y(), view.z()}, ned_from_body({view.yaw(), view.pitch(), view.roll()})};
}

bool has_place(const command::View& view) {
  return view.has_entity() || view.has_x() || view.has_y() || view.has_z() || view.has_yaw() ||
         view.has_pitch() || view.has_roll();
}

void check_view(const command::View& view) {
  constexpr double widest = 89.9;
  constexpr double narrowest = 0.001;
  const auto all_within = [](std::initializer_list<double> numbers, double limit) {
    return std::ranges::all_of(numbers, [&](double number) { return std::abs(number) <= limit; });
  };
  if (!all_within({view.x(), view.y(), view.z(), view.yaw(), view.pitch(), view.roll()}, 1e6))
    throw InputError("view {} has an impossible offset or angle. Keep them within 1e6.", view.number());
  if (!all_within({view.left(), view.right(), view.top(), view.bottom()}, widest) ||
      (view.has_left() && view.has_right() && view.right() - view.left() < narrowest) ||
      (view.has_top() && view.has_bottom() && view.top() - view.bottom() < narrowest)) {
    throw InputError(
        "the edges of view {} enclose nothing. Give left below right and bottom below top, within {} degrees "
        "of its axis.",
        view.number(), widest);
  }
}

}  // namespace

std::shared_ptr<const Views> views_after(const Views* before, const command::View& change, bool is_group) {
  auto after = std::make_shared<Views>(before != nullptr ? *before : Views());
  std::map<int, command::View>& all = is_group ? after->groups : after->views;
  command::View& view = all[change.number()];
  view.MergeFrom(change);
  if (change.remove()) {
    all.erase(change.number());
    return after;
  }
  check_view(view);
  if (all.size() > most_views)
    throw InputError("there are more than {} views or groups. Remove some.", most_views);
  return after;
}

PlacedView place_view(const Snapshot& world, int number) {
  if (!world.views || !world.views->views.contains(number)) return {};
  const command::View& view = world.views->views.at(number);
  PlacedView placed;
  if (view.has_left() && view.has_right() && view.has_top() && view.has_bottom()) {
    const auto edge = [](double degrees) { return std::tan(glm::radians(degrees)); };
    placed.frustum = {edge(view.left()), edge(view.right()), edge(view.bottom()), edge(view.top())};
  }
  const auto group = view.group() != 0 ? world.views->groups.find(view.group()) : world.views->groups.end();
  const bool is_grouped = group != world.views->groups.end();
  if (!is_grouped && !has_place(view)) return placed;
  const std::string& name = (is_grouped ? group->second : view).entity();
  const auto entity = std::ranges::find_if(
      world.entities, [&](const Entity& each) { return name.empty() ? each.main : each.name == name; });
  if (entity == world.entities.end() || !entity->placed) return placed;
  const Pose base = is_grouped ? pose_of_view(group->second) : Pose();
  const Pose own = pose_of_view(view);
  placed.seat = {entity->id, {base.to_parent(own.position), base.parent_from_body * own.parent_from_body}};
  return placed;
}

}  // namespace earthrise::world
