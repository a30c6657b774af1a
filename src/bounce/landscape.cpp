#include "bounce/landscape.h"

#include "terrain/shadows/disc.h"

namespace earthrise::bounce {
namespace {

/// Its cells are 0.65 m across.
constexpr int finest_landscape_level = 16;
/// A level reaches so many of its cells from the place.
constexpr double landscape_cells = 28;

}  // namespace

Landscape::Landscape(terrain::ReliefReader& relief, const glm::dvec3& place)
    : relief_(relief), place_(place), radius_(relief.body().equatorial_radius), finest_(0) {
  while (finest_ < finest_landscape_level &&
         height_over(place, finest_) < landscape_cells * cell_of(finest_ + 1))
    ++finest_;
}

int Landscape::level_at(const glm::dvec3& point) const {
  const double distance = glm::distance(point, place_);
  int level = finest_;
  while (level > 0 && distance > landscape_cells * cell_of(level)) --level;
  return level;
}

double Landscape::height_over(const glm::dvec3& point, int level) const {
  const terrain::CubePoint at = terrain::cube_point_of(point);
  const terrain::HeightPage& page = relief_.page(at, level);
  return glm::length(point) - radius_ - page.height(page.cell_of(at.at));
}

glm::dvec3 Landscape::under(const glm::dvec3& point) const {
  return point - glm::normalize(point) * height_over(point, level_at(point));
}

glm::dvec3 Landscape::normal_under(const glm::dvec3& point, double span) const {
  const int level = level_at(point);
  const double step = std::max(span, cell_of(level)) / 2;
  const glm::dvec3 up = glm::normalize(point);
  const glm::dvec3 one = terrain::level_towards({0, 0, 1}, up);
  glm::dvec3 normal = up;
  for (const glm::dvec3& way : {one, glm::cross(up, one)})
    normal +=
        way * ((height_over(point + way * step, level) - height_over(point - way * step, level)) / 2 / step);
  return glm::normalize(normal);
}

std::optional<glm::dvec3> Landscape::first_hit(const glm::dvec3& from, const glm::dvec3& direction) const {
  double before = 0;
  double clear_before = 0;
  for (double range = 0; range < 1e9;) {
    const glm::dvec3 point = from + direction * range;
    double clear = glm::length(point) - radius_ - terrain::highest_ground;
    if (clear > 0 && glm::dot(point, direction) > 0) break;
    const int level = level_at(point);
    if (clear < terrain::highest_ground) clear = height_over(point, level);
    if (clear <= 0) {
      const double share = range > 0 ? clear_before / (clear_before - clear) : 0;
      return under(from + direction * glm::mix(before, range, share));
    }
    before = range;
    clear_before = clear;
    range += std::max(0.7 * clear, cell_of(level) / 2);
  }
  return {};
}

double Landscape::lit_share(const glm::dvec3& point, const glm::dvec3& light) const {
  // Radians. It is wider than the Sun, since the ground is rougher than its cells.
  constexpr double blur = 0.007;
  double clearance = blur;
  for (double range = cell_of(level_at(point)); clearance > -blur;) {
    const glm::dvec3 ahead = point + light * range;
    if (glm::length(ahead) > radius_ + terrain::highest_ground) break;
    const int level = level_at(ahead);
    const double clear = height_over(ahead, level);
    clearance = std::min(clearance, clear / range);
    range += std::max(0.7 * clear, cell_of(level));
  }
  return terrain::visible_share(clearance, blur);
}

}  // namespace earthrise::bounce
