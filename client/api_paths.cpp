// The C functions for paths.
#include <algorithm>
#include <array>
#include <memory>
#include <string>

#include "earthrise.h"
#include "geo/spline.h"

struct er_path {
  std::optional<earthrise::Spline> spline;
  std::string error;
  bool loops = false;
};

namespace earthrise::client {
namespace {

SplinePlan plan_of(std::string_view type, size_t count, const double* points) {
  constexpr std::array<std::string_view, 5> types{"b-spline", "cubic-spline", "bezier", "polyline", "circle"};
  const auto* found = std::ranges::find(types, type);
  if (found == types.end())
    throw std::invalid_argument("a path's type is b-spline, cubic-spline, bezier, polyline or circle.");
  SplinePlan plan{static_cast<Curve>(found - types.begin())};
  for (const double* it = points; it != nullptr && it < points + 8 * std::min<size_t>(count, 10'001);
       it += 8) {
    const glm::dquat turn(it[3], it[4], it[5], it[6]);
    plan.points.push_back(
        {{it[0], it[1], it[2]}, glm::length(turn) != 0 ? std::optional(turn) : std::nullopt, it[7]});
  }
  return plan;
}

using PathState = std::array<double, 7>;

/// With its position, or else its velocity; and its quaternion on the side of `near`.
PathState state_of(const Spline::State& state, bool is_moving, const glm::dquat& near) {
  const glm::dvec3 first = is_moving ? state.velocity : state.pose.position;
  const glm::dquat turn =
      state.pose.parent_from_body * std::copysign(1.0, glm::dot(state.pose.parent_from_body, near));
  return {first.x, first.y, first.z, turn.w, turn.x, turn.y, turn.z};
}

}  // namespace
}  // namespace earthrise::client

er_path* er_path_new(const char* type, int is_closed, int loops, double radius, const double up[3],
                     size_t count, const double* points) {
  std::unique_ptr<er_path> path(new (std::nothrow) er_path);
  if (!path) return nullptr;
  try {
    earthrise::SplinePlan plan = earthrise::client::plan_of(type != nullptr ? type : "", count, points);
    if (up == nullptr || up[0] != 0 || !(std::hypot(up[1], up[2]) > 0))
      throw std::invalid_argument("a path's up must be across x.");
    plan.is_closed = is_closed != 0;
    plan.loops = path->loops = loops != 0;
    plan.radius = radius;
    plan.own_up = glm::normalize(glm::dvec3(0, up[1], up[2]));
    path->spline.emplace(plan, [upward = plan.own_up](const glm::dvec3&) { return upward; });
  } catch (const std::exception& error) {
    path->error = error.what();
  }
  return path.release();
}

const char* er_path_error(const er_path* path) {
  return path != nullptr ? path->error.c_str() : "there is no memory left.";
}

double er_path_duration(const er_path* path) {
  return path != nullptr && path->spline ? path->spline->duration() : 0;
}

int er_path_at(const er_path* path, double time, int order, double state[7]) {
  using earthrise::client::state_of;
  if (path == nullptr || !path->spline || state == nullptr || order < 0 || order > 2 || !std::isfinite(time))
    return ER_INVALID;
  const earthrise::Spline& spline = *path->spline;
  const earthrise::Spline::State now = spline.at(time);
  std::ranges::copy(state_of(now, order > 0, now.pose.parent_from_body), state);
  if (order == 0) return ER_OK;
  const double step = 1e-4 * std::min(spline.duration(), 10.0);
  if (!path->loops && !(step > 0 && time >= 0 && time <= spline.duration()))
    return std::fill_n(state, 7, 0), ER_OK;
  // At an end, the differences are taken just inside it.
  const double middle = path->loops ? time : std::clamp(time, step, spline.duration() - step);
  const auto at = [&](double steps) {
    return state_of(spline.at(middle + steps * step), true, now.pose.parent_from_body);
  };
  const auto [before, between, after] = std::array{at(-1), at(0), at(1)};
  for (int n = order == 1 ? 3 : 0; n < 7; ++n)
    state[n] = order == 2 && n >= 3 ? (after[n] - 2 * between[n] + before[n]) / (step * step)
                                    : (after[n] - before[n]) / (2 * step);
  return ER_OK;
}

void er_path_free(er_path* path) { delete path; }
