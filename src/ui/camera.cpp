#include "ui/camera.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace earthrise::ui {
namespace {

constexpr double degrees_per_pixel = 0.15;
constexpr double zoom_per_notch = 1.15;
/// Metres that a moving eye keeps above the ground.
constexpr double clearance = 1.5;
constexpr double farthest = 1e9;
/// Seconds. A stalled frame must not throw the eye far.
constexpr double longest_step = 0.25;

/// In radii of the subject.
constexpr double longest_chase = 200;

double radius_of(const Subject& subject) { return subject.radius > 0 ? subject.radius : 1; }

Attitude dragged(Attitude look, const UserInput& input) {
  look.heading += input.drag_x * degrees_per_pixel;
  if (input.drag_y != 0) look.pitch = std::clamp(look.pitch - input.drag_y * degrees_per_pixel, -89.0, 89.0);
  return look;
}

double zoomed(double distance, const UserInput& input) {
  return distance * std::pow(zoom_per_notch, -input.wheel);
}

/// The level attitude, at `centre`, of the line from the eye to it.
Attitude look_at(const Body& body, const glm::dvec3& eye, const glm::dvec3& centre) {
  const glm::dvec3 ned = glm::conjugate(planet_from_ned(to_geodetic(body, centre).where)) * (centre - eye);
  return {glm::degrees(std::atan2(ned.y, ned.x)), glm::degrees(std::atan2(-ned.z, std::hypot(ned.x, ned.y)))};
}

Attitude chase_look_at(const Body& body, const Subject& subject, const ChaseView& chase) {
  return {attitude_of(body, subject.pose).heading + chase.look.heading, chase.look.pitch};
}

/// An eye that sees `centre` along `look`, lifted if that would put it under the ground. Close to a small
/// thing, it may come lower.
Pose facing(const Body& body, const glm::dvec3& centre, const Attitude& look, double distance,
            double ground_height) {
  const double lowest = ground_height + std::min(clearance, 0.1 * distance);
  const glm::dquat planet_from_local = planet_from_ned(to_geodetic(body, centre).where);
  const glm::dquat planet_from_eye = planet_from_local * ned_from_body(look);
  const glm::dvec3 eye = centre - planet_from_eye * glm::dvec3(distance, 0, 0);
  const Geodetic place = to_geodetic(body, eye);
  if (place.height >= lowest) return {eye, planet_from_eye};
  const glm::dvec3 lifted = to_planet(body, {place.where, lowest});
  return {lifted, planet_from_local * ned_from_body({look.heading, look_at(body, lifted, centre).pitch})};
}

/// Where the line of sight, lowered if need be to well under the horizon, meets ground of one height.
glm::dvec3 ground_ahead(const Body& body, const Pose& eye, double ground_height) {
  const Geodetic place = to_geodetic(body, eye.position);
  const double ground = body.equatorial_radius + ground_height;
  const double radius = ground + std::max(place.height - ground_height, clearance);
  const double horizon = -glm::degrees(std::acos(ground / radius));
  Attitude look = attitude_of(body, eye);
  look.pitch = std::min(look.pitch, glm::mix(horizon, -90.0, 0.1));
  const double to_closest = -radius * std::sin(glm::radians(look.pitch));
  const double range =
      to_closest - std::sqrt(to_closest * to_closest - (radius - ground) * (radius + ground));
  return make_pose(body, place, look).to_parent({range, 0, 0});
}

/// -1, 0 or 1 along forward, right and up.
glm::dvec3 steering(const UserInput& input) {
  const auto either = [&](Key letter, Key arrow) { return input.held(letter) || input.held(arrow) ? 1 : 0; };
  return {either(Key::w, Key::up) - either(Key::s, Key::down),
          either(Key::d, Key::right) - either(Key::a, Key::left),
          (input.held(Key::e) ? 1 : 0) - (input.held(Key::q) ? 1 : 0)};
}

}  // namespace

bool works_camera(const UserInput& input) {
  const auto is_pressed = [&](Key key) { return input.pressed(key); };
  return input.drag_x != 0 || input.drag_y != 0 || input.wheel != 0 || steering(input) != glm::dvec3(0) ||
         std::ranges::any_of(
             std::array{Key::one, Key::two, Key::three, Key::four, Key::five, Key::n, Key::tab}, is_pressed);
}

Camera::Camera(const Body& body, CameraMode mode, const Pose& pose, const ChaseView& chase)
    : body_(body), mode_(mode), pose_(pose), chase_(chase) {}

void Camera::set_mode(CameraMode mode) {
  mode_ = mode;
  head_ = {};
  chase_zoom_ = 1;
  orbit_.reset();
}

Pose Camera::update(const UserInput& input, double dt, const std::optional<Subject>& subject,
                    double ground_height) {
  constexpr std::array keys{Key::one, Key::two, Key::three, Key::four, Key::five};
  for (size_t i = 0; i < keys.size(); ++i) {
    if (input.pressed(keys[i])) set_mode(static_cast<CameraMode>(i));
  }
  if (mode_ == CameraMode::orbit) {
    pose_ = orbit(input, subject, ground_height);
  } else if (mode_ == CameraMode::walk) {
    pose_ = walk(input, dt, ground_height);
  } else if (mode_ == CameraMode::free || !subject) {
    pose_ = fly(input, dt, ground_height);
  } else {
    pose_ = mode_ == CameraMode::cockpit ? cockpit(input, *subject) : chase(input, *subject, ground_height);
  }
  return pose_;
}

Pose Camera::cockpit(const UserInput& input, const Subject& subject) {
  head_ = dragged(head_, input);
  return {subject.pose.to_parent(subject.eye), subject.pose.parent_from_body * ned_from_body(head_)};
}

Pose Camera::chase(const UserInput& input, const Subject& subject, double ground_height) {
  chase_zoom_ = std::clamp(zoomed(chase_zoom_, input), closest_distance / chase_.distance,
                           longest_chase / chase_.distance);
  return facing(body_, subject.pose.position, chase_look_at(body_, subject, chase_),
                chase_.distance * chase_zoom_ * radius_of(subject), ground_height);
}

Pose Camera::orbit(const UserInput& input, const std::optional<Subject>& subject, double ground_height) {
  const double closest = subject ? closest_distance * radius_of(*subject) : clearance;
  if (!orbit_ || orbit_->about_subject != subject.has_value()) {
    const glm::dvec3 centre =
        subject ? subject->pose.to_parent(subject->centre) : ground_ahead(body_, pose_, ground_height);
    orbit_ = {centre, look_at(body_, pose_.position, centre), glm::distance(pose_.position, centre),
              subject.has_value()};
    if (subject && (orbit_->distance < closest || orbit_->distance > longest_chase * radius_of(*subject))) {
      orbit_->look = chase_look_at(body_, *subject, chase_);
      orbit_->distance = chase_.distance * radius_of(*subject);
    }
  }
  if (subject) orbit_->centre = subject->pose.to_parent(subject->centre);
  orbit_->look = dragged(orbit_->look, input);
  if (!subject) orbit_->look.pitch = std::min(orbit_->look.pitch, 0.0);
  orbit_->distance = std::clamp(zoomed(orbit_->distance, input), closest, std::max(closest, farthest));
  const Pose eye = facing(body_, orbit_->centre, orbit_->look, orbit_->distance, ground_height);
  return {eye.to_parent({0, -aside_ * orbit_->distance, 0}), eye.parent_from_body};
}

Pose Camera::fly(const UserInput& input, double dt, double ground_height) {
  speed_scale_ = std::clamp(speed_scale_ * std::pow(zoom_per_notch, input.wheel), 0.01, 100.0);
  const glm::dvec3 steer = steering(input);
  if (steer == glm::dvec3(0) && input.drag_x == 0 && input.drag_y == 0) return pose_;

  dt = std::min(dt, longest_step);
  const Geodetic place = to_geodetic(body_, pose_.position);
  Attitude look = dragged(attitude_of(body_, pose_), input);
  look.roll *= std::exp(-6 * dt);
  const double speed = pace_.value_or(std::max(place.height - ground_height, 10.0)) * speed_scale_ *
                       (input.held(Key::shift) ? 5 : 1);
  const glm::dvec3 step_ned = speed * dt *
                              (ned_from_body({look.heading, look.pitch}) * glm::dvec3(steer.x, steer.y, 0) -
                               glm::dvec3(0, 0, steer.z));
  return stepped({step_ned.x, step_ned.y},
                 std::max(std::min(place.height - step_ned.z, farthest), ground_height + clearance), look);
}

Pose Camera::walk(const UserInput& input, double dt, double ground_height) {
  constexpr double walking_speed = 1.4;
  stride_ = std::clamp(stride_ * std::pow(zoom_per_notch, input.wheel), 0.1, 30.0);
  Attitude look = dragged(attitude_of(body_, pose_), input);
  look = {look.heading, std::clamp(look.pitch, -89.0, 89.0), 0};
  const glm::dvec3 steer(glm::dvec2(steering(input)), 0);
  const double metres =
      walking_speed * stride_ * (input.held(Key::shift) ? 3 : 1) * std::min(dt, longest_step);
  const glm::dvec3 step_ned =
      ned_from_body({look.heading}) * steer * (metres / std::max(glm::length(steer), 1.0));
  return stepped({step_ned.x, step_ned.y}, ground_height + eye_height_, look);
}

// Carrying the axes along with the vertical keeps the eye level, and on a great circle across a pole.
Pose Camera::stepped(glm::dvec2 step, double height, const Attitude& look) const {
  const LatLon from = to_geodetic(body_, pose_.position).where;
  const glm::dquat planet_from_local = planet_from_ned(from);
  const LatLon to = to_geodetic(body_, pose_.position + planet_from_local * glm::dvec3(step, 0)).where;
  const glm::dquat carried(up_at(from), up_at(to));
  return {to_planet(body_, {to, height}), carried * planet_from_local * ned_from_body(look)};
}

}  // namespace earthrise::ui
