#include "world/cameras.h"

#include <algorithm>

#include "core/error.h"
#include "world/local_frame.h"

namespace earthrise::world {
namespace {
namespace filming {

glm::dvec3 point_of(const command::Vector& it) { return {it.x(), it.y(), it.z()}; }

void check(const command::Camera& camera) {
  constexpr double rounding = 1e-6;
  const command::Viewport& port = camera.viewport();
  if (camera.has_follow() && camera.has_parent())
    throw InputError("the camera \"{}\" has both follow and parent. Keep one of them.", camera.name());
  if (!(glm::length(point_of(camera.at())) + glm::length(point_of(camera.look_at())) < 4e9) ||
      (camera.has_fov() && !(camera.fov() > 0 && camera.fov() < 180)))
    throw InputError("the camera \"{}\" has an impossible place or fov. Check its numbers.", camera.name());
  if (camera.has_viewport() &&
      !(std::min(port.left(), port.top()) >= 0 && std::min(port.width(), port.height()) > 0 &&
        port.left() + port.width() < 1 + rounding && port.top() + port.height() < 1 + rounding))
    throw InputError("the viewport of \"{}\" leaves the picture. Give left,top,width,height as shares of it.",
                     camera.name());
}

/// Of the entity's own axes, in the planet frame.
Pose axes_of(const Snapshot& world, const std::string& name) {
  const auto entity = std::ranges::find(world.entities, name, &Entity::name);
  if (name.empty() || entity == world.entities.end() || !entity->placed) return world.frame->pose;
  return {entity->pose.position, entity->pose.parent_from_body * glm::conjugate(world.frame->own_from_body)};
}

Pane pane_of(const Snapshot& world, const command::Camera& camera) {
  const LocalFrame& frame = *world.frame;
  Pose base = axes_of(world, camera.has_parent() ? camera.parent() : camera.follow());
  if (!camera.has_parent()) base.parent_from_body = frame.pose.parent_from_body;
  if (camera.has_follow() && world.has_planet) {
    // Far from the origin, the frame's axes are no longer level.
    const auto level = [&](const glm::dvec3& at) {
      return planet_from_ned(to_geodetic(world.ground->planet().body(), at).where);
    };
    base.parent_from_body =
        level(base.position) * glm::conjugate(level(frame.pose.position)) * base.parent_from_body;
  }
  const glm::dvec3 eye = base.to_parent(point_of(camera.at()));
  glm::dvec3 focus = base.to_parent(point_of(camera.look_at()));
  if (camera.has_watch())
    focus =
        axes_of(world, camera.watch()).position + frame.pose.parent_from_body * point_of(camera.look_at());
  const bool looks_ahead = camera.has_parent() && !camera.has_look_at() && !camera.has_watch();
  if (looks_ahead || glm::distance(eye, focus) < 1e-6)
    focus = eye + base.parent_from_body * glm::dvec3(1, 0, 0);

  const glm::dvec3 up = base.parent_from_body * frame.up;
  Pane pane{looking_at(eye, focus, up, glm::cross(up, base.parent_from_body * glm::dvec3(1, 0, 0))), focus};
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
  if (change.has_follow() || change.has_parent()) {
    camera.clear_follow();
    camera.clear_parent();
  }
  // A merge passes over a tuple's zeros.
  if (change.has_at()) camera.clear_at();
  if (change.has_look_at()) camera.clear_look_at();
  if (change.has_viewport()) camera.clear_viewport();
  camera.MergeFrom(change);
  filming::check(camera);
  if (cameras.size() > most_cameras)
    throw InputError("there are more than {} cameras. Remove some.", most_cameras);
  return after;
}

std::vector<Pane> panes_of(const Snapshot& world) {
  std::vector<Pane> panes;
  if (!world.views || !world.frame) return panes;
  for (const bool has_viewport : {false, true}) {
    for (const command::Camera& camera : world.views->cameras) {
      if (camera.has_viewport() == has_viewport) panes.push_back(filming::pane_of(world, camera));
    }
    if (!has_viewport) filming::tile(panes);
  }
  return panes;
}

Pose looking_at(const glm::dvec3& eye, const glm::dvec3& focus, const glm::dvec3& up,
                const glm::dvec3& north) {
  const glm::dvec3 forward = glm::normalize(focus - eye);
  const glm::dvec3 level = glm::cross(forward, up);
  const glm::dvec3 right = glm::normalize(glm::length(level) > 1e-6 ? level : glm::cross(forward, north));
  return {eye, glm::quat_cast(glm::dmat3(forward, right, glm::cross(forward, right)))};
}

}  // namespace earthrise::world
