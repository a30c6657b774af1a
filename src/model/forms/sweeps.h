#pragma once

#include "model/model.h"

// Skins swept from outlines. Each function adds to a mesh.
namespace earthrise::model::forms {

/// With so many sides, a polygon is within 0.22% of its circle's radius.
inline constexpr int round_sides = 48;

/// A point of an outline, and its outward normal, which is to the left of the way that the outline runs.
struct Station {
  glm::vec2 at;
  glm::vec2 normal;
};
/// A smooth stretch of an outline.
using Run = std::vector<Station>;

[[nodiscard]] Run straight(glm::vec2 from, glm::vec2 to);
[[nodiscard]] inline glm::vec2 unit_at(double radians) { return {std::cos(radians), std::sin(radians)}; }

/// Makes triangles of the vertices from `first` on, which lie in rows of `columns`. They face along the way
/// of a row crossed with the way from row to row. Those with two corners in one place are left out.
void stitch(Mesh& mesh, size_t first, size_t columns);

/// Some sides of a polygon about the x axis, counted from y towards z.
struct Sector {
  int sides = round_sides;
  int first = 0;
  int count = sides;
  glm::vec4 colour{1};
};

/// About the x axis. Stations are (x, radius).
void revolve(Mesh& mesh, std::span<const Run> profile, const Sector& sector = {});

/// From x = -0.5 to 0.5. Stations are (y, z).
void extrude(Mesh& mesh, std::span<const Run> outline);
/// Both flat ends of that, between the outline and a second loop of as many points, which lies to its right.
void close_ends(Mesh& mesh, std::span<const glm::vec2> outer, std::span<const glm::vec2> inner);

struct Knot {
  glm::vec3 at;
  float radius;
};

/// A closed tube, with mitred bends. Knots that repeat the last are passed over.
void add_tube(Mesh& mesh, std::span<const Knot> path, int sides);

/// Of one node, and `is_generated`.
[[nodiscard]] Model model_of(Mesh mesh, const Material& material = {});

}  // namespace earthrise::model::forms
