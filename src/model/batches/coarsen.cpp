#include "model/batches/coarsen.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <unordered_map>

namespace earthrise::model {
namespace {

/// The most that meshoptimizer has along a side.
constexpr int most_cells = 1024;

/// The number of each vertex's cell, in meshoptimizer's own grid of `side` cells across the mesh.
std::vector<uint32_t> cells_of(const Mesh& mesh, float extent, int side) {
  glm::vec3 least = mesh.vertices[0].position;
  for (const Vertex& vertex : mesh.vertices) least = glm::min(least, vertex.position);
  std::vector<uint32_t> cells(mesh.vertices.size());
  std::ranges::transform(mesh.vertices, cells.begin(), [&](const Vertex& vertex) {
    const glm::uvec3 at((vertex.position - least) * (1 / extent) * static_cast<float>(side - 1) + 0.5F);
    return at.x << 20 | at.y << 10 | at.z;
  });
  return cells;
}

using Corners = std::array<uint32_t, 3>;

/// Turned so that the lowest cell comes first.
Corners corners_at(std::span<const uint32_t> indices, size_t first, std::span<const uint32_t> cells) {
  Corners corners{indices[first], indices[first + 1], indices[first + 2]};
  std::ranges::rotate(corners, std::ranges::min_element(corners, {}, [&](uint32_t v) { return cells[v]; }));
  return corners;
}

uint64_t key_of(const Corners& corners, std::span<const uint32_t> cells) {
  return (uint64_t{cells[corners[0]]} << 32 | cells[corners[1]]) * 0x9E3779B97F4A7C15 + cells[corners[2]];
}

/// The largest of the mesh's triangles that span each three cells.
std::unordered_map<uint64_t, Corners> spanning_triangles(const Mesh& mesh, std::span<const uint32_t> cells) {
  const auto area = [&](const Corners& corners) {
    const auto at = [&](int i) { return mesh.vertices[corners.at(i)].position; };
    return glm::length(glm::cross(at(1) - at(0), at(2) - at(0)));
  };
  std::unordered_map<uint64_t, Corners> spanning;
  for (size_t first = 0; first < mesh.indices.size(); first += 3) {
    const Corners corners = corners_at(mesh.indices, first, cells);
    const auto [a, b, c] = corners;
    if (cells[a] == cells[b] || cells[b] == cells[c] || cells[c] == cells[a]) continue;
    const auto [entry, is_new] = spanning.try_emplace(key_of(corners, cells), corners);
    if (!is_new && area(corners) > area(entry->second)) entry->second = corners;
  }
  return spanning;
}

/// Within a pixel, nobody could tell them apart.
bool look_alike(const Vertex& a, const Vertex& b) {
  return glm::dot(a.normal, b.normal) > 0.6F && glm::distance(a.uv, b.uv) < 0.004F &&
         glm::distance(a.colour, b.colour) < 0.03F;
}

}  // namespace

Mesh coarsened(const Mesh& mesh, float cell) {
  const float* positions = &mesh.vertices[0].position.x;
  const float extent = meshopt_simplifyScale(positions, mesh.vertices.size(), sizeof(Vertex));
  // Cells are centred on both faces of the mesh's box, so there is one more than fit between those.
  const float needed = std::ceil(extent / cell) + 1;
  if (needed > most_cells) return mesh;
  Mesh coarse{.material = mesh.material};
  if (extent < cell / 2) return coarse;
  const int side = static_cast<int>(needed);
  std::vector<uint32_t> kept(mesh.indices.size());
  kept.resize(meshopt_simplifySloppy(kept.data(), mesh.indices.data(), mesh.indices.size(), positions,
                                     mesh.vertices.size(), sizeof(Vertex), 0, 1 / (needed + 0.5F), nullptr));

  const std::vector<uint32_t> cells = cells_of(mesh, extent, side);
  const std::unordered_map<uint64_t, Corners> spanning = spanning_triangles(mesh, cells);
  std::unordered_multimap<uint32_t, uint32_t> made_at;
  for (size_t first = 0; first < kept.size(); first += 3) {
    const Corners places = corners_at(kept, first, cells);
    const auto found = spanning.find(key_of(places, cells));
    const Corners& looks = found != spanning.end() ? found->second : places;
    for (size_t i = 0; i < 3; ++i) {
      Vertex vertex = mesh.vertices[looks.at(i)];
      vertex.position = mesh.vertices[places.at(i)].position;
      const auto [begin, end] = made_at.equal_range(places.at(i));
      auto made = std::find_if(
          begin, end, [&](const auto& entry) { return look_alike(coarse.vertices[entry.second], vertex); });
      if (made == end) {
        made = made_at.emplace(places.at(i), coarse.vertices.size());
        coarse.vertices.push_back(vertex);
        coarse.influences.push_back(mesh.influences[places.at(i)]);
        if (!mesh.baked.empty()) coarse.baked.push_back(mesh.baked[looks.at(i)]);
      }
      coarse.indices.push_back(made->second);
    }
  }
  return coarse;
}

std::vector<uint32_t> collapsed(const Mesh& mesh, std::span<const uint32_t> indices, float error) {
  const float* positions = &mesh.vertices[0].position.x;
  const size_t count = mesh.vertices.size();
  std::vector<uint32_t> welded(indices.size());
  meshopt_generateShadowIndexBuffer(welded.data(), indices.data(), indices.size(), positions, count,
                                    sizeof(Vertex), sizeof(Vertex));
  std::vector<uint32_t> kept(indices.size());
  kept.resize(meshopt_simplify(kept.data(), welded.data(), welded.size(), positions, count, sizeof(Vertex), 0,
                               error / meshopt_simplifyScale(positions, count, sizeof(Vertex)), 0, nullptr));
  meshopt_optimizeVertexCache(kept.data(), kept.data(), kept.size(), count);
  return kept;
}

void add_backs(Mesh& mesh) {
  std::map<std::array<float, 3>, uint32_t> numbers;
  std::vector<uint32_t> places(mesh.vertices.size());
  std::ranges::transform(mesh.vertices, places.begin(), [&](const Vertex& vertex) {
    const glm::vec3& at = vertex.position;
    return numbers.try_emplace({at.x, at.y, at.z}, numbers.size()).first->second;
  });
  const std::vector<uint32_t> fronts = mesh.indices;
  std::set<Corners> present;
  for (size_t first = 0; first < fronts.size(); first += 3) {
    const auto [a, b, c] = corners_at(fronts, first, places);
    present.insert({places[a], places[b], places[c]});
  }
  std::unordered_map<uint32_t, uint32_t> turned;
  for (size_t first = 0; first < fronts.size(); first += 3) {
    const auto [a, b, c] = corners_at(fronts, first, places);
    if (present.contains({places[a], places[c], places[b]})) continue;
    for (const uint32_t corner : {a, c, b}) {
      const auto [entry, is_new] = turned.try_emplace(corner, mesh.vertices.size());
      if (is_new) {
        mesh.vertices.push_back(mesh.vertices[corner]);
        mesh.vertices.back().normal *= -1;
        mesh.influences.push_back(mesh.influences[corner]);
        if (!mesh.baked.empty()) mesh.baked.push_back({mesh.baked[corner].back, mesh.baked[corner].front});
      }
      mesh.indices.push_back(entry->second);
    }
  }
}

}  // namespace earthrise::model
