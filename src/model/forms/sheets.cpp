#include "model/forms/sheets.h"

#include <algorithm>

#include "model/forms/colour_maps.h"

namespace earthrise::model::forms {
namespace {

void join_rows(Mesh& mesh, uint32_t columns) {
  const auto rows = static_cast<uint32_t>(mesh.vertices.size() / columns);
  if (rows < 2) return;
  mesh.indices.resize(size_t{6} * (rows - 1) * (columns - 1));
  uint32_t* out = mesh.indices.data();
  for (uint32_t row = 0; row < rows; ++row) {
    for (uint32_t column = 0, v = row * columns; column < columns; ++column, ++v) {
      mesh.vertices[v].uv = {column, row};
      if (row + 1 < rows && column + 1 < columns)
        out = std::ranges::copy(std::array{v, v + 1, v + columns, v + 1, v + columns + 1, v + columns}, out)
                  .out;
    }
  }
}

/// Each triangle counts by its area. `scale` brings the mesh to about unit size, where floats hold areas.
void sum_normals(Mesh& mesh, float scale) {
  for (size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
    const auto corner = [&](size_t k) -> Vertex& { return mesh.vertices[mesh.indices[i + k]]; };
    const glm::vec3 area = glm::cross((corner(1).position - corner(0).position) * scale,
                                      (corner(2).position - corner(0).position) * scale);
    for (size_t k = 0; k < 3; ++k) corner(k).normal += area;
  }
}

/// Where a surface closes on itself, as a tube or a torus does, its two edges share their normals.
void smooth_seams(Mesh& mesh, size_t columns, float nearness) {
  const auto weld = [&](Vertex& a, Vertex& b) {
    if (glm::distance(a.position, b.position) <= nearness && glm::dot(a.normal, b.normal) > 0)
      a.normal = b.normal += a.normal;
  };
  const size_t last_row = (mesh.vertices.size() / columns - 1) * columns;
  for (size_t v = 0; v <= last_row; v += columns) weld(mesh.vertices[v], mesh.vertices[v + columns - 1]);
  for (size_t v = 0; v < columns; ++v) weld(mesh.vertices[v], mesh.vertices[last_row + v]);
}

void colour_points(Mesh& mesh, const Design& design) {
  if (design.colours && design.colours->size() == mesh.vertices.size()) {
    for (size_t v = 0; v < mesh.vertices.size(); ++v) mesh.vertices[v].colour = {(*design.colours)[v], 1};
  } else if (design.values && design.values->size() == mesh.vertices.size()) {
    const auto [least, most] = std::ranges::minmax(*design.values);
    const glm::dvec2 range = design.range.value_or(glm::dvec2(least, most));
    for (size_t v = 0; v < mesh.vertices.size(); ++v) {
      const double share = range.x < range.y ? ((*design.values)[v] - range.x) / (range.y - range.x) : 0.5;
      mesh.vertices[v].colour = {
          mapped_colour(design.colour_map, static_cast<float>(std::clamp(share, 0.0, 1.0))), 1};
    }
  }
}

Mesh with_own_corners(const Mesh& mesh) {
  Mesh apart{std::vector<Vertex>(mesh.indices.size()), mesh.indices};
  for (uint32_t i = 0; i < mesh.indices.size(); ++i) {
    apart.vertices[i] = mesh.vertices[mesh.indices[i]];
    apart.vertices[i].uv = {i % 3 == 1, i % 3 == 2};
    apart.indices[i] = i;
  }
  return apart;
}

}  // namespace

Mesh sheet_of(const Design& design) {
  Mesh mesh;
  mesh.vertices.reserve(design.points->size());
  glm::vec3 spread(0);
  for (const glm::vec3& point : *design.points) {
    mesh.vertices.push_back({point, glm::vec3(0)});
    spread = glm::max(spread, glm::abs(point - design.points->front()));
  }
  const bool is_surface = design.form == Form::surface;
  if (is_surface && design.columns >= 2) join_rows(mesh, design.columns);
  if (!is_surface && design.triangles && !design.triangles->empty() &&
      std::ranges::max(*design.triangles) < mesh.vertices.size())
    mesh.indices = *design.triangles;
  if (mesh.indices.empty()) return {};

  const float size = std::max({spread.x, spread.y, spread.z, 1e-20F});
  sum_normals(mesh, 1 / size);
  if (is_surface) smooth_seams(mesh, design.columns, 1e-5F * size);
  for (Vertex& vertex : mesh.vertices) {
    const float squared = glm::dot(vertex.normal, vertex.normal);
    vertex.normal = squared > 1e-36F ? vertex.normal / std::sqrt(squared) : glm::vec3(0, 0, 1);
  }
  colour_points(mesh, design);
  if (design.wireframe && !is_surface) return with_own_corners(mesh);
  return mesh;
}

}  // namespace earthrise::model::forms
