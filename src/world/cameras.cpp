#include "world/cameras.h"

#include <algorithm>

#include "core/error.h"
#include "world/camera_words.h"
#include "world/fittings.h"
#include "world/local_frame.h"
#include "world/mounts.h"

namespace earthrise::world {
namespace {
namespace filming {

glm::dvec3 point_of(const command::Vector& it) { return {it.x(), it.y(), it.z()}; }

/// The body axes of an entity, or of one of its parts, in the planet frame.
Pose body_of(const Snapshot& world, const std::string& name, const std::string& part, RunTime time) {
  const auto entity = std::ranges::find(world.entities, name, &Entity::name);
  if (name.empty() || entity == world.entities.end() || !entity->placed) return world.frame->to_planet({});
  const std::optional<Mount> mount = part.empty() ? std::nullopt : mount_on(*entity, {part});
  if (!mount) return entity->pose;
  std::vector<double> values;
  values_at(*entity, time, values);
  return carried_pose(*entity, mount->node, values, mount->pose);
}

Pane pane_of(const Snapshot& world, const command::Camera& camera, RunTime time) {
  const LocalFrame& frame = *world.frame;
  const Pose body =
      body_of(world, camera.has_parent() ? camera.parent() : camera.follow(), camera.parent_part(), time);
  Pose base{body.position, body.parent_from_body * glm::conjugate(frame.own_from_body)};
  if (!camera.has_parent()) base.parent_from_body = frame.pose.parent_from_body;
  if (camera.has_follow() && world.has_planet) {
    // Far from the origin, the frame's axes are no longer level.
    const auto level = [&](const glm::dvec3& at) {
      return planet_from_ned(to_geodetic(world.ground->planet().body(), at).where);
    };
    base.parent_from_body =
        level(base.position) * glm::conjugate(level(frame.pose.position)) * base.parent_from_body;
  }
  const glm::dvec3 eye =
      camera.has_offset() ? body.to_parent(point_of(camera.offset())) : base.to_parent(point_of(camera.at()));
  glm::dvec3 focus = base.to_parent(point_of(camera.look_at()));
  if (camera.has_watch())
    focus = body_of(world, camera.watch(), {}, time).position +
            frame.pose.parent_from_body * point_of(camera.look_at());
  const bool looks_ahead = camera.has_parent() && !camera.has_look_at() && !camera.has_watch();
  if (looks_ahead || glm::distance(eye, focus) < 1e-6)
    focus = eye + base.parent_from_body * glm::dvec3(1, 0, 0);

  const glm::dvec3 up = base.parent_from_body * frame.up;
  Pane pane{looking_at(eye, focus, up, glm::cross(up, base.parent_from_body * glm::dvec3(1, 0, 0))), focus};
  if (const command::Rotation& rot = camera.rot(); camera.has_rot()) {
    pane.eye.parent_from_body =
        body.parent_from_body * ned_from_body({rot.heading(), rot.pitch(), rot.roll()});
    pane.focus = pane.eye.to_parent({1, 0, 0});
  }
  if (const Route* route = route_named(world, camera.path())) {
    const Pose on_path = route->at(time).pose;
    pane.eye = camera.has_watch() ? looking_at(on_path.position, focus, up_in(world, on_path.position),
                                               on_path.parent_from_body * glm::dvec3(1, 0, 0))
                                  : on_path;
    if (!camera.has_watch()) pane.focus = on_path.to_parent({world.has_planet ? 1000 : 1, 0, 0});
  }
  pane.name = camera.name();
  pane.lens = lens_of(camera);
  if (camera.has_fov()) pane.fov = camera.fov();
  if (const command::Viewport& port = camera.viewport(); camera.has_viewport())
    pane.viewport = {port.left(), port.top(), port.width(), port.height()};
  return pane;
}

/// In rows; the last row's panes widen to fill it.
void tile(std::vector<Pane>& panes) {
  const int count = static_cast<int>(panes.size());
  const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
  for (int n = 0; n < count; ++n) {
    const int row = n / columns;
    const double rows = std::ceil(static_cast<double>(count) / columns);
    const double in_row = std::min(columns, count - row * columns);
    panes[n].viewport = {n % columns / in_row, row / rows, 1 / in_row, 1 / rows};
  }
}

}  // namespace filming
}  // namespace

std::shared_ptr<const Views> views_after(const Views* before, const command::Camera& change) {
  auto after = std::make_shared<Views>(before != nullptr ? *before : Views());
  std::vector<command::Camera>& cameras = after->cameras;
  const auto known = std::ranges::find(cameras, change.name(), &command::Camera::name);
  if (change.remove()) {
    if (known != cameras.end()) cameras.erase(known);
    return after;
  }
  command::Camera& camera = known != cameras.end() ? *known : cameras.emplace_back();
  merge_camera(camera, change);
  if (cameras.size() > most_cameras)
    throw InputError("there are more than {} cameras. Remove some.", most_cameras);
  return after;
}

std::vector<Pane> panes_of(const Snapshot& world, RunTime time) {
  std::vector<Pane> panes;
  if (!world.views || !world.frame) return panes;
  for (const bool has_viewport : {false, true}) {
    for (const command::Camera& camera : world.views->cameras) {
      if (camera.has_viewport() == has_viewport && !camera.hidden())
        panes.push_back(filming::pane_of(world, camera, time));
    }
    if (!has_viewport) filming::tile(panes);
  }
  return panes;
}

std::optional<Pane> pane_named(const Snapshot& world, const std::string& name, RunTime time) {
  if (!world.views || !world.frame) return {};
  const auto found = std::ranges::find(world.views->cameras, name, &command::Camera::name);
  if (found == world.views->cameras.end()) return {};
  return filming::pane_of(world, *found, time);
}

glm::dvec3 up_in(const Snapshot& world, const glm::dvec3& position) {
  return world.has_planet ? up_at(to_geodetic(world.ground->planet().body(), position).where)
                          : world.frame->pose.parent_from_body * world.frame->up;
}

Pose looking_at(const glm::dvec3& eye, const glm::dvec3& focus, const glm::dvec3& up,
                const glm::dvec3& north) {
  const glm::dvec3 forward = glm::normalize(focus - eye);
  const glm::dvec3 level = glm::cross(forward, up);
  const glm::dvec3 right = glm::normalize(glm::length(level) > 1e-6 ? level : glm::cross(forward, north));
  return {eye, glm::quat_cast(glm::dmat3(forward, right, glm::cross(forward, right)))};
}

}  // namespace earthrise::world
