#include "optics/view.h"

#include <algorithm>
#include <cmath>

namespace earthrise::optics {
namespace {

Frustum frustum_around(const View& view) {
  constexpr int steps = 32;
  glm::dvec2 low(INFINITY);
  glm::dvec2 high(-INFINITY);
  for (int y = 0; y <= steps; ++y) {
    for (int x = 0; x <= steps; x += y % steps == 0 ? 1 : steps) {
      const glm::dvec2 ray =
          tangents_at(view, view.width * (x / double{steps}), view.height * (y / double{steps}));
      low = glm::min(low, ray);
      high = glm::max(high, ray);
    }
  }
  // An edge may bulge between those points.
  const glm::dvec2 spare = (high - low) / 1000.0;
  return {low.x - spare.x, high.x + spare.x, -high.y - spare.y, spare.y - low.y};
}

}  // namespace

Frustum centred_frustum(double horizontal_fov_degrees, int width, int height) {
  const double right = std::tan(glm::radians(horizontal_fov_degrees) / 2);
  const double top = right * height / width;
  return {-right, right, -top, top};
}

double pixel_angle(const View& view) {
  const auto& [left, right, bottom, top] = view.frustum;
  return std::min((right - left) / view.width, (top - bottom) / view.height);
}

glm::dvec2 principal_point(const View& view) {
  const auto& [left, right, bottom, top] = view.frustum;
  return {view.width * left / (left - right), view.height * top / (top - bottom)};
}

View widened(const View& view, glm::ivec2 before, glm::ivec2 after) {
  const auto& [left, right, bottom, top] = view.frustum;
  const glm::dvec2 pixel((right - left) / view.width, (top - bottom) / view.height);
  return {view.eye,
          {left - before.x * pixel.x, right + after.x * pixel.x, bottom - after.y * pixel.y,
           top + before.y * pixel.y},
          view.width + before.x + after.x,
          view.height + before.y + after.y,
          view.distortion};
}

glm::dvec2 tangents_at(const View& view, double x, double y) {
  const auto& [left, right, bottom, top] = view.frustum;
  return undistorted(view.distortion,
                     {glm::mix(left, right, x / view.width), -glm::mix(top, bottom, y / view.height)});
}

glm::dvec3 ray_through(const View& view, double x, double y) {
  return view.eye.parent_from_body * glm::normalize(glm::dvec3(1, tangents_at(view, x, y)));
}

glm::dmat4 clip_from_offset(const View& view) {
  const auto& [left, right, bottom, top] = view.frustum;
  const glm::dmat4 clip_from_eye({-(right + left) / (right - left), (top + bottom) / (top - bottom), 0, 1},
                                 {2 / (right - left), 0, 0, 0}, {0, 2 / (top - bottom), 0, 0},
                                 {0, 0, near_plane, 0});
  return clip_from_eye * glm::mat4_cast(glm::conjugate(view.eye.parent_from_body));
}

std::array<glm::dvec3, 4> side_normals(const View& view) {
  const auto [left, right, bottom, top] = view.distortion.is_none() ? view.frustum : frustum_around(view);
  const auto to_planet_axes = [&](const glm::dvec3& in_eye) {
    return view.eye.parent_from_body * glm::normalize(in_eye);
  };
  return {to_planet_axes({-left, 1, 0}), to_planet_axes({right, -1, 0}), to_planet_axes({-bottom, 0, -1}),
          to_planet_axes({top, 0, 1})};
}

}  // namespace earthrise::optics
