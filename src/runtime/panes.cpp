#include "runtime/panes.h"

namespace earthrise::runtime {
namespace {

render::ViewRequest request_for(const world::Pane& pane, const render::ViewRequest& whole,
                                command::Display display) {
  const glm::dvec2 picture(whole.view.width, whole.view.height);
  const glm::dvec2 corner(pane.viewport);
  const glm::ivec2 first(glm::round(corner * picture));
  const glm::ivec2 beyond(glm::round((corner + glm::dvec2(pane.viewport.z, pane.viewport.w)) * picture));
  if (pane.fov) display.set_fov(*pane.fov);
  return {.view = view_from(pane.eye, display, glm::max(beyond - first, 1)),
          .survey = whole.survey,
          .inset_at = first};
}

}  // namespace

std::vector<render::ViewRequest> Panes::split(const render::ViewRequest& whole, const Shot& shot,
                                              const command::Display& display) {
  std::vector<render::ViewRequest> requests{whole};
  if (std::optional<world::Pane> own = shot.pane) {
    own->eye = whole.view.eye;
    render::ViewRequest request = request_for(*own, whole, display);
    if (own->viewport == world::Pane().viewport) {
      requests[0].view = request.view;
    } else {
      request.hidden_entity = whole.hidden_entity;
      request.velocity = whole.velocity;
      requests[0].is_blank = true;
      requests.push_back(request);
    }
  }
  for (const world::Pane& pane : shot.insets) requests.push_back(request_for(pane, whole, display));
  for (size_t n = 1; n < requests.size() && whole.target != nullptr; ++n) {
    if (targets_.size() < n) targets_.emplace_back(device_);
    requests[n].target = &targets_[n - 1];
  }
  return requests;
}

}  // namespace earthrise::runtime
