#include "query/ground/probe.h"

namespace earthrise::query {

Surface surface_at(const terrain::Layers& layers, const glm::dvec3& up) {
  terrain::Reading reading;
  const terrain::HeightSample sample =
      layers.heights({1, {up}, 0, {up, 0}}, terrain::Filter::bilinear, reading).front();
  const double sea_level = layers.planet().sea_level(lat_lon_of(up));
  return {sea_level + sample.surface(),
          sea_level + sample.height,
          {true, sample.under_sea, sample.source != nullptr}};
}

glm::dvec3 rough_normal(const terrain::Layers& layers, const Sheet& sheet, const glm::dvec3& up,
                        double Surface::* height) {
  const Body& body = layers.planet().body();
  const double turn = std::min(sheet.chart.diagonal / 500, 0.5) / body.equatorial_radius;
  const glm::dmat3 frame =
      terrain::tangent_frame(std::abs(up.z) < 0.9 ? glm::dvec3(0, 0, 1) : glm::dvec3(1, 0, 0), up);
  const auto point_towards = [&](const glm::dvec3& way) {
    const glm::dvec3 there = glm::normalize(up + way * turn);
    return to_planet(body, there, surface_at(layers, there).*height);
  };
  return glm::normalize(glm::cross(point_towards(frame[0]) - point_towards(-frame[0]),
                                   point_towards(frame[1]) - point_towards(-frame[1])));
}

Footing find_footing(AtlasReader& atlas, const LatLon& where) {
  const glm::dvec3 up = up_at(where);
  if (!std::isfinite(up.x + up.y + up.z)) return {};
  const Sheet& sheet = atlas.sheet_under(up);
  const glm::dvec2 local = sheet.square.local_of(up);
  const glm::dvec2 post = sheet.chart.post_at(local);
  const glm::ivec2 cell = sheet.cell_of(post);
  const Terrain terrain = sheet.terrain_in(cell);
  if (terrain.is_rough) {
    const Surface surface = surface_at(atlas.layers(), up);
    return {surface.solid_height, surface.terrain.is_sea ? std::optional(surface.height) : std::nullopt,
            rough_normal(atlas.layers(), sheet, up, &Surface::solid_height), surface.terrain.has_data};
  }

  const glm::dvec2 within = post - glm::dvec2(cell);
  const Bilinear solid(sheet.solid_corners_of(cell));
  Footing footing{.height = sheet.base + solid.height(within), .has_data = terrain.has_data};
  if (terrain.is_sea) footing.water_height = sheet.base + Bilinear(sheet.corners_of(cell)).height(within);
  const Figure& figure = atlas.figure();
  const double from_axis = figure.radius * (1 + (figure.stretch - 1) * up.z * up.z / 2) + footing.height;
  footing.normal = normal_on(sheet, figure, up * from_axis, local, solid.gradient(within));
  return footing;
}

}  // namespace earthrise::query
