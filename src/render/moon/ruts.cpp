#include "render/moon/ruts.h"

#include "world/things.h"

namespace earthrise::render {
namespace {
namespace rutting {

/// As in ruts.glsl.
constexpr double tread = 0.11;
/// Each pixel of a tile tries them all.
constexpr size_t most_pieces = 96;

/// With heights counting for little, since they only tell driving from flying.
glm::dvec3 flattened(const glm::dvec3& point, bool is_clamped) {
  const double length = glm::length(point);
  return point * (glm::mix(moon.equatorial_radius, length, is_clamped ? 0 : 0.02) / length);
}

double distance_to_piece(const glm::dvec3& point, const glm::dvec3& from, const glm::dvec3& to) {
  const glm::dvec3 way = to - from;
  return glm::distance(
      point, from + way * std::clamp(glm::dot(point - from, way) / (glm::dot(way, way) + 1e-12), 0.0, 1.0));
}

/// The points after the first that Douglas and Peucker's method keeps.
std::vector<size_t> corners_of(const std::vector<glm::dvec3>& points, const std::vector<double>& tolerances) {
  std::vector<size_t> corners;
  std::vector<size_t> ahead{points.size() - 1};
  for (size_t from = 0; !ahead.empty();) {
    size_t furthest = from;
    double worst = 1;
    for (size_t i = from + 1; i < ahead.back(); ++i) {
      const double miss = distance_to_piece(points[i], points[from], points[ahead.back()]) / tolerances[i];
      if (miss > worst) worst = miss, furthest = i;
    }
    if (furthest != from) {
      ahead.push_back(furthest);
    } else {
      from = corners.emplace_back(ahead.back());
      ahead.pop_back();
    }
  }
  return corners;
}

}  // namespace rutting
}  // namespace

Ruts::Ruts(const Outlook& outlook) : eye_(outlook.view.eye.position) {
  for (const world::Entity& entity : outlook.world.entities) {
    if (entity.tracks && !entity.tracks->points.empty() && entity.placed)
      add(entity, optics::pixel_angle(outlook.view));
  }
}

void Ruts::add(const world::Entity& entity, double pixel_angle) {
  const world::Tracks& tracks = *entity.tracks;
  std::vector<glm::dvec3> points = tracks.points;
  points.push_back(entity.pose.position);
  std::vector<glm::dvec3> flat;
  std::vector<double> tolerances;
  for (glm::dvec3& point : points) {
    if (tracks.is_clamped) point *= glm::length(entity.pose.position) / glm::length(point);
    flat.push_back(rutting::flattened(point, tracks.is_clamped));
    tolerances.push_back(std::max(0.012, 0.7 * pixel_angle * glm::distance(point, eye_)));
  }
  double travelled = tracks.forgotten;
  size_t from = 0;
  for (const size_t to : rutting::corners_of(flat, tolerances)) {
    const double pixel = pixel_angle * rutting::distance_to_piece(eye_, points[from], points[to]);
    if (tracks.width > 0.05 * pixel) pieces_.push_back({points[from], points[to], travelled, &tracks});
    for (; from < to; ++from) travelled += glm::distance(flat[from], flat[from + 1]);
  }
}

std::vector<RutPiece> Ruts::over(const terrain::TileShape& tile) const {
  std::vector<RutPiece> found(1);
  const double radius = glm::length(tile.origin);
  const double reach = glm::length(glm::max(glm::abs(glm::dvec2(tile.low)), glm::abs(glm::dvec2(tile.high))));
  for (const auto& [from, to, travelled, tracks] : pieces_) {
    const glm::dvec3 up = glm::normalize(from);
    const glm::dvec3 way = glm::normalize(to) * radius - up * radius;
    const double extent = glm::length(way);
    if (extent < 0.01 || rutting::distance_to_piece(tile.origin, up * radius, up * radius + way) >
                             reach + tracks->gauge / 2 + 2 * tracks->width)
      continue;
    // An entity's origin may be at its wheels or in its body.
    const glm::dvec3 start = tracks->is_clamped ? up * radius : from - up * 0.5;
    found.push_back({start - eye_, static_cast<float>(extent), way / extent,
                     static_cast<float>(std::fmod(travelled, rutting::tread)),
                     static_cast<float>(tracks->gauge / 2), static_cast<float>(tracks->width / 2),
                     static_cast<float>((glm::length(to) - glm::length(from)) / extent),
                     tracks->is_clamped
                         ? 1e6F
                         : static_cast<float>(1.5 + 0.01 * reach + 0.03 * glm::distance(from, eye_))});
  }
  if (found.size() > rutting::most_pieces) found.erase(found.begin() + 1, found.end() - rutting::most_pieces);
  return found;
}

}  // namespace earthrise::render
