#include "runtime/editing/path_designer.h"

#include "command/fields.h"
#include "command/path_file.h"
#include "core/error.h"
#include "core/files.h"
#include "world/cameras.h"
#include "world/routes.h"

namespace earthrise::runtime {
namespace {
namespace designing {

/// Of the path, and of its preview's camera, texture and overlay; and of the path that holds only the marked
/// point.
constexpr const char* name = "design";
constexpr const char* still_name = "design-point";

world::Route route_of(const command::Path& path, const world::Snapshot& world) {
  return route_after(nullptr, path, world, [&]() -> const world::LocalFrame& {
    if (world.has_planet)
      throw InputError(
          "this path is in a local frame, and on a planet the designer works in latitude and longitude.");
    return *world.frame;
  });
}

/// As the curve has it, if the point gives no attitude.
Pose pose_of_point(const world::Route& route, size_t point) {
  const ControlPoint& it = route.plan.points[point];
  return {it.position,
          it.turn.value_or(route.spline->at(route.spline->time_of(point)).pose.parent_from_body)};
}

template <class Words>
Words& add_named(Words* words, const char* own_name, bool is_removed) {
  words->set_name(own_name);
  if (is_removed) words->set_remove(true);
  return *words;
}

}  // namespace designing
}  // namespace

PathDesigner::PathDesigner(std::filesystem::path file, Log& log) : file_(std::move(file)), log_(log) {
  if (std::error_code ignored; exists(file_, ignored)) path_ = command::read_path_file(file_);
  if (!file_.empty()) require_writable(file_);
  saved_ = command::path_file_text(path_);
}

PathDesigner::~PathDesigner() {
  try {
    if (!path_.point().empty() && command::path_file_text(path_) != saved_) save_as(unused_name(".path"));
  } catch (const InputError& error) {
    log_.warn(fmt::format("{} The path is:\n{}", error.what(), command::path_file_text(path_)));
  }
}

void PathDesigner::save_as(const std::filesystem::path& file) {
  if (path_.point().empty())
    throw InputError("the path has no points yet. Click on the ground, or add the view.");
  write_file(file, command::path_file_text(path_));
  saved_ = command::path_file_text(path_);
  log_.say("earthrise: wrote " + file.string());
}

std::vector<glm::dvec3> PathDesigner::positions(const Sight& sight) const {
  std::vector<glm::dvec3> positions;
  if (const world::Route* route = route_named(*sight.world, designing::name))
    std::ranges::transform(route->plan.points, std::back_inserter(positions), &ControlPoint::position);
  positions.resize(std::min<size_t>(positions.size(), path_.point_size()));
  return positions;
}

std::optional<size_t> PathDesigner::point_at(const Sight& sight, glm::dvec2 pixel) const {
  return sight.nearest_to(pixel, positions(sight));
}

void PathDesigner::adopt(const Sight& sight, command::Path path, size_t marked) {
  if (!path.point().empty()) std::ignore = designing::route_of(path, *sight.world);
  if (!std::exchange(is_in_gesture_, true)) done_.push_back({path_, marked_});
  undone_.clear();
  path_ = std::move(path);
  mark(marked);
}

void PathDesigner::insert(const Sight& sight, command::PathPoint point) {
  const int place = path_.point().empty() ? 0 : static_cast<int>(marked_) + 1;
  const double before = place > 0 ? path_.point(place - 1).speed() : 0;
  point.set_speed(before > 0 ? before : (sight.world->has_planet ? 60 : 1));
  command::Path path = path_;
  *path.add_point() = std::move(point);
  std::rotate(path.mutable_point()->begin() + place, path.mutable_point()->end() - 1,
              path.mutable_point()->end());
  end_gesture();
  adopt(sight, std::move(path), place);
  end_gesture();
}

void PathDesigner::insert_over(const Sight& sight, const glm::dvec3& ground) {
  command::PathPoint point;
  put_place(point, *sight.world,
            ground + up_in(*sight.world, ground) * (0.04 * glm::distance(ground, sight.view.eye.position)));
  insert(sight, point);
}

void PathDesigner::drag(const Sight& sight, glm::dvec2 from, glm::dvec2 to, bool is_upright) {
  if (from == to || path_.point().empty()) return;
  const glm::dvec3 position = designing::route_of(path_, *sight.world).plan.points[marked_].position;
  const glm::dvec3 up = up_in(*sight.world, position);
  const glm::dvec3 offset = position - sight.view.eye.position;
  // A level plane that is seen edge on would fling the point away.
  const bool has_level = !is_upright && std::abs(glm::dot(glm::normalize(offset), up)) > 0.05;
  const glm::dvec3 normal = has_level ? up : offset;
  const auto on_plane = [&](glm::dvec2 pixel) {
    const glm::dvec3 ray = sight.ray_through(pixel);
    const double range = glm::dot(offset, normal) / glm::dot(ray, normal);
    return ray * (range > 0 ? std::min(range, 4 * glm::length(offset)) : 4 * glm::length(offset));
  };
  const glm::dvec3 way = on_plane(to) - on_plane(from);
  const double height = height_of_place(*sight.world, position) + (is_upright ? glm::dot(way, up) : 0);
  const glm::dvec3 moved = is_upright ? position : position + way;
  command::Path path = path_;
  put_place(*path.mutable_point(static_cast<int>(marked_)), *sight.world,
            moved + up * (height - height_of_place(*sight.world, moved)));
  adopt(sight, std::move(path), marked_);
}

void PathDesigner::change_marked(const Sight& sight, const ui::Handle& handle) {
  const world::Snapshot& world = *sight.world;
  const glm::dvec3 position = designing::route_of(path_, world).plan.points[marked_].position;
  command::Path path = path_;
  command::PathPoint& point = *path.mutable_point(static_cast<int>(marked_));
  put_place(point, world,
            position + up_in(world, position) * (handle.height - height_of_place(world, position)));
  handle.faces_ahead.value_or(false) ? point.clear_rot() : put_attitude(point, handle.attitude);
  point.set_speed(std::round(1000 * handle.speed.value_or(point.speed())) / 1000);
  adopt(sight, std::move(path), marked_);
}

void PathDesigner::step(std::vector<Draft>& from, std::vector<Draft>& to) {
  if (from.empty()) return;
  to.push_back({std::exchange(path_, from.back().path), marked_});
  mark(from.back().marked);
  from.pop_back();
}

void PathDesigner::obey(const Sight& sight, const ui::EditChange& change) {
  using Action = ui::EditChange::Action;
  command::Path path = path_;
  if (change.curve) path.set_type(static_cast<command::Path::Type>(*change.curve));
  if (change.is_closed) path.set_closed(*change.is_closed);
  if (change.curve || change.is_closed) adopt(sight, path, marked_);
  if (change.plays) plays_ = *change.plays, is_sent_ = false;
  if (change.action == Action::undo) step(done_, undone_);
  if (change.action == Action::redo) step(undone_, done_);
  if (change.action == Action::save)
    save_as(file_.empty() && !path_.point().empty() ? file_ = unused_name(".path") : file_);
  if (change.action == Action::insert) {
    command::PathPoint point;
    put_place(point, *sight.world, sight.view.eye.position);
    put_attitude(point, attitude_in(*sight.world, sight.view.eye));
    insert(sight, point);
  }
  if (path_.point().empty()) return;
  if (change.handle) change_marked(sight, *change.handle);
  if (change.action == Action::previous || change.action == Action::next)
    mark((marked_ + (change.action == Action::next ? 1 : path_.point_size() - 1)) % path_.point_size());
  if (change.action != Action::remove) return;
  path.mutable_point()->DeleteSubrange(static_cast<int>(marked_), 1);
  adopt(sight, std::move(path), std::max<size_t>(marked_, 1) - 1);
}

void PathDesigner::describe(const Sight& sight, ui::EditState& state) const {
  state.path = {path_.type(), path_.closed(), plays_, !done_.empty(), !undone_.empty()};
  state.is_unsaved = command::path_file_text(path_) != saved_;
  const world::Route* route = route_named(*sight.world, designing::name);
  if (route == nullptr || marked_ >= positions(sight).size()) return;
  const Pose pose = designing::pose_of_point(*route, marked_);
  const command::PathPoint& point = path_.point(static_cast<int>(marked_));
  const command::Rotation& rot = point.rot();
  state.handle = {
      fmt::format("Point {} of {}, at {:.1f} of {:.1f} s", marked_ + 1, path_.point_size(),
                  route->spline->time_of(marked_), route->spline->duration()),
      height_of_place(*sight.world, pose.position),
      point.has_rot() ? Attitude{rot.heading(), rot.pitch(), rot.roll()} : attitude_in(*sight.world, pose),
      point.speed(), !point.has_rot()};
}

void PathDesigner::send(const Sight& sight, bool is_shown, world::Deeds& deeds) {
  using designing::add_named;
  using designing::name;
  is_shown = is_shown && !path_.point().empty();
  const bool was_shown = std::exchange(was_shown_, is_shown);
  if (was_shown == is_shown && (is_sent_ || !is_shown)) return;
  is_sent_ = true;
  const auto add = [&] { return &deeds.commands.emplace_back(); };
  if (!is_shown) {
    for (const char* path : {name, designing::still_name}) add_named(add()->mutable_path(), path, true);
    add_named(add()->mutable_camera(), name, true);
    add_named(add()->mutable_texture(), name, true);
    add_named(add()->mutable_overlay(), name, true);
    return;
  }
  const Pose marked = designing::pose_of_point(designing::route_of(path_, *sight.world), marked_);
  command::Path& whole = add_named(&(*add()->mutable_path() = path_), name, false);
  whole.set_type(path_.type());
  whole.set_closed(path_.closed());
  whole.set_loop(true);
  whole.set_shown(true);
  whole.set_marked(static_cast<int>(marked_) + 1);
  whole.set_start(to_seconds(sight.time));
  command::PathPoint& still = *add_named(add()->mutable_path(), designing::still_name, false).add_point();
  put_place(still, *sight.world, marked.position);
  put_attitude(still, attitude_in(*sight.world, marked));
  command::Camera& camera = add_named(add()->mutable_camera(), name, false);
  camera.set_hidden(true);
  camera.set_path(plays_ ? name : designing::still_name);
  if (was_shown) return;
  command::Texture& texture = add_named(add()->mutable_texture(), name, false);
  texture.set_camera(name);
  command::set_field(texture, "size", "384x216");
  command::Overlay& inset = add_named(add()->mutable_overlay(), name, false);
  for (const auto& [word, text] : std::map<std::string, std::string>{{"type", "image"},
                                                                     {"texture", name},
                                                                     {"fit", "width"},
                                                                     {"anchor", "1,1"},
                                                                     {"align", "1,1"},
                                                                     {"at", "-0.008,-0.008"},
                                                                     {"size", "0.3,0.16875"}})
    command::set_field(inset, word, text);
}

}  // namespace earthrise::runtime
