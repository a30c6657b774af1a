#include "optics/view.h"

#include <gtest/gtest.h>

namespace earthrise::optics {
namespace {

View skewed_view() {
  return {make_pose(earth, {{47, -122}, 3000}, {70, -20, 15}), {-0.2, 0.9, -0.5, 0.1}, 440, 240};
}

TEST(View, CornersOfARightAngledViewLieOnTheDiagonals) {
  const View view{{}, centred_frustum(90, 200, 100), 200, 100};
  EXPECT_LT(glm::distance(ray_through(view, 0, 0), glm::dvec3(2, -2, -1) / 3.0), 1e-12);
  EXPECT_LT(glm::distance(ray_through(view, 200, 100), glm::dvec3(2, 2, 1) / 3.0), 1e-12);
  EXPECT_NEAR(pixel_angle(view), 0.01, 1e-15);
}

TEST(View, NarrowViewCutFromAWideOneHasItsPixels) {
  const View wide = skewed_view();
  const View narrow{wide.eye, {0.05, 0.3, -0.1, 0}, 100, 40};
  EXPECT_NEAR(pixel_angle(narrow), pixel_angle(wide), 1e-15);
  EXPECT_LT(glm::distance(ray_through(narrow, 7.5, 3.5), ray_through(wide, 107.5, 43.5)), 1e-12);
}

TEST(View, PointOnARayProjectsToItsPixelWithYDown) {
  const View view = skewed_view();
  const glm::dvec4 clip = clip_from_offset(view) * glm::dvec4(5000.0 * ray_through(view, 110, 180), 1);
  EXPECT_NEAR(clip.x / clip.w, -0.5, 1e-12);
  EXPECT_NEAR(clip.y / clip.w, 0.5, 1e-12);
}

TEST(View, DepthFallsFromOneAtTheNearPlaneAndNeverReachesZero) {
  const View view = skewed_view();
  for (const double ahead : {near_plane, 1.0, 4e8}) {
    const glm::dvec4 clip =
        clip_from_offset(view) * glm::dvec4(view.eye.parent_from_body * glm::dvec3(ahead, 0, 0), 1);
    EXPECT_NEAR(clip.z / clip.w * ahead, near_plane, 1e-12);
  }
}

TEST(View, SidePlanesHoldTheEdgesAndFaceInward) {
  const View view = skewed_view();
  const std::array<glm::dvec2, 4> on_edge{{{0, 30}, {440, 200}, {50, 240}, {300, 0}}};
  const auto normals = side_normals(view);
  for (size_t side = 0; side < normals.size(); ++side) {
    EXPECT_NEAR(glm::length(normals[side]), 1, 1e-12);
    EXPECT_NEAR(glm::dot(normals[side], ray_through(view, on_edge[side].x, on_edge[side].y)), 0, 1e-12);
    EXPECT_GT(glm::dot(normals[side], ray_through(view, 220, 120)), 0.1);
  }
}

}  // namespace
}  // namespace earthrise::optics
