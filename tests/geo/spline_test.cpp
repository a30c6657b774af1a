#include "geo/spline.h"

#include <gtest/gtest.h>

#include <numbers>

namespace earthrise {
namespace {
namespace curving {

glm::dquat yawed(double degrees) { return glm::angleAxis(glm::radians(degrees), glm::dvec3(0, 0, 1)); }

const std::vector<ControlPoint> points{{{0, 0, 0}, yawed(0), 2},      {{10, 1, -1}, yawed(70), 5},
                                       {{14, 12, -3}, yawed(170), 1}, {{3, 18, 0}, yawed(-100), 4},
                                       {{-9, 11, -2}, yawed(-60), 3}, {{-8, 2, 1}, yawed(-20), 6}};

Spline spline_of(Curve curve, bool is_closed, std::vector<ControlPoint> through = points, double radius = 1) {
  return {{curve, std::move(through), is_closed, is_closed, radius},
          [](const glm::dvec3&) { return glm::dvec3(0, 0, -1); }};
}

double miss(const Spline& spline, size_t point, const glm::dvec3& wanted) {
  return glm::distance(spline.at(spline.time_of(point)).pose.position, wanted);
}

double radians_between(const glm::dquat& a, const glm::dquat& b) {
  return 2 * std::min(glm::length(a - b), glm::length(a + b));
}

TEST(Spline, APolylineAndACubicSplinePassThroughTheirPointsAsThoseAreTurnedAndAtTheirSpeeds) {
  for (const Curve curve : {Curve::polyline, Curve::cubic_spline}) {
    for (const bool is_closed : {false, true}) {
      const Spline spline = spline_of(curve, is_closed);
      for (size_t n = 0; n < points.size(); ++n) {
        const Spline::State state = spline.at(spline.time_of(n));
        EXPECT_LT(miss(spline, n, points[n].position), 1e-6);
        EXPECT_LT(radians_between(state.pose.parent_from_body, *points[n].turn), 1e-6);
        EXPECT_NEAR(glm::length(state.velocity), points[n].speed, 1e-6);
      }
    }
  }
}

TEST(Spline, AClosedBSplinePassesTheWeightedMeanOfEachThreePointsAndAnOpenOneItsEnds) {
  const Spline closed = spline_of(Curve::b_spline, true);
  for (size_t n = 0; n < 6; ++n) {
    const glm::dvec3 mean =
        (points[(n + 5) % 6].position + 4.0 * points[n].position + points[(n + 1) % 6].position) / 6.0;
    EXPECT_LT(miss(closed, n, mean), 1e-6);
  }
  const Spline open = spline_of(Curve::b_spline, false);
  EXPECT_LT(miss(open, 0, points[0].position), 1e-6);
  EXPECT_LT(miss(open, 5, points[5].position), 1e-6);
}

TEST(Spline, ABezierCurveIsTheSumOfBernsteinsPolynomials) {
  const Spline spline = spline_of(Curve::bezier, false);
  for (size_t n = 0; n < 6; ++n) {
    glm::dvec3 sum(0);
    for (int k = 0; const int choices : {1, 5, 10, 10, 5, 1}) {
      sum += choices * std::pow(n / 5.0, k) * std::pow(1 - n / 5.0, 5 - k) * points[k].position;
      ++k;
    }
    EXPECT_LT(miss(spline, n, sum), 1e-6);
  }
}

TEST(Spline, ACircleKeepsItsRadiusAndFacesAlongItself) {
  const Spline spline = spline_of(Curve::circle, true, {{{5, 5, -2}, {}, 4}}, 10);
  EXPECT_NEAR(spline.duration(), 2 * std::numbers::pi * 10 / 4, 1e-6);
  for (int n = 0; n < 40; ++n) {
    const auto [pose, velocity] = spline.at(0.5 * n);
    const glm::dvec3 spoke(std::cos(0.2 * n), std::sin(0.2 * n), 0);
    EXPECT_LT(glm::distance(pose.position, glm::dvec3(5, 5, -2) + 10.0 * spoke), 1e-5);
    EXPECT_LT(glm::distance(pose.parent_from_body * glm::dvec3(4, 0, 0), velocity), 1e-6);
  }
}

TEST(Spline, SpeedAndOrientationNeverJumpAndTheVelocityIsThatOfThePosition) {
  constexpr double step = 2e-3;
  std::vector<ControlPoint> facing_ahead = points;
  for (ControlPoint& point : facing_ahead) point.turn.reset();
  for (const Curve curve : {Curve::b_spline, Curve::cubic_spline, Curve::bezier, Curve::polyline}) {
    for (const int kind : {0, 1, 2, 3}) {
      // A closed Bézier curve has a corner.
      const bool is_closed = kind % 2 == 1 && curve != Curve::bezier;
      const Spline spline = spline_of(curve, is_closed, kind < 2 ? points : facing_ahead);
      Spline::State last = spline.at(0);
      for (int n = 1; n * step < spline.duration() + (is_closed ? 1 : 0); ++n) {
        const Spline::State state = spline.at(n * step);
        ASSERT_NEAR(glm::length(state.velocity), glm::length(last.velocity), 10 * step);
        ASSERT_LT(radians_between(state.pose.parent_from_body, last.pose.parent_from_body), 5 * step);
        const glm::dvec3 moved = (state.pose.position - last.pose.position) / step;
        if (curve != Curve::polyline) {
          ASSERT_LT(glm::distance(moved, (state.velocity + last.velocity) / 2.0), 1e-3);
        }
        last = state;
      }
    }
  }
}

TEST(Spline, WhatCannotBeFollowedIsRefused) {
  EXPECT_THROW(spline_of(Curve::polyline, false, {}), std::invalid_argument);
  EXPECT_THROW(spline_of(Curve::cubic_spline, false, {points[0], points[0]}), std::invalid_argument);
  EXPECT_THROW(spline_of(Curve::b_spline, false, {{{0, 0, 0}, {}, 0}, {{1, 0, 0}, {}, 0}}),
               std::invalid_argument);
  EXPECT_THROW(spline_of(Curve::b_spline, false, {points[0], {{NAN, 0, 0}}}), std::invalid_argument);
}

}  // namespace curving
}  // namespace
}  // namespace earthrise
