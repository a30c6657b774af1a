#include "ui/camera.h"

#include <gtest/gtest.h>

namespace earthrise::ui {
namespace {

constexpr double tick = 0.02;

UserInput with_key(Key key) {
  UserInput input;
  input.held_keys.set(static_cast<size_t>(key));
  input.pressed_keys = input.held_keys;
  return input;
}

Subject banking_aircraft(double height = 3000) {
  return {make_pose(earth, {{47, -122}, height}, {250, 8, 40}), {14, -0.5, -1}, 20};
}

glm::dvec3 seen_from(const Pose& eye, const glm::dvec3& point) {
  return glm::conjugate(eye.parent_from_body) * (point - eye.position);
}

void expect_same_pose(const Pose& a, const Pose& b) {
  EXPECT_LT(glm::distance(a.position, b.position), 1e-6);
  EXPECT_LT(glm::distance(a.to_parent({10, 20, 30}), b.to_parent({10, 20, 30})), 1e-6);
}

TEST(CockpitCamera, SitsAtThePilotsEyeAndTurnsItsHeadWhenDragged) {
  const Subject aircraft = banking_aircraft();
  Camera camera(earth, CameraMode::cockpit, {});
  const Pose eye = camera.update({}, tick, aircraft, 0);
  EXPECT_EQ(eye.position, aircraft.pose.to_parent(aircraft.eye));
  EXPECT_EQ(eye.parent_from_body, aircraft.pose.parent_from_body);

  const Pose turned = camera.update({.drag_x = 200}, tick, aircraft, 0);
  const glm::dvec3 ahead = seen_from(eye, turned.to_parent({1, 0, 0}));
  EXPECT_GT(ahead.y, 0.2);
  EXPECT_NEAR(ahead.z, 0, 1e-6);
  expect_same_pose(camera.update(with_key(Key::one), tick, aircraft, 0), eye);
}

TEST(ChaseCamera, LooksAtTheSubjectFromBehindAndAboveWithALevelHorizon) {
  const Subject aircraft = banking_aircraft();
  const Pose eye = Camera(earth, CameraMode::chase, {}).update({}, tick, aircraft, 0);
  EXPECT_LT(glm::distance(seen_from(eye, aircraft.pose.position), {80, 0, 0}), 1e-6);
  EXPECT_GT(to_geodetic(earth, eye.position).height, 3005);
  EXPECT_NEAR(attitude_of(earth, eye).heading, 250, 30);
  EXPECT_NEAR(attitude_of(earth, eye).roll, 0, 1e-4);
}

TEST(ChaseCamera, CanKeepStationAhead) {
  const Subject aircraft{make_pose(earth, {{0, 0}, 1000}, {90, 0, 0}), {}, 10};
  const Pose eye = Camera(earth, CameraMode::chase, {}, {{180, 0}, 3}).update({}, tick, aircraft, 0);
  EXPECT_LT(glm::distance(eye.position, aircraft.pose.to_parent({30, 0, 0})), 1e-6);
}

TEST(ChaseCamera, DoesNotDependOnEarlierFrames) {
  Camera used(earth, CameraMode::chase, {});
  used.update({}, tick, Subject{make_pose(earth, {{-5, 9}, 10}, {}), {}, 3}, 0);
  expect_same_pose(used.update({}, tick, banking_aircraft(), 0),
                   Camera(earth, CameraMode::chase, {}).update({}, 0, banking_aircraft(), 0));
}

TEST(ChaseCamera, WheelZoomsInButNeverIntoTheSubject) {
  const Subject aircraft = banking_aircraft();
  const Pose eye = Camera(earth, CameraMode::chase, {}).update({.wheel = 100}, tick, aircraft, 0);
  EXPECT_NEAR(glm::distance(eye.position, aircraft.pose.position), 25, 4);
}

TEST(OrbitCamera, CirclesTheSubjectAndStaysAboveTheGround) {
  const Subject aircraft = banking_aircraft(505);
  Camera camera(earth, CameraMode::chase, {});
  const Pose start = camera.update({}, tick, aircraft, 500);
  expect_same_pose(camera.update(with_key(Key::three), tick, aircraft, 500), start);

  const Pose eye = camera.update({.drag_x = 600, .drag_y = -300}, tick, aircraft, 500);
  EXPECT_GT(glm::distance(eye.position, start.position), 50);
  EXPECT_GT(to_geodetic(earth, eye.position).height, 501);
  EXPECT_LT(glm::distance(glm::normalize(seen_from(eye, aircraft.pose.position)), {1, 0, 0}), 1e-4);
}

TEST(OrbitCamera, WithNoSubjectCirclesTheGroundAhead) {
  // Looking down at 45 degrees from 100 m, the ground is 100 m ahead; half a turn ends 200 m away.
  const Pose start = make_pose(moon, {{-89.999, 30}, 1100}, {180, -45, 0});
  Camera camera(moon, CameraMode::orbit, start);
  expect_same_pose(camera.update({}, tick, {}, 1000), start);
  EXPECT_NEAR(glm::distance(camera.update({.drag_x = 1200}, tick, {}, 1000).position, start.position), 200,
              0.1);
}

TEST(OrbitCamera, FindsGroundEvenWhenLookingAtTheSky) {
  const Pose start = make_pose(earth, {{10, 20}, 4e5}, {0, 30, 0});
  const Pose eye = Camera(earth, CameraMode::orbit, start).update({}, tick, {}, 0);
  EXPECT_LT(glm::distance(eye.position, start.position), 1e-3);
  EXPECT_LT(attitude_of(earth, eye).pitch, -20);
}

TEST(FreeCamera, TakesOverThePoseUnchanged) {
  Camera camera(earth, CameraMode::cockpit, {});
  const Pose eye = camera.update({}, tick, banking_aircraft(), 0);
  expect_same_pose(camera.update(with_key(Key::four), tick, banking_aircraft(100), 0), eye);
  EXPECT_EQ(camera.mode(), CameraMode::free);
}

TEST(FreeCamera, CrossesThePoleLevelAndComesOutHeadingSouth) {
  Camera camera(earth, CameraMode::free, make_pose(earth, {{89.9, 30}, 10000}, {}));
  Pose eye;
  for (int frame = 0; frame < 150; ++frame) eye = camera.update(with_key(Key::w), tick, {}, 0);
  const Geodetic place = to_geodetic(earth, eye.position);
  EXPECT_NEAR(place.where.lon, -150, 1e-4);
  EXPECT_NEAR(place.height, 10000, 1e-3);
  EXPECT_NEAR(attitude_of(earth, eye).heading, 180, 1e-4);
  EXPECT_NEAR(attitude_of(earth, eye).pitch, 0, 1e-6);
}

TEST(FreeCamera, SpeedGrowsWithHeightAboveTheGround) {
  const Pose start = make_pose(earth, {{0, 0}, 2000}, {});
  const auto step_over = [&](double ground) {
    return seen_from(
               start,
               Camera(earth, CameraMode::free, start).update(with_key(Key::d), tick, {}, ground).position)
        .y;
  };
  EXPECT_NEAR(step_over(1000) / step_over(1900), 10, 1e-3);
  EXPECT_GT(step_over(1900), 0);
}

TEST(FreeCamera, StopsAboveTheGround) {
  Camera camera(moon, CameraMode::free, make_pose(moon, {{0, 0}, -1990}, {}));
  Pose eye;
  for (int frame = 0; frame < 200; ++frame) eye = camera.update(with_key(Key::q), tick, {}, -2000);
  EXPECT_NEAR(to_geodetic(moon, eye.position).height, -1998.5, 0.5);
}

TEST(WalkingCamera, DropsToEyeHeightUprightAndFollowsTheGround) {
  Camera camera(earth, CameraMode::cockpit, {});
  const Pose seated = camera.update({}, tick, banking_aircraft(), 0);
  const Pose eye = camera.update(with_key(Key::five), tick, banking_aircraft(), 500);
  EXPECT_NEAR(to_geodetic(earth, eye.position).height, 501.7, 1e-6);
  EXPECT_NEAR(to_geodetic(earth, eye.position).where.lat, to_geodetic(earth, seated.position).where.lat,
              1e-10);
  EXPECT_NEAR(attitude_of(earth, eye).heading, 250, 0.01);
  EXPECT_NEAR(attitude_of(earth, eye).roll, 0, 1e-6);
  camera.set_eye_height(1);
  EXPECT_NEAR(to_geodetic(earth, camera.update(with_key(Key::e), tick, {}, 480).position).height, 481, 1e-6);
}

TEST(WalkingCamera, KeepsItsPaceWhereverItLooksAndAcrossAPole) {
  const Pose start = make_pose(moon, {{-89.9999, 30}, 1.7}, {180, -60, 0});
  const auto after_ten_seconds = [&](std::initializer_list<Key> keys) {
    UserInput input;
    for (const Key key : keys) input.held_keys.set(static_cast<size_t>(key));
    Camera camera(moon, CameraMode::walk, start);
    Pose eye;
    for (int frame = 0; frame < 500; ++frame) eye = camera.update(input, tick, {}, 0);
    return eye;
  };
  const Pose ahead = after_ten_seconds({Key::w});
  EXPECT_NEAR(glm::distance(ahead.position, start.position), 14, 1e-3);
  EXPECT_NEAR(to_geodetic(moon, ahead.position).where.lon, -150, 1e-3);
  EXPECT_NEAR(attitude_of(moon, ahead).pitch, -60, 1e-6);
  EXPECT_NEAR(glm::distance(after_ten_seconds({Key::w, Key::d}).position, start.position), 14, 1e-3);
  EXPECT_NEAR(seen_from(start, after_ten_seconds({Key::a, Key::shift}).position).y, -42, 1e-3);
}

}  // namespace
}  // namespace earthrise::ui
