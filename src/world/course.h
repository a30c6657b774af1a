#pragma once

#include <vector>

#include "core/clock.h"
#include "world/rates.h"

// Where an entity is between and after the poses that it is given. Without a `body` it is a child, and its
// poses are in its parent's axes.
namespace earthrise::world {

/// docs/hosts.md describes them.
enum class Smoothing { lowest_latency, smoothest, as_sent };

struct Fix {
  RunTime time{0};
  Pose pose;
};

struct Course {
  /// The last tenth of a second or so, oldest first. Never empty.
  std::vector<Fix> fixes;
  /// Seconds between the host's poses; 0 if they are to be shown as they are.
  double interval = 0;
  /// The last fix lay about where those before it led.
  bool is_steady = false;
  /// As they were at the last fix.
  Rates rates;
  /// What is added at the last fix to hide a change of path, and fades over `Rates::blend`.
  Pose easing;
};

/// `before` may be null. Its rates go on.
[[nodiscard]] Course course_through(const Course* before, const Fix& fix, double interval, const Body* body);

/// By its last fix and its rates alone.
[[nodiscard]] Reckoned reckoned_at(const Course& course, RunTime time, const Body* body);

[[nodiscard]] Pose pose_on(const Course& course, RunTime time, Smoothing smoothing, const Body* body);

}  // namespace earthrise::world
