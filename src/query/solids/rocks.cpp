// A ray is followed in steps that grow with its height over the ground. At each, only the rocks that are tall
// enough to reach it are looked for.
#include "query/solids/rocks.h"

#include "terrain/moonscape/moonscape.h"
#include "terrain/shadows/relief.h"

namespace earthrise::query {
namespace {

double moonscape_height(const terrain::Layers& layers, const glm::dvec3& up, double detail) {
  terrain::Reading reading;
  return layers.heights({1, {up}, 0, {up, 0}}, terrain::Filter::bilinear, reading, detail).front().height;
}

}  // namespace

Rocks::Rocks(const terrain::Layers& layers) : layers_(layers), shapes_(layers.moonscape()->shapes().size()) {}

void Rocks::probe(Search& search) {
  constexpr double radius = moon.equatorial_radius;
  // Over ground that rises at 45 degrees, so much of a step is lost from the height, at most.
  constexpr double closing = 1.42;
  const terrain::Moonscape& moonscape = *layers_.moonscape();
  const Ray& ray = search.ray;
  const std::optional<Stretch> low =
      stretch_in_ball(ray, search.limit(), glm::dvec3(0), radius + terrain::highest_ground);
  if (!low || !(low->to < 1e13)) return;
  std::vector<terrain::Rock> rocks;
  double clear = 0;
  for (double range = low->from; range <= std::min(low->to, search.limit());) {
    const glm::dvec3 start = ray.at(range);
    clear = glm::length(start) - radius -
            moonscape_height(layers_, glm::normalize(start), std::max(clear, 0.0) / 8) - ray.radius;
    const double stride = std::max({clear / 2, ray.radius, 0.5});
    const double step = std::min(stride, search.limit() - range);
    const glm::dvec3 middle = glm::normalize(ray.at(range + step / 2));
    const double aside = glm::length(glm::cross(ray.direction, middle)) * step / 2 + ray.radius;
    for (int octave = moonscape.rock_octaves() - 1; octave >= 0; --octave) {
      const double reach = moonscape.reach_of_rocks(octave);
      // A sphere rolls over what is so much smaller.
      if (closing * reach < clear - closing * step || reach < ray.radius / 50) break;
      rocks.clear();
      moonscape.find_rocks(octave, {middle, 1.01 * (aside + reach) / radius}, rocks);
      for (const terrain::Rock& rock : rocks) probe_rock(search, rock, glm::length(start));
    }
    range += stride;
  }
}

/// `near` is about its distance from the Moon's centre.
void Rocks::probe_rock(Search& search, const terrain::Rock& rock, double near) {
  const terrain::RockShape& shape = layers_.moonscape()->shapes()[rock.form.shape];
  const double reach = terrain::rock_reach * shape.radius * rock.form.diameter;
  const glm::dvec3 across = glm::cross(search.ray.direction, rock.up);
  if (std::abs(glm::dot(rock.up * near - search.ray.origin, across)) >
      (reach + search.ray.radius) * glm::length(across) + 1e-6)
    return;
  const glm::dvec3 foot = rock.up * (moon.equatorial_radius + moonscape_height(layers_, rock.up, 0));
  if (!stretch_in_ball(search.ray, search.limit(), foot, reach)) return;

  Shape& solid = shapes_[rock.form.shape];
  std::call_once(solid.made, [&] {
    const terrain::RockMesh& mesh = shape.levels.back();
    std::vector<glm::dvec3> corners;
    corners.reserve(mesh.indices.size());
    for (const uint32_t index : mesh.indices) corners.emplace_back(mesh.positions[index]);
    Soup soup;
    soup.add(corners, 0);
    if (!soup.nodes.empty()) solid.triangles.emplace(device_, std::move(soup));
  });
  if (!solid.triangles) return;
  Search own{{search.ray.origin - foot, search.ray.direction, search.limit(), search.ray.radius}};
  constexpr std::array<uint8_t, 1> shown{1};
  solid.triangles->probe(
      own, glm::dmat4(terrain::rock_frame(rock.up) * glm::dmat4x3(rock.form.ground_from_shape())), shown);
  if (own.hit) search.offer({own.hit->range, foot + own.hit->point, own.hit->normal});
}

}  // namespace earthrise::query
