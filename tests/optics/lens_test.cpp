#include "optics/lens.h"

#include <gtest/gtest.h>

#include "optics/warp.h"
#include "support/opencv_points.h"

namespace earthrise::optics {
namespace {

Lens lens_with(const std::array<double, 8>& terms) {
  return {{480, 360}, {300, 310}, {243.2, 176.9}, {terms}};
}

TEST(Lens, EachPixelsRayIsTheOneThatOpenCvProjectsThere) {
  for (const auto& [terms, pixels] : {testing::opencv_barrel, testing::opencv_rational}) {
    ASSERT_FALSE(blind_pixel(lens_with(terms)));
    const View view = view_through(lens_with(terms), {}, {480, 360});
    for (size_t n = 0; n < pixels.size(); ++n) {
      const glm::dvec3 ray = ray_through(view, pixels[n][0] + 0.5, pixels[n][1] + 0.5);
      EXPECT_NEAR(ray.y / ray.x, testing::opencv_rays[n][0], 1e-8) << n;
      EXPECT_NEAR(ray.z / ray.x, testing::opencv_rays[n][1], 1e-8) << n;
    }
  }
}

TEST(Lens, ItsSidesHoldTheRaysOfItsCorners) {
  const View view = view_through(lens_with(testing::opencv_barrel.terms), {}, {480, 360});
  for (const glm::dvec3& inward : side_normals(view)) {
    for (const int corner : {0, 1, 2, 3})
      EXPECT_GT(glm::dot(inward, ray_through(view, 480 * (corner & 1), 360 * (corner >> 1))), 0);
  }
}

TEST(Lens, HalvingThePictureKeepsItsOuterEdges) {
  const Lens half = lens_of(view_through(lens_with({}), {}, {240, 180}));
  EXPECT_LT(glm::distance(half.focal, {150, 155}), 1e-9);
  EXPECT_LT(glm::distance(half.centre, {243.7 / 2 - 0.5, 177.4 / 2 - 0.5}), 1e-9);
}

TEST(Distortion, SeesUpToItsFoldAndNoFurther) {
  // r + k1 r^3 is greatest where r^2 = -1 / (3 k1).
  const double fold = 2.0 / 3 / std::sqrt(0.9);
  EXPECT_TRUE(sees({{-0.3}}, {0.999 * fold, 0}));
  EXPECT_FALSE(sees({{-0.3}}, {0, 1.001 * fold}));
  // r - 0.6 r^3 + 0.15 r^5 rises to 0.552, falls to 0.536 and then rises for good.
  EXPECT_TRUE(sees({{-0.6, 0.15}}, {0.55, 0}));
  for (const double beyond : {0.56, 0.7, 1.0, 3.0}) EXPECT_FALSE(sees({{-0.6, 0.15}}, {beyond, 0})) << beyond;
  // r + r^3 - r^5 rises to 1.04 at 0.916, so a first guess of r = 1.03 lies past the fold.
  EXPECT_TRUE(sees({{1, -1}}, {1.03, 0}));
  EXPECT_FALSE(sees({{1, -1}}, {1.05, 0}));
  EXPECT_FALSE(sees({{NAN}}, {0.1, 0}));
}

TEST(Warp, ItsLatticePlacesOpenCvsPixelsOnTheirRaysWithinAFiftiethOfAPixel) {
  for (const auto& [terms, pixels] : {testing::opencv_barrel, testing::opencv_rational}) {
    const Warp warp = warp_of(view_through(lens_with(terms), {}, {480, 360}), 2);
    EXPECT_LE(pixel_angle(warp.pinhole), 1 / 620.0 + 1e-6);
    for (size_t n = 0; n < pixels.size(); ++n) {
      const glm::dvec2 at =
          (glm::dvec2(pixels[n][0], pixels[n][1]) + 0.5) / glm::dvec2(480, 360) * glm::dvec2(warp.cells);
      const glm::ivec2 cell(at);
      const auto along_row = [&](int y) {
        const glm::vec2* left = &warp.places.at(y * (warp.cells.x + 1) + cell.x);
        return glm::mix(glm::dvec2(left[0]), glm::dvec2(left[1]), at.x - cell.x);
      };
      const glm::dvec2 place = glm::mix(along_row(cell.y), along_row(cell.y + 1), at.y - cell.y);
      const auto [x, y] = testing::opencv_rays[n];
      EXPECT_LT(300 * glm::distance(tangents_at(warp.pinhole, place.x, place.y), {x, y}), 0.02) << n;
    }
  }
}

TEST(Warp, OfAHugePictureStaysWithinWhatADeviceCanDraw) {
  const View pinhole =
      warp_of(view_through(lens_with(testing::opencv_barrel.terms), {}, {4800, 3600}), 2).pinhole;
  EXPECT_LT(double{1} * pinhole.width * pinhole.height, 24.1e6);
}

}  // namespace
}  // namespace earthrise::optics
