#include "terrain/shadows/lit_ground.h"

#include "terrain/moonscape/moonscape.h"
#include "terrain/shadows/clearance_map.h"
#include "terrain/shadows/disc.h"
#include "terrain/tiles/land_cover.h"
#include "terrain/tiles/texel_samples.h"

namespace earthrise::terrain {
namespace {

/// The shares by which the ejecta of its larger craters brighten each corner of a page's cells.
std::vector<float> ejecta_of(const Layers& layers, const HeightPage& page) {
  std::vector<float> tones(page.over_base.size());
  if (layers.moonscape() == nullptr) return tones;
  std::vector<HeightSample> unused(
      tones.size(), {.log_resolution = static_cast<float>(std::log2(std::min(page.resolution, 0x1p14)))});
  layers.moonscape()->lay_over(patch_of_tile(page.key, 0, 1.0 / page_cells, page_side, page.spacing),
                               3 * page.spacing, unused, tones);
  return tones;
}

/// At each corner of a page's cells.
std::vector<float> albedos_of(const Layers& layers, const HeightPage& page, Reading& reading) {
  std::vector<float> albedos(page.over_base.size(), static_cast<float>(layers.regolith().albedo.value_or(0)));
  if (layers.regolith().albedo) return albedos;
  const std::vector<ColourSample> imagery =
      texel_colours(layers, {page.key, 0, 1.0 / page_cells, page_side}, page.spacing, reading);
  const std::vector<float> ejecta = ejecta_of(layers, page);
  const auto spacing = static_cast<float>(page.spacing);
  for (size_t i = 0; i < albedos.size(); ++i) {
    const float* inner = &page.over_base[std::clamp<size_t>(i / page_side, 1, page_cells - 1) * page_side +
                                         std::clamp<size_t>(i % page_side, 1, page_cells - 1)];
    const glm::vec2 rise(inner[1] - inner[-1], inner[page_side] - inner[-page_side]);
    albedos[i] = land_cover(BodyKind::moon, {.slope = glm::length(rise) / (2 * spacing),
                                             .imagery = imagery.empty() ? ColourSample() : imagery[i],
                                             .log_texel = std::log2(spacing)})
                     .albedo.g *
                 (1 + ejecta[i]);
  }
  return albedos;
}

/// The share of the light's disc times the albedo, at each corner of a page's cells.
std::shared_ptr<const Grid<float>> lit_page(ReliefReader& relief, const CubePoint& point, const TileKey& key,
                                            const glm::dvec3& light) {
  constexpr double disc_degrees = 0.267;
  const glm::u64vec3 bits((light + 1.0) * 0x1p19);
  return relief.cache().get<Grid<float>>(
      {&relief.layers(), key.level * face_count + key.face, key.x, key.y,
       bits.x << 42 | bits.y << 21 | bits.z},
      [&] {
        auto shares = std::make_shared<Grid<float>>(clearances_of_page(relief, key, light));
        const std::vector<float> albedos =
            albedos_of(relief.layers(), relief.page(point, key.level), relief.reading());
        for (size_t i = 0; i < albedos.size(); ++i)
          shares->cells[i] = albedos[i] * static_cast<float>(visible_share(shares->cells[i], disc_degrees));
        return shares;
      });
}

}  // namespace

LitFrame::LitFrame(const Body& body, const TileKey& of, const glm::dvec3& to_light)
    : key(of), light(to_light), radius(body.equatorial_radius) {
  const glm::dvec3 up = up_in_tile(key, {0.5, 0.5});
  axes = tangent_frame(level_towards(light, up), up);
  const auto between = [&](glm::dvec2 from, glm::dvec2 to) {
    return glm::dvec2((up_in_tile(key, to) - up_in_tile(key, from)) * axes) * radius;
  };
  metres_from_tile = {between({0, 0.5}, {1, 0.5}), between({0.5, 0}, {0.5, 1})};
}

LitGround::LitGround(ReliefReader& relief, const LitFrame& frame, int level, double margin, double reach,
                     double base)
    : scale_(std::ldexp(page_cells, level - frame.key.level)),
      cells_from_metres_(glm::inverse(frame.metres_from_tile) * scale_) {
  const glm::mat2 rows = glm::transpose(cells_from_metres_);
  const glm::dvec2 beyond =
      margin * scale_ + reach * glm::dvec2(glm::length(rows[0]), glm::length(rows[1])) + 2.0;
  const glm::dvec2 tile = glm::dvec2(frame.key.x, frame.key.y) * scale_;
  const glm::dvec2 first = glm::floor(tile - beyond);
  const glm::ivec2 size = glm::ivec2(tile + scale_ + beyond - first) + 2;
  corner_ = tile - first;
  heights_ = Grid<float>(size);
  faces_ = Grid<glm::vec4>(size, glm::vec4(0));

  std::map<TileKey, std::shared_ptr<const Grid<float>>> lit;
  auto last = lit.end();
  const double per_cell = std::ldexp(1.0 / page_cells, -level);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      CubePoint point{frame.key.face, (first + glm::dvec2(x, y)) * per_cell};
      if (std::min(point.at.x, point.at.y) < 0 || std::max(point.at.x, point.at.y) > 1)
        point = cube_point_of(up_in_tile({frame.key.face, 0, 0, 0}, point.at));
      const HeightPage& page = relief.page(point, level);
      const TileKey key = page.key;
      const glm::dvec2 cell = page.cell_of(point.at);
      heights_.at(x, y) = static_cast<float>(page.height(cell) - base);
      if (last == lit.end() || last->first != key) last = lit.try_emplace(key).first;
      if (!last->second) last->second = lit_page(relief, point, key, frame.light);
      const glm::ivec2 post(cell + 0.5);
      faces_.at(x, y).w = last->second->at(post.x, post.y);
    }
  }

  const glm::vec3 light(frame.light * frame.axes);
  const glm::vec2 middle = place_of({0.5, 0.5});
  // The light stands higher over ground that lies towards it.
  const glm::vec2 rise =
      glm::vec2(light) * glm::inverse(cells_from_metres_) / static_cast<float>(frame.radius);
  for (int y = 1; y + 1 < size.y; ++y) {
    for (int x = 1; x + 1 < size.x; ++x) {
      const glm::vec2 gradient = rows *
                                 glm::vec2(heights_.at(x + 1, y) - heights_.at(x - 1, y),
                                           heights_.at(x, y + 1) - heights_.at(x, y - 1)) /
                                 2.0F;
      const float over = light.z + glm::dot(rise, glm::vec2(x, y) - middle) - gradient.x * light.x;
      const float cosine = std::max(over, 0.0F) / std::sqrt(1 + glm::dot(gradient, gradient));
      faces_.at(x, y) = {gradient, cosine, cosine * faces_.at(x, y).w};
    }
  }
}

float LitGround::highest_between(glm::vec2 low, glm::vec2 high) const {
  float highest = -INFINITY;
  if (high.x - low.x < 1) {
    for (const glm::vec2 corner : {low, high, glm::vec2(low.x, high.y), glm::vec2(high.x, low.y)})
      highest = std::max(highest, height_at(corner));
    return highest;
  }
  for (int y = static_cast<int>(low.y); y <= static_cast<int>(high.y) + 1; ++y) {
    for (int x = static_cast<int>(low.x); x <= static_cast<int>(high.x) + 1; ++x)
      highest = std::max(highest, heights_.at(x, y));
  }
  return highest;
}

}  // namespace earthrise::terrain
