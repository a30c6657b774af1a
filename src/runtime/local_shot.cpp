// Where to look in a world whose things or cameras are in its local frame.
#include "core/text.h"
#include "runtime/first_view.h"
#include "world/local_frame.h"

namespace earthrise::runtime {
namespace {

/// From the front right and a little above, and just far enough away to hold the extent.
world::Pane view_of_extent(const command::Display& display, const world::Snapshot& snapshot) {
  constexpr double usual_fov = 40;
  constexpr double share = 0.85;
  const world::LocalFrame& frame = *snapshot.frame;
  const model::Box box = snapshot.extent.value_or(model::Box{glm::dvec3(-1), glm::dvec3(1)});
  const double fov = display.has_fov() ? pinhole_fov(display) : usual_fov;
  const glm::ivec2 size = picture_size(display);
  const optics::Frustum frustum = optics::centred_frustum(fov, size.x, size.y);
  const glm::dquat local_from_eye = frame.own_from_body * ned_from_body({-120, -22});
  const glm::dvec3 centre = (box.min + box.max) / 2.0;
  double distance = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const glm::bvec3 is_high((corner & 1) != 0, (corner & 2) != 0, (corner & 4) != 0);
    const glm::dvec3 seen = glm::conjugate(local_from_eye) * (glm::mix(box.min, box.max, is_high) - centre);
    const double needed = std::max(std::abs(seen.y) / frustum.right, std::abs(seen.z) / frustum.top) / share;
    distance = std::max(distance, std::max(needed, 2 * optics::near_plane) - seen.x);
  }
  return {{frame.pose.to_parent(centre - local_from_eye * glm::dvec3(distance, 0, 0)),
           frame.pose.parent_from_body * local_from_eye},
          frame.pose.to_parent(centre),
          fov};
}

bool shares_the_picture(const command::Camera& camera) { return !camera.has_viewport() && !camera.hidden(); }

/// Their panes come first.
std::ptrdiff_t main_cameras_of(const world::Snapshot& snapshot) {
  return snapshot.views ? std::ranges::count_if(snapshot.views->cameras, shares_the_picture) : 0;
}

bool is_asked_to_follow(const Setup& setup) {
  return setup.is_follow_chosen && !setup.scene.settings.display().has_camera();
}

bool follows_by_choice(const Setup& setup, const world::Snapshot& snapshot) {
  if (!is_asked_to_follow(setup)) return false;
  if (seat_in(snapshot, setup.scene.settings.display().view())) return true;
  // With no planet, an orbit is of everything.
  return stand_in_for(setup, snapshot) != nullptr &&
         (snapshot.has_planet || setup.follow == ui::CameraMode::chase);
}

}  // namespace

std::string missing_camera(const Setup& setup, const world::Snapshot& snapshot) {
  const command::Display& display = setup.scene.settings.display();
  if (setup.camera || !display.has_camera()) return {};
  std::vector<std::string> names;
  for (const world::Pane& pane : world::panes_of(snapshot)) names.push_back(pane.name);
  if (std::ranges::count(names, display.camera()) > 0) return {};
  return fmt::format("no camera is named {}. {}", quote(display.camera()),
                     names.empty() ? "Add a <camera> to the scene." : did_you_mean(display.camera(), names));
}

void take_size_of_camera(Setup& setup, const world::Views* views) {
  command::Display& display = *setup.scene.settings.mutable_display();
  if (setup.camera || display.has_size() || is_asked_to_follow(setup) || views == nullptr) return;
  const auto fills = [&](const command::Camera& camera) {
    return display.has_camera() ? camera.name() == display.camera() : shares_the_picture(camera);
  };
  if (std::ranges::count_if(views->cameras, fills) != 1) return;
  const command::Camera& camera = *std::ranges::find_if(views->cameras, fills);
  if (camera.has_size()) *display.mutable_size() = camera.size();
}

std::vector<world::Pane> insets_of(const Setup& setup, const world::Snapshot& snapshot, RunTime time) {
  if (setup.camera || !snapshot.frame) return {};
  std::vector<world::Pane> panes = world::panes_of(snapshot, time);
  if (follows_by_choice(setup, snapshot))
    panes.erase(panes.begin(), panes.begin() + main_cameras_of(snapshot));
  return panes;
}

std::optional<Shot> local_shot(const Setup& setup, const world::Snapshot& snapshot, RunTime time) {
  if (setup.camera || !snapshot.frame || follows_by_choice(setup, snapshot)) return {};
  const command::Display& display = setup.scene.settings.display();
  std::vector<world::Pane> insets = insets_of(setup, snapshot, time);
  const auto chosen =
      display.has_camera() ? std::ranges::find(insets, display.camera(), &world::Pane::name) : insets.end();
  world::Pane pane;
  if (chosen != insets.end()) {
    pane = *chosen;
    pane.viewport = world::Pane().viewport;
    insets.clear();
  } else if (main_cameras_of(snapshot) > 0) {
    pane = insets.front();
    insets.erase(insets.begin());
  } else if ((snapshot.extent || !snapshot.has_planet) && !seat_in(snapshot, display.view())) {
    pane = view_of_extent(display, snapshot);
  } else {
    return {};
  }
  return Shot{.eye = pane.eye, .mode = ui::CameraMode::orbit, .pane = pane, .insets = std::move(insets)};
}

}  // namespace earthrise::runtime
