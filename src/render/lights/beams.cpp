#include "render/lights/beams.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace earthrise::render {
namespace {

/// Degrees. Outside its map, a beam casts no shadows.
constexpr double widest_map = 150;
/// A beam whose whole range spans fewer pixels gets no map.
constexpr double least_beam_pixels = 16;

/// Looks along the axis, and keeps level so that the texels do not turn.
glm::dquat aimed_along(const glm::dvec3& axis, const glm::dvec3& place) {
  glm::dvec3 right = glm::cross(axis, glm::normalize(place));
  if (glm::length(right) < 0.1)
    right = glm::cross(axis, std::abs(axis.z) < 0.7 ? glm::dvec3(0, 0, 1) : glm::dvec3(1, 0, 0));
  right = glm::normalize(right);
  return glm::quat_cast(glm::dmat3(axis, right, glm::cross(axis, right)));
}

Beam beam_of(const Outlook& outlook, uint32_t index, int side) {
  const LocalLight& light = outlook.lights.local[index];
  const double width = glm::degrees(4 * std::asin(std::min(light.outer_chord / 2.0, 1.0)));
  const glm::dvec3 place = outlook.view.eye.position + glm::dvec3(light.offset);
  const optics::View map{{place, aimed_along(glm::normalize(glm::dvec3(light.axis)), place)},
                         optics::centred_frustum(std::min(width, widest_map), side, side),
                         side,
                         side};
  Beam beam{.index = index,
            .light = light,
            .clip_from_offset = glm::translate(optics::clip_from_offset(map), -glm::dvec3(light.offset)),
            .texel = optics::pixel_angle(map),
            .sides = width <= widest_map ? optics::side_normals(map) : std::array<glm::dvec3, 4>{}};
  for (const world::Entity& entity : outlook.world.entities) {
    if (entity.shown() && &entity != outlook.lights.carriers[index] &&
        beam.may_reach(box_of(entity, outlook.view)))
      beam.entities.push_back(&entity);
  }
  return beam;
}

}  // namespace

double Box::distance_squared(const glm::dvec3& offset) const {
  const glm::dvec3 outside = glm::max(glm::abs((offset - middle) * axes) - halves, 0.0);
  return glm::dot(outside, outside);
}

Box box_of(const terrain::TileShape& tile, const optics::View& view, const Quality& quality) {
  const glm::dvec3 halves = (tile.high - tile.low) / 2.0;
  const glm::dvec3 middle = tile.origin + tile.axes * (tile.low + halves) - view.eye.position;
  const double stray = 4 * quality.terrain.mesh_pixels * optics::pixel_angle(view) *
                       (glm::length(middle) + glm::length(halves));
  return {middle, tile.axes, halves + stray * glm::dvec3(0.1, 0.1, 1)};
}

Box box_of(const world::Entity& entity, const optics::View& view) {
  return {entity.pose.position - view.eye.position, glm::dmat3(1), glm::dvec3(entity.radius)};
}

bool Beam::may_reach(const Box& box) const {
  const glm::dvec3 lamp = light.offset;
  return box.distance_squared(lamp) * light.inverse_range_squared < 1 &&
         std::ranges::all_of(
             sides,
             [&](const glm::dvec3& inward) {
               return glm::dot(box.middle - lamp, inward) +
                          glm::dot(box.halves, glm::abs(inward * box.axes)) >=
                      0;
             });
}

size_t beam_count(const Quality& quality) { return std::min<size_t>(quality.shadowed_spots, most_beams); }

int beam_side(const Quality& quality) { return std::min(quality.shadow_side, 1024); }

std::vector<Beam> choose_beams(const Outlook& outlook, const Quality& quality) {
  std::vector<Beam> beams;
  for (const uint32_t index : outlook.lights.casters) {
    if (beams.size() == beam_count(quality)) break;
    const LocalLight& light = outlook.lights.local[index];
    const double ranges_away = glm::length(light.offset) * std::sqrt(light.inverse_range_squared);
    if (ranges_away * optics::pixel_angle(outlook.view) * least_beam_pixels < 1)
      beams.push_back(beam_of(outlook, index, beam_side(quality)));
  }
  return beams;
}

}  // namespace earthrise::render
