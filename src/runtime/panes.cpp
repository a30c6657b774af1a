#include "runtime/panes.h"

namespace earthrise::runtime {
namespace {

ShownView view_of_pane(const world::Pane& pane, glm::dvec2 picture, command::Display display) {
  const glm::dvec2 corner(pane.viewport);
  const glm::ivec2 first(glm::round(corner * picture));
  const glm::ivec2 beyond(glm::round((corner + glm::dvec2(pane.viewport.z, pane.viewport.w)) * picture));
  const glm::ivec2 room = glm::max(beyond - first, 1);
  if (pane.fov) display.set_fov(*pane.fov);
  if (!pane.lens) return {pane.name, view_from(pane.eye, display, room), first};
  const glm::dvec2 sensor(pane.lens->size);
  const double scale = std::min(room.x / sensor.x, room.y / sensor.y);
  const glm::ivec2 size = glm::max(glm::ivec2(glm::round(sensor * scale)), 1);
  return {pane.name, optics::view_through(*pane.lens, pane.eye, size), first + (room - size) / 2};
}

}  // namespace

std::vector<ShownView> lay_out(const optics::View& whole, const Shot& shot, const command::Display& display) {
  const glm::dvec2 picture(whole.width, whole.height);
  std::vector<ShownView> views{shot.pane ? view_of_pane(*shot.pane, picture, display) : ShownView{{}, whole}};
  views.front().view.eye = whole.eye;
  for (const world::Pane& pane : shot.insets) views.push_back(view_of_pane(pane, picture, display));
  return views;
}

std::vector<render::ViewRequest> Panes::split(const render::ViewRequest& whole, const Shot& shot,
                                              const command::Display& display) {
  const std::vector<ShownView> shown = lay_out(whole.view, shot, display);
  std::vector<render::ViewRequest> requests{whole};
  render::ViewRequest own = whole;
  own.view = shown.front().view;
  if (own.view.width == whole.view.width && own.view.height == whole.view.height) {
    requests[0] = own;
  } else {
    own.inset_at = shown.front().corner;
    requests[0].is_blank = true;
    requests.push_back(own);
  }
  for (const ShownView& inset : std::span(shown).subspan(1))
    requests.push_back({.view = inset.view, .survey = whole.survey, .inset_at = inset.corner});
  for (size_t n = 1; n < requests.size() && whole.target != nullptr; ++n) {
    if (targets_.size() < n) targets_.emplace_back(device_);
    requests[n].target = &targets_[n - 1];
  }
  return requests;
}

}  // namespace earthrise::runtime
