#pragma once

#include <deque>

#include "runtime/first_view.h"
#include "runtime/report.h"

namespace earthrise::runtime {

/// The views of one picture, from back to front; the eye's own is the first. `whole` is the view as it would
/// be with no cameras. A calibrated camera keeps its shape, in the middle of its pane.
[[nodiscard]] std::vector<ShownView> lay_out(const optics::View& whole, const Shot& shot,
                                             const command::Display& display);

/// Turns a shot into the requests for one picture, and keeps a target for each inset.
class Panes {
 public:
  explicit Panes(std::shared_ptr<gpu::Device> device) : device_(std::move(device)) {}

  /// `whole` is the request as it would be with no cameras. The eye's own view comes first or, if it is an
  /// inset, second.
  [[nodiscard]] std::vector<render::ViewRequest> split(const render::ViewRequest& whole, const Shot& shot,
                                                       const command::Display& display);

 private:
  std::shared_ptr<gpu::Device> device_;
  std::deque<render::Target> targets_;
};

}  // namespace earthrise::runtime
