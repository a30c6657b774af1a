#pragma once

#include "command/schema.pb.h"
#include "scene/modelica/cad.h"
#include "scene/modelica/motion.h"

// How Modelica's shapes and vectors become ours. Metres, in the model's world frame.
namespace earthrise::scene::modelica {

/// A part as one entity.
struct Figure {
  std::string name;
  /// Among the visual's parts.
  size_t part = 0;
  command::Shape shape = command::SHAPE_BOX;
  /// Of a file.
  Cad cad;
  /// Of an arrow: the metres for each unit of its quantity, and the width of its shaft.
  double scale = 1;
  double shaft = 0;
  /// It is the hinder arrow of a vector with two heads.
  bool is_second_head = false;
};

/// Absent if that is no built-in type of Modelica's.
[[nodiscard]] std::optional<command::Shape> shape_named(std::string_view type);

/// All that commands say of a figure at one instant. It is within their limits.
struct Stance {
  glm::dvec3 at{0};
  glm::dquat turn{1, 0, 0, 0};
  /// All 0 if there is nothing to draw.
  glm::dvec3 size{0};
  /// These are from 0 to 1.
  glm::dvec3 colour{0};
  double gloss = 0;
  double extra = 0;
  /// A number that places it is not finite, or is absurd.
  bool is_lost = false;

  [[nodiscard]] bool is_drawn() const { return size != glm::dvec3(0); }
};

[[nodiscard]] Stance stance_of(const Figure& figure, const Fields& fields);

/// Sets the gloss, and what `extra` means for that shape.
void set_details(command::Entity& entity, const Figure& figure, const Stance& stance);

/// The greatest dot product of `direction` with any of its points, or a little more.
[[nodiscard]] double reach_of(const Figure& figure, const Stance& stance, const glm::dvec3& direction);

}  // namespace earthrise::scene::modelica
