#pragma once

#include "query/ground/atlas.h"
#include "query/search.h"

// Questions to the ground and the sea.
namespace earthrise::query {

[[nodiscard]] Footing find_footing(AtlasReader& atlas, const LatLon& where);

/// The search must have no hit yet.
void probe_ground(AtlasReader& atlas, Search& search);

/// For a ray with a radius, whose centre starts over the surface and near the planet.
void sweep_ground(AtlasReader& atlas, Search& search);

/// The ground or the sea over it, straight from the layers.
struct Surface {
  /// Over the ellipsoid.
  double height = 0;
  double solid_height = 0;
  Terrain terrain;
};
[[nodiscard]] Surface surface_at(const terrain::Layers& layers, const glm::dvec3& up);

/// By differences over a small part of one of the sheet's cells, for `height` or `solid_height`.
[[nodiscard]] glm::dvec3 rough_normal(const terrain::Layers& layers, const Sheet& sheet, const glm::dvec3& up,
                                      double Surface::* height);

/// The normal where the heights have this gradient on the sheet's lattice. `line` is a plumb line.
[[nodiscard]] inline glm::dvec3 normal_on(const Sheet& sheet, const Figure& figure, const glm::dvec3& line,
                                          glm::dvec2 local, glm::dvec2 gradient) {
  const glm::dvec3 up = glm::normalize(line);
  glm::dvec3 rise = sheet.square.gradient(line, local, gradient * sheet.chart.slopes_at(local));
  rise.z *= figure.stretch;
  return glm::normalize(up * (1 + glm::dot(rise, up)) - rise);
}

}  // namespace earthrise::query
