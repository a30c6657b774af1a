#include "world/course.h"

#include <algorithm>

namespace earthrise::world {
namespace {

using namespace std::chrono_literals;

constexpr size_t most_fixes = 10;
/// Of a fast host's poses, some are dropped, so that the fixes reach far enough back.
constexpr RunTime closest_fixes = 8ms;
/// Over less time, rounding in the poses would swamp the motion.
constexpr RunTime shortest_baseline = 30ms;
/// Seconds: the most that is allowed for a late or lost pose, and then the time taken to go back to the last.
constexpr double longest_wait = 0.3;
constexpr double return_seconds = 0.25;

/// The seconds past its last fix for which an entity is carried on.
double horizon_of(double interval) { return std::min(std::max(3 * interval, 0.15), interval + longest_wait); }

/// Enough for one pose to be lost, and the next to be late.
double delay_of(double interval) {
  return interval > 0 ? std::min(std::max(2.25 * interval, 0.02), interval + longest_wait) : 0;
}

Pose on_line(const Fix& from, const Fix& to, RunTime time) {
  return between(from.pose, to.pose, to_seconds(time - from.time) / to_seconds(to.time - from.time));
}

/// It takes two fixes.
Pose carried_on(const std::vector<Fix>& fixes, RunTime time) {
  auto base = fixes.end() - 2;
  while (base != fixes.begin() && fixes.back().time - base->time < shortest_baseline) --base;
  return on_line(*base, fixes.back(), time);
}

/// Metres and radians.
glm::dvec2 gap_between(const Pose& a, const Pose& b) {
  const glm::dquat turn = glm::conjugate(a.parent_from_body) * b.parent_from_body;
  return {glm::distance(a.position, b.position),
          2 * std::atan2(glm::length(glm::dvec3(turn.x, turn.y, turn.z)), std::abs(turn.w))};
}

enum class Step { steady, unsteady, jump };

Step step_to(const std::vector<Fix>& fixes, const Fix& fix) {
  constexpr double fastest = 20'000;
  constexpr double least_jump = 100;
  // Of the position and the attitude: the accelerations that a vehicle may have, and what is too small to
  // see.
  constexpr glm::dvec2 hardest(100, 4);
  constexpr glm::dvec2 unseen(0.05, 0.002);
  const Fix& last = fixes.back();
  const double seconds = to_seconds(fix.time - last.time);
  const glm::dvec2 moved = gap_between(last.pose, fix.pose);
  if (fixes.size() < 2) return moved.x > fastest * seconds + least_jump ? Step::jump : Step::unsteady;
  const Pose expected = carried_on(fixes, fix.time);
  const glm::dvec2 meant = gap_between(last.pose, expected);
  const glm::dvec2 allowed = glm::max(moved, meant) / 2.0 + hardest * (seconds * seconds / 2) + unseen;
  if (glm::all(glm::lessThanEqual(gap_between(expected, fix.pose), allowed))) return Step::steady;
  return moved.x > 10 * meant.x + least_jump ? Step::jump : Step::unsteady;
}

Pose eased(Pose pose, const Course& course, RunTime time) {
  const double seconds = to_seconds(time - course.fixes.back().time);
  if (!(seconds < course.rates.blend)) return pose;
  const Pose left = between(course.easing, {}, glm::smoothstep(0.0, course.rates.blend, seconds));
  return {pose.position + left.position, pose.parent_from_body * left.parent_from_body};
}

}  // namespace

Course course_through(const Course* before, const Fix& fix, double interval, const Body* body) {
  constexpr double furthest_eased = 200;
  Course course{.interval = interval};
  if (before != nullptr) {
    course.rates = reckoned_at(*before, fix.time, body).rates;
    if (course.rates.blend > 0) {
      const Pose shown = pose_on(*before, fix.time, Smoothing::lowest_latency, body);
      if (glm::distance(shown.position, fix.pose.position) < furthest_eased)
        course.easing = {shown.position - fix.pose.position,
                         glm::conjugate(fix.pose.parent_from_body) * shown.parent_from_body};
    }
  }
  std::vector<Fix>& fixes = course.fixes;
  if (before != nullptr && interval > 0 &&
      to_seconds(fix.time - before->fixes.back().time) < 3 * interval + longest_wait) {
    fixes.reserve(most_fixes);
    fixes.assign(before->fixes.end() - static_cast<int>(std::min(before->fixes.size(), most_fixes - 1)),
                 before->fixes.end());
    // One for the same instant is replaced.
    while (!fixes.empty() && to_seconds(fix.time - fixes.back().time) < interval / 8) fixes.pop_back();
  }
  if (!fixes.empty()) {
    const Step step = step_to(fixes, fix);
    course.is_steady = step == Step::steady;
    if (fixes.size() > 1 && fixes.back().time - fixes.end()[-2].time < closest_fixes) fixes.pop_back();
    if (step == Step::jump) fixes.clear();
  }
  fixes.push_back(fix);
  return course;
}

Reckoned reckoned_at(const Course& course, RunTime time, const Body* body) {
  const Fix& last = course.fixes.back();
  return reckon({last.pose, course.rates}, std::max(to_seconds(time - last.time), 0.0), body);
}

Pose pose_on(const Course& course, RunTime time, Smoothing smoothing, const Body* body) {
  if (smoothing == Smoothing::as_sent) return reckoned_at(course, time, body).pose;
  if (smoothing == Smoothing::smoothest) time -= from_seconds(delay_of(course.interval));
  const std::vector<Fix>& fixes = course.fixes;
  if (time < fixes.back().time && (course.is_steady || smoothing == Smoothing::smoothest)) {
    const auto next = std::ranges::upper_bound(fixes, time, {}, &Fix::time);
    return next == fixes.begin() ? next->pose : on_line(next[-1], *next, time);
  }
  if (course.rates.moves() || !course.is_steady)
    return eased(reckoned_at(course, time, body).pose, course, time);

  // When its host falls silent, it comes to rest where it was last put.
  const double ahead = to_seconds(time - fixes.back().time);
  const double last_step = to_seconds(fixes.back().time - fixes.end()[-2].time);
  const double horizon =
      std::min(horizon_of(course.interval),
               smoothing == Smoothing::smoothest ? std::max(course.interval, last_step) : HUGE_VAL);
  const double carried = std::min(ahead, horizon * (1 - (ahead - horizon) / return_seconds));
  return carried > 0 ? carried_on(fixes, fixes.back().time + from_seconds(carried)) : fixes.back().pose;
}

}  // namespace earthrise::world
