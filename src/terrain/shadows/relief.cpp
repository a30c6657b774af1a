#include "terrain/shadows/relief.h"

namespace earthrise::terrain {
namespace {

/// `cell` is the metres along a cell's sides.
HeightBounds bound_plot(const HeightPage& page, glm::ivec2 plot, glm::vec2 cell) {
  const glm::ivec2 first = plot * plot_cells;
  HeightBounds bounds;
  glm::vec2 rise(0);
  float bend = 0;
  for (int y = first.y; y <= first.y + plot_cells; ++y) {
    for (int x = first.x; x <= first.x + plot_cells; ++x) {
      const float height = page.over_base[y * page_side + x];
      bounds.lowest = std::min(bounds.lowest, height);
      bounds.highest = std::max(bounds.highest, height);
      const int inner_x = std::clamp(x, 1, page_cells - 1);
      const int inner_y = std::clamp(y, 1, page_cells - 1);
      const float* across = &page.over_base[y * page_side + inner_x];
      const float* down = &page.over_base[inner_y * page_side + x];
      const float* inner = &page.over_base[inner_y * page_side + inner_x];
      const float twist = inner[0] - inner[1] - inner[page_side] + inner[page_side + 1];
      bend = std::max(bend, std::abs(across[-1] - 2 * across[0] + across[1]) +
                                std::abs(down[-page_side] - 2 * down[0] + down[page_side]) +
                                std::abs(twist) / 2);
      rise.x = std::max({rise.x, std::abs(across[1] - across[0]), std::abs(across[0] - across[-1])});
      rise.y = std::max({rise.y, std::abs(down[page_side] - down[0]), std::abs(down[0] - down[-page_side])});
    }
  }
  const auto base = static_cast<float>(page.base);
  return {bounds.lowest + base, bounds.highest + base, 0.75F * bend, glm::length(rise / cell)};
}

std::shared_ptr<HeightPage> make_page(const Layers& layers, const TileKey& key, Filter filter,
                                      Reading& reading) {
  if (reading.stop.stop_requested()) throw Stopped();
  const double radius = layers.planet().body().equatorial_radius;
  auto page = std::make_shared<HeightPage>();
  page->key = key;
  page->spacing = cell_angle(key.level) * radius;
  const double stands_for = filter == Filter::bilinear ? 2 * page->spacing : page->spacing;
  const Patch patch = patch_of_tile(key, 0, 1.0 / page_cells, page_side, stands_for);
  page->resolution = layers.finest_resolution(Role::elevation, patch.extent);

  const std::vector<HeightSample> samples = layers.heights(patch, filter, reading, page->spacing);
  page->base = static_cast<float>(visible_height(samples.front()));
  for (size_t i = 0; i < samples.size(); ++i)
    page->over_base[i] = static_cast<float>(visible_height(samples[i]) - page->base);

  for (int i = 0; i <= page_plots; ++i) {
    const double along = static_cast<double>(i) / page_plots;
    page->plot_edges[i] = {face_coordinate(key.level, key.x, along),
                           face_coordinate(key.level, key.y, along)};
  }
  for (int i = 0; i < page_plots * page_plots; ++i) {
    const glm::ivec2 plot(i % page_plots, i / page_plots);
    const glm::dvec3* up = &patch.up[(plot.y * page_side + plot.x) * plot_cells];
    const glm::vec2 cell(radius * glm::distance(up[0], up[1]), radius * glm::distance(up[0], up[page_side]));
    const HeightBounds& part = page->plots[i] = bound_plot(*page, plot, cell);
    HeightBounds& whole = page->whole;
    whole = {std::min(whole.lowest, part.lowest), std::max(whole.highest, part.highest),
             std::max(whole.roughness, part.roughness), std::max(whole.steepest, part.steepest)};
  }
  return page;
}

}  // namespace

double radius_along(const Body& body, const glm::dvec3& up, const glm::dvec3& ahead) {
  constexpr double turn = 1e-4;
  return glm::dot(to_planet(body, glm::normalize(up + ahead * turn), 0) -
                      to_planet(body, glm::normalize(up - ahead * turn), 0),
                  ahead) /
         (2 * turn);
}

glm::dvec3 level_towards(const glm::dvec3& light, const glm::dvec3& up) {
  const glm::dvec3 level = light - up * glm::dot(light, up);
  if (glm::length(level) > 1e-7) return glm::normalize(level);
  return glm::normalize(glm::cross(up, std::abs(up.z) < 0.9 ? glm::dvec3(0, 0, 1) : glm::dvec3(1, 0, 0)));
}

CubePoint cube_point_of(const glm::dvec3& up) {
  const glm::dvec3 size = glm::abs(up);
  const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  const glm::dvec2 on_face(up[(axis + 1) % 3] / up[axis], up[(axis + 2) % 3] / size[axis]);
  return {up[axis] > 0 ? axis : axis + 3, glm::atan(on_face) * (2 / std::numbers::pi) + 0.5};
}

std::shared_ptr<const HeightPage> Relief::page(const TileKey& key, Reading& reading) {
  return pages_.get<HeightPage>({this, key.level * face_count + key.face, key.x, key.y},
                                [&] { return make_page(layers_, key, filter_, reading); });
}

}  // namespace earthrise::terrain
