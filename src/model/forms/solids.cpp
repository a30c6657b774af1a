#include "model/forms/solids.h"

#include <algorithm>
#include <array>
#include <glm/gtc/constants.hpp>

#include "model/forms/sweeps.h"

namespace earthrise::model::forms {
namespace {

constexpr double half_turn = glm::pi<double>();

std::vector<Run> polyline(std::initializer_list<glm::vec2> corners) {
  std::vector<Run> runs;
  runs.reserve(corners.size());
  for (const glm::vec2* at = corners.begin(); at + 1 != corners.end(); ++at)
    runs.push_back(straight(at[0], at[1]));
  return runs;
}

Mesh lathed(std::span<const Run> profile, const Sector& sector = {}) {
  Mesh mesh;
  revolve(mesh, profile, sector);
  return mesh;
}

/// Near a point, normals turn so fast that one row of triangles would show its facets.
void add_rings_near_point(Run& slope) {
  if (slope.back().at.y > 0) return;
  const Station base = slope.front();
  for (const float share : {0.6F, 0.9F})
    slope.insert(slope.end() - 1, {glm::mix(base.at, slope.back().at, share), base.normal});
}

/// Clockwise.
Run arc(glm::vec2 centre, float radius, double from, double to) {
  const int steps =
      std::max(static_cast<int>(std::ceil((from - to) * round_sides / 2 / half_turn - 1e-6)), 1);
  Run run(steps + 1);
  for (int i = 0; i <= steps; ++i) {
    const glm::vec2 out = unit_at(glm::mix(from, to, static_cast<double>(i) / steps));
    run[i] = {centre + out * radius, out};
  }
  return run;
}

/// Makes each run start on the very point where the last one ends, and gives all the points once.
std::vector<glm::vec2> closed_loop(std::vector<Run>& outline) {
  std::erase_if(outline, [](const Run& run) { return run.empty(); });
  std::vector<glm::vec2> loop;
  for (size_t r = 0; r < outline.size(); ++r) {
    outline[r].back().at = outline[(r + 1) % outline.size()].front().at;
    for (size_t i = 0; i + 1 < outline[r].size(); ++i) loop.push_back(outline[r][i].at);
  }
  return loop;
}

/// All of the outline must be in sight of the origin.
Mesh prism(std::vector<Run> outline) {
  const std::vector<glm::vec2> loop = closed_loop(outline);
  Mesh mesh;
  extrude(mesh, outline);
  close_ends(mesh, loop, std::vector(loop.size(), glm::vec2(0)));
  return mesh;
}

/// Involute teeth with a pressure angle of 20 degrees, on a pitch circle 1 wide.
class Teeth {
 public:
  /// The heights over and under the pitch circle are in modules.
  Teeth(int count, double addendum, double dedendum)
      : count_(count), tip_(0.5 + addendum / count), root_(0.5 - dedendum / count) {}

  [[nodiscard]] std::vector<Run> outline() const {
    const double pitch = 2 * half_turn / count_;
    const double at_tip = half_angle(tip_);
    const double at_root = half_angle(root_);
    std::vector<Run> runs;
    for (int tooth = 0; tooth < count_; ++tooth) {
      const double middle = -pitch * tooth;
      runs.insert(runs.end(),
                  {flank(middle, 1), arc({}, static_cast<float>(tip_), middle + at_tip, middle - at_tip),
                   flank(middle, -1),
                   arc({}, static_cast<float>(root_), middle - at_root, middle - pitch + at_root)});
    }
    return runs;
  }

 private:
  [[nodiscard]] double pressure_at(double radius) const { return std::acos(std::min(base_ / radius, 1.0)); }

  /// From a tooth's middle to its flank. Below the base circle, the flank is radial.
  [[nodiscard]] double half_angle(double radius) const {
    const auto involute = [](double angle) { return std::tan(angle) - angle; };
    const double on_pitch = half_turn / 2 / count_;
    return std::max(on_pitch + involute(pressure_at(0.5)) - involute(pressure_at(radius)), on_pitch / 20);
  }

  /// Clockwise: up the side of greater angles, or down the other.
  [[nodiscard]] Run flank(double middle, double side) const {
    const int steps = count_ > 60 ? 3 : 6;
    const double foot = std::max(base_, root_);
    Run run;
    for (int i = foot > root_ ? -1 : 0; i <= steps; ++i) {
      const double radius =
          i < 0 ? root_ : glm::mix(foot, tip_, std::pow(static_cast<double>(i) / steps, 1.5));
      const double angle = middle + side * half_angle(radius);
      run.push_back({unit_at(angle) * static_cast<float>(radius),
                     unit_at(angle + side * (half_turn / 2 - pressure_at(radius)))});
    }
    if (side < 0) std::ranges::reverse(run);
    return run;
  }

  int count_;
  double tip_;
  double root_;
  double base_ = 0.5 * std::cos(glm::radians(20.0));
};

/// Its gaps have the shape of teeth.
Mesh internal_gear(int teeth) {
  std::vector<Run> outline = Teeth(teeth, 1.25, 1).outline();
  const std::vector<glm::vec2> loop = closed_loop(outline);
  for (Run& run : outline) {
    std::ranges::reverse(run);
    for (Station& station : run) station.normal *= -1;
  }
  const auto radius = static_cast<float>(0.5 + 1.25 / teeth + std::max(1.5 / teeth, 0.04));
  std::vector<glm::vec2> rim(loop.size());
  std::ranges::transform(loop, rim.begin(), [&](glm::vec2 at) { return glm::normalize(at) * radius; });
  Run& outside = outline.emplace_back(rim.size() + 1);
  for (size_t i = 0; i < outside.size(); ++i)
    outside[i] = {rim[i % rim.size()], rim[i % rim.size()] / radius};
  Mesh mesh;
  extrude(mesh, outline);
  close_ends(mesh, rim, loop);
  return mesh;
}

/// The share of its length that a spring has risen. Its pitch comes from nothing within `ease` of each end.
double risen(double share, double ease) {
  if (share > 0.5) return 1 - risen(1 - share, ease);
  return (share < ease ? share * share / (2 * ease) : share - ease / 2) / (1 - ease);
}

}  // namespace

Mesh unit_box() {
  std::vector<Run> square = polyline({{0.5, 0.5}, {0.5, -0.5}, {-0.5, -0.5}, {-0.5, 0.5}, {0.5, 0.5}});
  Mesh mesh;
  extrude(mesh, square);
  for (const float side : {-0.5F, 0.5F}) {
    const size_t first = mesh.vertices.size();
    for (const glm::vec2 corner : {glm::vec2(-1, -1), {1, -1}, {-1, 1}, {1, 1}})
      mesh.vertices.push_back({{side, corner.x * side, corner.y / 2}, {2 * side, 0, 0}});
    stitch(mesh, first, 2);
  }
  return mesh;
}

Mesh unit_sphere() {
  constexpr int rings = 30;
  Run meridian(rings + 1);
  for (int ring = 0; ring <= rings; ++ring) {
    glm::vec2 out = unit_at(half_turn * (rings - ring) / rings);
    if (ring == 0) out.y = 0;
    meridian[ring] = {out / 2.0F, out};
  }
  return lathed({&meridian, 1}, {.sides = 2 * rings});
}

Mesh unit_cylinder(bool marked) {
  const std::vector<Run> profile = polyline({{-0.5, 0}, {-0.5, 0.5}, {0.5, 0.5}, {0.5, 0}});
  if (!marked) return lathed(profile);
  Mesh mesh = lathed(profile, {.first = 1, .count = round_sides - 2});
  revolve(mesh, profile, {.first = -1, .count = 2, .colour = {0.04, 0.04, 0.04, 1}});
  return mesh;
}

Mesh unit_cone(double ratio) {
  std::vector<Run> profile = polyline({{-0.5, 0}, {-0.5, 0.5}, {0.5, ratio / 2}, {0.5, 0}});
  add_rings_near_point(profile[1]);
  return lathed(profile);
}

Mesh unit_pipe(double ratio) {
  if (ratio <= 0) return unit_cylinder(false);
  return lathed(polyline({{-0.5, ratio / 2}, {-0.5, 0.5}, {0.5, 0.5}, {0.5, ratio / 2}, {-0.5, ratio / 2}}));
}

Mesh unit_beam(double length) {
  const auto centre = static_cast<float>(length - 1) / 2;
  Mesh mesh = prism(
      {arc({centre, 0}, 0.5, half_turn / 2, -half_turn / 2), straight({centre, -0.5}, {-centre, -0.5}),
       arc({-centre, 0}, 0.5, -half_turn / 2, -3 * half_turn / 2), straight({-centre, 0.5}, {centre, 0.5})});
  for (Vertex& vertex : mesh.vertices) {
    for (glm::vec3* way : {&vertex.position, &vertex.normal}) *way = {way->y, way->z, way->x};
  }
  return mesh;
}

Mesh unit_spring(double length, double wire, double windings) {
  const int steps = static_cast<int>(std::ceil(windings * round_sides));
  const double ease = std::min(0.5 / windings, 0.25);
  std::vector<Knot> helix(steps + 1);
  for (int i = 0; i <= steps; ++i) {
    const double turns = std::min(static_cast<double>(i) / round_sides, windings);
    helix[i] = {{(risen(turns / windings, ease) - 0.5) * (length - wire),
                 unit_at(2 * half_turn * turns) * static_cast<float>(1 - wire) / 2.0F},
                static_cast<float>(wire / 2)};
  }
  // The wire's facets stay within 0.3% of the coil's radius.
  const int sides =
      std::clamp(4 * static_cast<int>(std::ceil(11 * std::sqrt(wire))), 8, windings > 50 ? 12 : 32);
  Mesh mesh;
  add_tube(mesh, helix, sides);
  return mesh;
}

Mesh unit_gearwheel(int teeth) {
  return teeth < 0 ? internal_gear(-teeth) : prism(Teeth(teeth, 1, 1.25).outline());
}

Mesh unit_arrow(double length) {
  const double neck = length - std::min(5.0, 0.45 * length);
  std::vector<Run> profile = polyline({{0, 0}, {0, 0.5}, {neck, 0.5}, {neck, 1.3}, {length, 0}});
  add_rings_near_point(profile.back());
  return lathed(profile);
}

Mesh unit_axes(double length) {
  constexpr std::array<glm::vec4, 3> colours{
      {{0.8, 0.03, 0.03, 1}, {0.04, 0.5, 0.04, 1}, {0.03, 0.12, 0.85, 1}}};
  Mesh arrow = unit_arrow(length);
  Mesh mesh = unit_sphere();
  for (Vertex& vertex : mesh.vertices)
    vertex = {vertex.position * 2.0F, vertex.normal, {}, {0.3, 0.3, 0.3, 1}};
  for (const glm::vec4& colour : colours) {
    const auto first = static_cast<uint32_t>(mesh.vertices.size());
    for (const uint32_t index : arrow.indices) mesh.indices.push_back(first + index);
    for (Vertex& vertex : arrow.vertices) {
      vertex.colour = colour;
      mesh.vertices.push_back(vertex);
      for (glm::vec3* way : {&vertex.position, &vertex.normal}) *way = {way->z, way->x, way->y};
    }
  }
  return mesh;
}

}  // namespace earthrise::model::forms
