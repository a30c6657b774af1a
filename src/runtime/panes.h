#pragma once

#include <deque>

#include "runtime/first_view.h"

namespace earthrise::runtime {

/// Turns a shot into the views of one picture, and keeps a target for each inset.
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
