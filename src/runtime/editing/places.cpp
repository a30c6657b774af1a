#include "runtime/editing/places.h"

#include <fmt/core.h>

#include "command/fields.h"
#include "instruments/conformal/projector.h"
#include "world/local_frame.h"

namespace earthrise::runtime {

glm::dvec3 numbers_of_place(const world::Snapshot& world, const glm::dvec3& position) {
  if (!world.has_planet) return world.frame->to_local({position}).position;
  const Planet& planet = world.ground->planet();
  const Geodetic place = to_geodetic(planet.body(), position);
  return {place.where.lat, place.where.lon, place.height - planet.sea_level(place.where)};
}

double height_of_place(const world::Snapshot& world, const glm::dvec3& position) {
  return glm::dot(numbers_of_place(world, position),
                  world.has_planet ? glm::dvec3(0, 0, 1) : world.frame->up);
}

Attitude attitude_in(const world::Snapshot& world, const Pose& pose) {
  return attitude_of(world.ground->planet().body(),
                     {world.has_planet ? pose.position : world.frame->pose.position, pose.parent_from_body});
}

void put_place(google::protobuf::Message& words, const world::Snapshot& world, const glm::dvec3& position) {
  const glm::dvec3 steps = world.has_planet ? glm::dvec3(1e8, 1e8, 1e3) : glm::dvec3(1e4);
  const glm::dvec3 numbers = glm::round(numbers_of_place(world, position) * steps) / steps + 0.0;
  command::set_field(words, world.has_planet ? "pos" : "at", std::span(&numbers.x, 3));
}

void put_attitude(google::protobuf::Message& words, const Attitude& attitude) {
  const glm::dvec3 numbers =
      glm::round(glm::dvec3(attitude.heading, attitude.pitch, attitude.roll) * 100.0) / 100.0 + 0.0;
  command::set_field(words, "rot", std::span(&numbers.x, 3));
}

std::optional<size_t> Sight::nearest_to(glm::dvec2 pixel, std::span<const glm::dvec3> positions) const {
  std::optional<size_t> nearest;
  double least = 14;
  for (size_t n = 0; n < positions.size(); ++n) {
    const std::optional<glm::dvec2> drawn = instruments::pixel_in(view, positions[n] - view.eye.position);
    if (!drawn || glm::distance(*drawn + corner, pixel) >= least) continue;
    least = glm::distance(*drawn + corner, pixel);
    nearest = n;
  }
  return nearest;
}

}  // namespace earthrise::runtime
