#include "world/velocity.h"

namespace earthrise::world {

glm::dvec3 VelocityEstimator::update(const glm::dvec3& position, double host_time, RunTime now) {
  // Faster than anything returns from the Moon.
  constexpr double jump_speed = 20000;
  // Over less time, rounded heights and bursts of datagrams would swamp the motion.
  constexpr double shortest_host_step = 0.005;
  constexpr double shortest_run_step = 0.05;

  if (last_ && host_time >= last_->host_time) {
    const bool host_clock_runs = host_time > last_->host_time;
    const double step = host_clock_runs ? host_time - last_->host_time : to_seconds(now - last_->run_time);
    if (step < (host_clock_runs ? shortest_host_step : shortest_run_step)) return velocity_;
    velocity_ = (position - last_->position) / step;
    if (glm::length(velocity_) > jump_speed) velocity_ = glm::dvec3(0);
  } else {
    velocity_ = glm::dvec3(0);
  }
  last_ = {position, host_time, now};
  return velocity_;
}

}  // namespace earthrise::world
