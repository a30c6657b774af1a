#include "features/extrusion.h"

#include <algorithm>
#include <array>

#include "core/hash.h"
#include "features/facades.h"

namespace earthrise::features {
namespace {
namespace extruding {

using Ring = std::vector<glm::vec2>;

constexpr std::array<glm::vec3, 6> wall_colours{{{0.62F, 0.58F, 0.5F},
                                                 {0.7F, 0.69F, 0.66F},
                                                 {0.36F, 0.19F, 0.13F},
                                                 {0.45F, 0.45F, 0.45F},
                                                 {0.6F, 0.49F, 0.33F},
                                                 {0.5F, 0.42F, 0.35F}}};
constexpr std::array<glm::vec3, 3> tile_colours{
    {{0.22F, 0.075F, 0.045F}, {0.06F, 0.06F, 0.065F}, {0.13F, 0.08F, 0.055F}}};

float cross(glm::vec2 a, glm::vec2 b) { return a.x * b.y - a.y * b.x; }

bool is_convex(const Ring& ring) {
  for (size_t n = 0; n < ring.size(); ++n) {
    const glm::vec2 corner = ring[(n + 1) % ring.size()];
    if (cross(corner - ring[n], ring[(n + 2) % ring.size()] - corner) > 0) return false;
  }
  return true;
}

/// Convex, and anticlockwise from the front.
void add_face(model::Mesh& mesh, std::span<const glm::vec3> corners, const glm::vec3& colour) {
  glm::vec3 normal(0);
  for (size_t n = 2; n < corners.size(); ++n)
    normal += glm::cross(corners[n - 1] - corners[0], corners[n] - corners[0]);
  if (glm::length(normal) < 1e-6F) return;
  const auto first = static_cast<uint32_t>(mesh.vertices.size());
  for (const glm::vec3& corner : corners)
    mesh.vertices.push_back({corner, glm::normalize(normal), {0, 0}, {colour, 1}});
  for (uint32_t n = 2; n < corners.size(); ++n)
    mesh.indices.insert(mesh.indices.end(), {first, first + n - 1, first + n});
}

void add_walls(const Extrusion& building, model::Mesh& walls) {
  constexpr float storey = 3.1F;
  constexpr float bay = 3.3F;
  const float storeys = std::max(std::round((building.floor - building.eaves) / storey), 1.0F);
  const float below = storeys * (building.feet - building.eaves) / (building.floor - building.eaves);
  const glm::vec3& colour = wall_colours.at(building.seed % wall_colours.size());
  glm::vec2 cell(building.seed >> 8 & 15, building.seed >> 12 & 15);
  for (const Ring& ring : building.rings) {
    for (size_t n = 0; n < ring.size(); ++n) {
      const glm::vec2 from = ring[n];
      const glm::vec2 to = ring[(n + 1) % ring.size()];
      const size_t first = walls.vertices.size();
      add_face(
          walls,
          std::to_array<glm::vec3>(
              {{from, building.eaves}, {from, building.feet}, {to, building.feet}, {to, building.eaves}}),
          colour);
      const float bays = std::round(glm::distance(from, to) / bay);
      const std::array<glm::vec2, 4> places{{{0, 0}, {0, below}, {bays, below}, {bays, 0}}};
      for (size_t k = first; k < walls.vertices.size(); ++k)
        walls.vertices[k].uv = (cell + places.at(k - first)) / float{facade_cells};
      cell.x += bays;
    }
  }
}

/// As trapezoids between the corners' values of y, which suits any outline with any holes.
void add_flat_roof(const Extrusion& building, model::Mesh& roofs, const glm::vec3& colour) {
  std::vector<glm::vec3> corners;
  if (building.rings.size() == 1 && is_convex(building.rings[0])) {
    for (const glm::vec2 corner : building.rings[0]) corners.emplace_back(corner, building.eaves);
    return add_face(roofs, corners, colour);
  }

  std::vector<float> cuts;
  for (const Ring& ring : building.rings) {
    for (const glm::vec2 corner : ring) cuts.push_back(corner.y);
  }
  std::ranges::sort(cuts);
  cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
  for (size_t cut = 1; cut < cuts.size(); ++cut) {
    const glm::vec2 band(cuts[cut - 1], cuts[cut]);
    // The x of each side, at both edges of the band.
    std::vector<glm::vec2> sides;
    for (const Ring& ring : building.rings) {
      for (size_t n = 0; n < ring.size(); ++n) {
        const glm::vec2 from = ring[n];
        const glm::vec2 to = ring[(n + 1) % ring.size()];
        if (std::min(from.y, to.y) <= band[0] && std::max(from.y, to.y) >= band[1])
          sides.push_back(from.x + (band - from.y) * ((to.x - from.x) / (to.y - from.y)));
      }
    }
    std::ranges::sort(sides, {}, [](glm::vec2 side) { return side[0] + side[1]; });
    const float z = building.eaves;
    for (size_t n = 1; n < sides.size(); n += 2) {
      add_face(roofs,
               std::to_array<glm::vec3>({{sides[n - 1][0], band[0], z},
                                         {sides[n - 1][1], band[1], z},
                                         {sides[n][1], band[1], z},
                                         {sides[n][0], band[0], z}}),
               colour);
    }
  }
}

/// The ring starts with a long side.
void add_hipped_roof(const Ring& ring, glm::vec2 eaves_and_ridge, model::Mesh& roofs,
                     const glm::vec3& colour) {
  const glm::vec2 first = (ring[3] + ring[0]) / 2.0F;
  const glm::vec2 last = (ring[1] + ring[2]) / 2.0F;
  const float inset = std::min(0.35F * glm::distance(ring[1], ring[2]) / glm::distance(first, last), 0.5F);
  const std::array<glm::vec3, 2> ridge{{{glm::mix(first, last, inset), eaves_and_ridge[1]},
                                        {glm::mix(last, first, inset), eaves_and_ridge[1]}}};
  for (const size_t side : {0, 1}) {
    const auto corner = [&](size_t n) { return glm::vec3(ring[(2 * side + n) % 4], eaves_and_ridge[0]); };
    add_face(roofs, std::array{corner(0), corner(1), ridge.at(1 - side), ridge.at(side)}, colour);
    add_face(roofs, std::array{corner(1), corner(2), ridge.at(1 - side)}, colour);
  }
}

}  // namespace extruding
}  // namespace

void extrude(Extrusion building, model::Mesh& walls, model::Mesh& roofs) {
  using namespace extruding;
  // The outline is to run anticlockwise from above, and courtyards the other way.
  for (Ring& ring : building.rings) {
    float area = 0;
    for (size_t n = 2; n < ring.size(); ++n) area += cross(ring[n - 1] - ring[0], ring[n] - ring[0]);
    if ((area > 0) == (&ring == building.rings.data())) std::ranges::reverse(ring);
  }

  Ring& outline = building.rings[0];
  if (glm::distance(outline[0], outline[1]) < glm::distance(outline[1], outline[2]))
    std::ranges::rotate(outline, outline.begin() + 1);
  const float width = glm::distance(outline[1], outline[2]);
  const float height = building.floor - building.eaves;
  const float shade = 0.8F + 0.4F * unit_of(mixed_bits(building.seed));
  if (building.rings.size() == 1 && outline.size() == 4 && is_convex(outline) && width < 16 && height < 12 &&
      height > 4) {
    const float ridge = building.eaves;
    building.eaves += std::min(0.3F * width, 0.38F * height);
    add_hipped_roof(outline, {building.eaves, ridge}, roofs,
                    shade * tile_colours.at((building.seed >> 16) % tile_colours.size()));
  } else {
    add_flat_roof(building, roofs, glm::vec3(0.17F, 0.168F, 0.16F) * (shade * shade * shade));
  }
  add_walls(building, walls);
}

}  // namespace earthrise::features
