#include "bounce/subdivide.h"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace earthrise::bounce {
namespace {
namespace halving {

using Corners = std::array<glm::vec3, 3>;

/// The corner at which the longest edge starts, if that is longer than the cell.
std::optional<size_t> edge_to_halve(const Corners& corners, float cell) {
  std::optional<size_t> longest;
  for (size_t i = 0; i < 3; ++i) {
    const float length = glm::distance(corners[i], corners[(i + 1) % 3]);
    if (!std::isfinite(length)) return {};
    if (length <= cell) continue;
    cell = length;
    longest = i;
  }
  return longest;
}

/// Counts down `left` for each triangle that is added, and gives up at 0.
void count_halves(Corners corners, float cell, size_t& left) {
  const std::optional<size_t> edge = edge_to_halve(corners, cell);
  if (!edge || left == 0) return;
  --left;
  std::ranges::rotate(corners, corners.begin() + *edge);
  const glm::vec3 middle = (corners[0] + corners[1]) / 2.0F;
  count_halves({corners[0], middle, corners[2]}, cell, left);
  count_halves({middle, corners[1], corners[2]}, cell, left);
}

std::vector<glm::vec3> places_of(const PlacedMesh& placed) {
  std::vector<glm::vec3> places(placed.mesh->vertices.size());
  std::ranges::transform(placed.mesh->vertices, places.begin(), [&](const model::Vertex& vertex) {
    return glm::vec3(placed.place_from_mesh * glm::dvec4(vertex.position, 1));
  });
  return places;
}

class Halver {
 public:
  Halver(const PlacedMesh& placed, float cell)
      : made{.vertices = placed.mesh->vertices,
             .material = placed.mesh->material,
             .is_ground = placed.mesh->is_ground},
        places_(places_of(placed)),
        cell_(cell) {}

  void add(std::array<uint32_t, 3> corners) {
    const auto edge = edge_to_halve({places_[corners[0]], places_[corners[1]], places_[corners[2]]}, cell_);
    if (!edge) {
      made.indices.insert(made.indices.end(), corners.begin(), corners.end());
      return;
    }
    std::ranges::rotate(corners, corners.begin() + *edge);
    const uint32_t middle = middle_of(std::min(corners[0], corners[1]), std::max(corners[0], corners[1]));
    add({corners[0], middle, corners[2]});
    add({middle, corners[1], corners[2]});
  }

  model::Mesh made;

 private:
  uint32_t middle_of(uint32_t one, uint32_t other) {
    const auto [entry, is_new] = middles_.try_emplace(uint64_t{one} << 32 | other, places_.size());
    if (!is_new) return entry->second;
    const model::Vertex a = made.vertices[one];
    const model::Vertex b = made.vertices[other];
    made.vertices.push_back({(a.position + b.position) / 2.0F, (a.normal + b.normal) / 2.0F,
                             (a.uv + b.uv) / 2.0F, (a.colour + b.colour) / 2.0F});
    if (!(glm::length(made.vertices.back().normal) > 1e-3F)) made.vertices.back().normal = a.normal;
    places_.push_back((places_[one] + places_[other]) / 2.0F);
    return entry->second;
  }

  std::vector<glm::vec3> places_;
  float cell_;
  std::unordered_map<uint64_t, uint32_t> middles_;
};

}  // namespace halving
}  // namespace

float cell_for(std::span<const PlacedMesh> meshes, size_t added, float across) {
  using namespace halving;
  std::vector<Corners> triangles;
  glm::vec3 low(INFINITY);
  glm::vec3 high(-INFINITY);
  for (const PlacedMesh& placed : meshes) {
    const std::vector<glm::vec3> places = places_of(placed);
    const std::vector<uint32_t>& indices = placed.mesh->indices;
    for (size_t i = 0; i + 2 < indices.size(); i += 3)
      triangles.push_back({places[indices[i]], places[indices[i + 1]], places[indices[i + 2]]});
    for (const glm::vec3& place : places) {
      low = glm::min(low, place);
      high = glm::max(high, place);
    }
  }
  // Far from the origin, floats could not halve a much shorter edge.
  float cell = std::max(glm::distance(low, high) / across, 1e-5F * glm::length(high));
  while (std::isnormal(cell)) {
    size_t left = added + 1;
    for (size_t i = 0; i < triangles.size() && left > 0; ++i) count_halves(triangles[i], cell, left);
    if (left > 0) return cell;
    cell *= 1.15F;
  }
  return INFINITY;
}

model::Mesh subdivided(const PlacedMesh& placed, float cell) {
  halving::Halver halver(placed, cell);
  const std::vector<uint32_t>& indices = placed.mesh->indices;
  for (size_t i = 0; i + 2 < indices.size(); i += 3) halver.add({indices[i], indices[i + 1], indices[i + 2]});
  return std::move(halver.made);
}

}  // namespace earthrise::bounce
