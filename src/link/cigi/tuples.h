#pragma once

#include "command/schema.pb.h"
#include "geo/pose.h"

// Between packets' vectors and commands' tuples.
namespace earthrise::link::cigi {

/// Of a packet's `angles`.
[[nodiscard]] inline Attitude to_attitude(const glm::dvec3& angles) { return {angles.z, angles.y, angles.x}; }
[[nodiscard]] inline glm::dvec3 to_angles(const Attitude& attitude) {
  return {attitude.roll, attitude.pitch, attitude.heading};
}

[[nodiscard]] inline glm::dvec3 to_vector(const command::Vector& tuple) {
  return {tuple.x(), tuple.y(), tuple.z()};
}

inline void fill(command::Vector& tuple, const glm::dvec3& vector) {
  tuple.set_x(vector.x);
  tuple.set_y(vector.y);
  tuple.set_z(vector.z);
}

inline void fill(command::Rotation& tuple, const Attitude& attitude) {
  tuple.set_heading(attitude.heading);
  tuple.set_pitch(attitude.pitch);
  tuple.set_roll(attitude.roll);
}

}  // namespace earthrise::link::cigi
