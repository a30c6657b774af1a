#include "scene/modelica/figure.h"

#include <algorithm>

#include "core/text.h"

namespace earthrise::scene::modelica {
namespace {

/// In widths of an arrow's shaft.
constexpr double head_length = 5;
constexpr double head_radius = 1.3;

double within(double value, double low, double high) { return value > low ? std::min(value, high) : low; }

/// The shape's axes in its object's frame. Libraries often give directions that are 0, or parallel.
glm::dmat3 axes_along(const glm::dvec3& length_dir, const glm::dvec3& width_dir) {
  const auto unit = [](const glm::dvec3& way, const glm::dvec3& otherwise) {
    return glm::length(way) > 1e-10 ? glm::normalize(way) : otherwise;
  };
  const glm::dvec3 x = unit(length_dir, {1, 0, 0});
  glm::dvec3 z = glm::cross(x, unit(width_dir, {0, 1, 0}));
  if (!(glm::dot(z, z) > 1e-6))
    z = glm::cross(x, std::abs(x.x) > 0.9 ? glm::dvec3(0, 1, 0) : glm::dvec3(1, 0, 0));
  z = glm::normalize(z);
  return {x, glm::cross(z, x), z};
}

/// Its size, and how far along its length direction our origin lies from Modelica's.
std::pair<glm::dvec3, double> measures_of(const Figure& figure, const Fields& fields) {
  glm::dvec3 size = fields.three(slot::size);
  if (figure.shape == command::SHAPE_FILE) return {fields.scalars[slot::extra] > 0 ? size : glm::dvec3(1), 0};
  if (figure.shape == command::SHAPE_ARROW) {
    const double length = glm::length(fields.three(slot::length_dir)) * figure.scale;
    const double shaft = std::min(figure.shaft, length / (3.2 * head_length));
    const double start = fields.scalars[slot::head_at_origin] != 0 ? -length : 0;
    if (!figure.is_second_head) return {{length, shaft, shaft}, start};
    // Thinner, so that the two shafts do not flicker.
    const double thinner = fields.scalars[slot::two_headed] != 0 ? 0.98 * shaft : 0;
    return {{length - 0.75 * head_length * shaft, thinner, thinner}, start};
  }
  // Modelica gives twice the wire's width.
  if (figure.shape == command::SHAPE_SPRING) size.z /= 2;
  const double middle = size.x / 2;
  // Shafts often end flush with what they join, and two faces in one plane would flicker.
  if (size.x != 0 && (figure.shape == command::SHAPE_CYLINDER || figure.shape == command::SHAPE_PIPE))
    size.x += std::copysign(std::min(std::abs(size.x), std::abs(size.y)) / 1000, size.x);
  return {size, middle};
}

}  // namespace

std::optional<command::Shape> shape_named(std::string_view type) {
  using namespace command;
  constexpr auto shapes = std::to_array<std::pair<std::string_view, Shape>>({{"box", SHAPE_BOX},
                                                                             {"sphere", SHAPE_SPHERE},
                                                                             {"cylinder", SHAPE_CYLINDER},
                                                                             {"pipecylinder", SHAPE_PIPE},
                                                                             {"cone", SHAPE_CONE},
                                                                             {"pipe", SHAPE_PIPE},
                                                                             {"beam", SHAPE_BEAM},
                                                                             {"gearwheel", SHAPE_GEARWHEEL},
                                                                             {"spring", SHAPE_SPRING}});
  for (const auto& [name, shape] : shapes) {
    if (name == to_lower(type)) return shape;
  }
  return {};
}

Stance stance_of(const Figure& figure, const Fields& fields) {
  constexpr double farthest = 5e8;
  Stance stance{.gloss = within(fields.scalars[slot::gloss], 0, 1),
                .extra = std::isfinite(fields.scalars[slot::extra]) ? fields.scalars[slot::extra] : 0};
  for (int n = 0; n < 3; ++n) stance.colour[n] = within(fields.three(slot::colour)[n] / 255, 0, 1);

  const auto [size, along] = measures_of(figure, fields);
  glm::dmat3 axes = axes_along(fields.three(slot::length_dir), fields.three(slot::width_dir));
  const glm::dvec3 at =
      fields.three(slot::origin) + fields.world_from_object * (fields.three(slot::offset) + axes[0] * along);
  if (size.x < 0) axes = {-axes[0], -axes[1], axes[2]};
  const glm::dquat turn = fields.world_from_object * glm::quat_cast(axes);
  stance.is_lost = !(glm::length(at) < farthest && glm::length(size) < farthest && glm::length(turn) > 0.5);
  if (stance.is_lost) return stance;
  stance.at = at;
  stance.turn = turn;
  // A box with no height is a plate, but Modelica's libraries hide a shape by giving it no length.
  const bool is_plate = figure.shape == command::SHAPE_BOX && size.y != 0 && size.z != 0;
  if ((size.x != 0 || is_plate) && (size.y != 0 || size.z != 0)) stance.size = glm::abs(size);
  return stance;
}

void set_details(command::Entity& entity, const Figure& figure, const Stance& stance) {
  entity.set_gloss(stance.gloss);
  const double extra = stance.extra;
  if (figure.shape == command::SHAPE_CYLINDER) entity.set_marked(extra > 0);
  if (figure.shape == command::SHAPE_CONE) entity.set_ratio(within(extra, 0, 1000));
  if (figure.shape == command::SHAPE_PIPE) entity.set_ratio(within(extra, 0, 1));
  if (figure.shape == command::SHAPE_SPRING) entity.set_windings(extra > 0 ? within(extra, 0.1, 200) : 5);
  if (figure.shape == command::SHAPE_GEARWHEEL) {
    const double teeth = extra == 0 ? 20 : within(std::round(std::abs(extra)), 3, 1000);
    entity.set_teeth(static_cast<int>(extra < 0 ? -teeth : teeth));
  }
}

double reach_of(const Figure& figure, const Stance& stance, const glm::dvec3& direction) {
  const glm::dvec3 way = glm::conjugate(stance.turn) * direction;
  const glm::dvec3 half = glm::abs(way) * stance.size / 2.0;
  const double round = glm::length(glm::dvec2(half.y, half.z));
  const double origin = glm::dot(stance.at, direction);
  switch (figure.shape) {
    case command::SHAPE_FILE: {
      const glm::dvec3 scaled = way * stance.size;
      const glm::dvec3 corner = glm::max(figure.cad.bounds.min * scaled, figure.cad.bounds.max * scaled);
      return origin + corner.x + corner.y + corner.z;
    }
    case command::SHAPE_ARROW:
      return origin + std::max(way.x * stance.size.x, 0.0) + 2 * head_radius * round;
    case command::SHAPE_BOX:
      return origin + half.x + half.y + half.z;
    case command::SHAPE_SPHERE:
      return origin + glm::length(half);
    case command::SHAPE_BEAM:
      return origin + half.x + glm::length(glm::dvec2(way)) * stance.size.y / 2 + half.z;
    case command::SHAPE_SPRING:
      return origin + half.x + glm::length(glm::dvec2(way.y, way.z)) * stance.size.y / 2;
    case command::SHAPE_CONE:
      return origin + half.x + round * within(stance.extra, 1, 1000);
    case command::SHAPE_GEARWHEEL:
      // Teeth and rims stand outside the pitch circle.
      return origin + half.x +
             round * (1 + (stance.extra < 0 ? 6 : 2) / within(std::abs(stance.extra), 8, 1000));
    default:
      return origin + half.x + round;
  }
}

}  // namespace earthrise::scene::modelica
