#include "query/lidar.h"

#include "core/error.h"
#include "core/text.h"
#include "world/fittings.h"

namespace earthrise::query {
namespace {
namespace scanning {

std::vector<glm::dvec3> directions_of(const command::Lidar& words) {
  const int columns = words.has_columns() ? words.columns() : 360;
  const int rows = words.has_rows() ? words.rows() : 16;
  const glm::dvec2 across =
      words.has_azimuth() ? glm::dvec2(words.azimuth().low(), words.azimuth().high()) : glm::dvec2(-180, 180);
  const glm::dvec2 up = words.has_elevation() ? glm::dvec2(words.elevation().low(), words.elevation().high())
                                              : glm::dvec2(-15, 15);
  std::vector<glm::dvec3> directions;
  for (int row = 0; row < rows; ++row) {
    const double elevation = std::lerp(up.y, up.x, rows > 1 ? row / (rows - 1.0) : 0.5);
    for (int column = 0; column < columns; ++column)
      directions.push_back(
          ned_from_body({std::lerp(across.x, across.y, (column + 0.5) / columns), elevation}) *
          glm::dvec3(1, 0, 0));
  }
  return directions;
}

}  // namespace scanning
}  // namespace

double range_of(const command::Lidar& lidar) { return lidar.has_range() ? lidar.range() : 200; }

Scan scan_with(const Scene& scene, const std::string& lidar) {
  const world::Snapshot& world = scene.world();
  const command::Lidar* words = world::find_named(fittings_of(world).lidars, lidar);
  if (words == nullptr) throw InputError("no lidar is named {}. Add one.", quote(lidar));
  const world::Entity* carrier = carrier_named(world, words->parent());
  if (carrier == nullptr)
    throw InputError("the lidar {} has no placed entity to carry it. Give it a parent, or make one main.",
                     quote(lidar));
  const command::Rotation& rot = words->rot();
  Scan scan{{carrier->pose.to_parent({words->offset().x(), words->offset().y(), words->offset().z()}),
             carrier->pose.parent_from_body * ned_from_body({rot.heading(), rot.pitch(), rot.roll()})},
            range_of(*words)};
  const std::vector<glm::dvec3> directions = scanning::directions_of(*words);
  std::vector<Segment> rays(directions.size(), {.from = scan.pose.position, .ignored = carrier->id});
  for (size_t n = 0; n < rays.size(); ++n) rays[n].to = scan.pose.to_parent(directions[n] * scan.range);
  const std::vector<std::optional<Hit>> hits = scene.first_hits(rays);
  const double extinction =
      features::fading_depth / world.environment.conditions.visibility.value_or(INFINITY);
  for (size_t n = 0; n < hits.size(); ++n) {
    const std::optional<Hit>& hit = hits[n];
    if (!hit) continue;
    const double facing = std::abs(glm::dot(hit->normal, scan.pose.parent_from_body * directions[n]));
    scan.echoes.push_back({directions[n] * hit->range, facing * std::exp(-2 * extinction * hit->range),
                           hit->entity ? world.entities[*hit->entity].label : 1});
  }
  return scan;
}

std::vector<double> numbers_of(const Scan& scan) {
  std::vector<double> numbers;
  for (const auto& [point, intensity, label] : scan.echoes)
    numbers.insert(numbers.end(), {point.x, point.y, point.z, intensity, static_cast<double>(label)});
  return numbers;
}

}  // namespace earthrise::query
