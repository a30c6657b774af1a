#pragma once

#include <array>

#include "optics/view.h"

namespace earthrise::optics {

/// Puts a tracked head at the cockpit's eye point. All axes are x forward, y right and z down.
class HeadOrigin {
 public:
  /// From now on, the point between these eyes is the origin, and the way they face is forward. The horizon
  /// stays level.
  void recentre(const std::array<View, 2>& eyes) {
    const Pose head = between(eyes[0].eye, eyes[1].eye, 0.5);
    // The line through the ears stays level however far the head nods.
    const glm::dvec3 right = head.parent_from_body * glm::dvec3(0, 1, 0);
    origin_ = {head.position, glm::angleAxis(std::atan2(-right.x, right.y), glm::dvec3(0, 0, 1))};
  }

  [[nodiscard]] Pose in_cockpit(const Pose& tracked) const {
    const glm::dquat back = glm::conjugate(origin_.parent_from_body);
    return {back * (tracked.position - origin_.position), back * tracked.parent_from_body};
  }

 private:
  Pose origin_;
};

}  // namespace earthrise::optics
