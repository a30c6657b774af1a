#include "trace/land.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "terrain/shadows/relief.h"
#include "terrain/tiles/tile_rocks.h"
#include "terrain/tiles/tile_textures.h"

namespace earthrise::trace {
namespace {
namespace laying {

using terrain::TileKey;

TileKey ancestor_of(const TileKey& key, int level) {
  return {key.face, level, key.x >> (key.level - level), key.y >> (key.level - level)};
}

std::vector<glm::vec3> vertices_of(const terrain::Layers& layers, const TileKey& key, const glm::dvec3& eye) {
  const Planet& planet = layers.planet();
  const terrain::Patch patch = terrain::patch_of_tile(
      key, 0, 1.0 / plot_cells, plot_side, terrain::tile_size(planet.body(), key.level) / plot_cells);
  terrain::Reading reading;
  const std::vector<terrain::HeightSample> heights = layers.heights(patch, terrain::Filter::rounded, reading);
  std::vector<glm::vec3> vertices(heights.size() + 1, glm::vec3(0));
  for (size_t i = 0; i < heights.size(); ++i) {
    const double sea = planet.body().kind == BodyKind::earth ? planet.sea_level(lat_lon_of(patch.up[i])) : 0;
    vertices[i] = to_planet(planet.body(), patch.up[i], terrain::visible_height(heights[i]) + sea) - eye;
  }
  return vertices;
}

/// Closes the cracks between plots. Each place on a border belongs to the first plot that touches it, which
/// is the coarsest, and the others bend to meet it.
class Stitcher {
 public:
  explicit Stitcher(std::vector<Plot>& plots) : plots_(plots) {
    for (size_t n = 0; n < plots.size(); ++n) places_[plots[n].key] = n;
  }

  /// All plots before it must have been stitched.
  void stitch(size_t n) {
    constexpr int last = plot_cells;
    Plot& plot = plots_[n];
    std::vector<glm::vec3> moves(plot.vertices.size(), glm::vec3(0));
    const auto meet = [&](glm::ivec2 vertex, size_t owner) {
      if (owner >= n) return;
      const glm::dvec3 up = terrain::up_in_tile(plot.key, glm::dvec2(vertex) / double{last});
      const glm::dvec2 place = glm::clamp(terrain::place_in_tile(plots_[owner].key, up), 0.0, 1.0);
      const int i = vertex.y * plot_side + vertex.x;
      moves[i] = plots_[owner].point_at(place) - plot.vertices[i];
    };
    const std::array<size_t, 2> beside{beyond(n, {-1, 0}), beyond(n, {1, 0})};
    const std::array<size_t, 2> ends{beyond(n, {0, -1}), beyond(n, {0, 1})};
    for (int side = 0; side < 2; ++side) {
      for (int i = 1; i < last; ++i) meet({side * last, i}, beside[side]), meet({i, side * last}, ends[side]);
      for (int end = 0; end < 2; ++end)
        meet(glm::ivec2(side, end) * last,
             std::min({beside[side], ends[end], beyond(n, 2 * glm::ivec2(side, end) - 1)}));
    }
    // A Coons patch, whose weights fall quickly, spreads the moves inwards.
    const auto move = [&](int x, int y) { return moves[y * plot_side + x]; };
    const auto pull = [](int i) {
      const float inwards = static_cast<float>(std::min(i, last - i));
      return 1 - glm::smoothstep(0.0F, 12.0F, inwards);
    };
    for (int y = 0; y <= last; ++y) {
      for (int x = 0; x <= last; ++x) {
        const glm::ivec2 near(2 * x < last ? 0 : last, 2 * y < last ? 0 : last);
        plot.vertices[y * plot_side + x] +=
            pull(x) * move(near.x, y) + pull(y) * move(x, near.y) - pull(x) * pull(y) * move(near.x, near.y);
      }
    }
  }

 private:
  /// The plot over a side or a corner of the nth, unless that is finer; then n.
  [[nodiscard]] size_t beyond(size_t n, glm::ivec2 way) const {
    const TileKey& key = plots_[n].key;
    const terrain::CubePoint point =
        terrain::cube_point_of(terrain::up_in_tile(key, 0.5 + glm::dvec2(way) * glm::dvec2(0.51, 0.53)));
    const int side = 1 << key.level;
    const glm::ivec2 index = glm::clamp(glm::ivec2(point.at * static_cast<double>(side)), 0, side - 1);
    for (int level = key.level; level >= 0; --level) {
      const auto found = places_.find(ancestor_of({point.face, key.level, index.x, index.y}, level));
      if (found != places_.end()) return found->second;
    }
    return n;
  }

  std::vector<Plot>& plots_;
  std::map<TileKey, size_t> places_;
};

/// In view its texels are as fine as the plot's cells, but no finer than the real-time picture's get.
TileKey paint_key_of(const terrain::Layers& layers, const PlannedPlot& plot) {
  const terrain::Cap extent = terrain::extent_of(plot.key);
  const double finest = std::min({layers.moonscape() != nullptr ? 0.04 : 4.0,
                                  layers.finest_resolution(terrain::Role::elevation, extent),
                                  layers.finest_resolution(terrain::Role::imagery, extent)});
  const double texels = terrain::tile_size(layers.planet().body(), 0) / terrain::texture_span / finest;
  const int level = std::min(plot.key.level - (plot.is_in_view ? 2 : 5), std::ilogb(texels) + 1);
  return ancestor_of(plot.key, std::max(level, 0));
}

}  // namespace laying
}  // namespace

glm::vec3 Plot::point_at(glm::vec2 place) const {
  const glm::vec2 at = place * float{plot_cells};
  const glm::ivec2 cell = glm::min(glm::ivec2(at), plot_cells - 1);
  const glm::dvec2 part = at - glm::vec2(cell);
  const auto along = [&](int row) {
    const glm::vec3* first = &vertices[row * plot_side + cell.x];
    return glm::mix(glm::dvec3(first[0]), glm::dvec3(first[1]), part.x);
  };
  return glm::mix(along(cell.y), along(cell.y + 1), part.y);
}

Land::Land(const Subject& subject, const Crew& crew, Log& log)
    : layers_(subject.ground->layers()),
      eye_(subject.view.eye.position),
      focus_(subject.view.eye.parent_from_body * glm::dvec3(1 / optics::pixel_angle(subject.view), 0, 0)) {
  if (layers_.planet().body().kind == BodyKind::moon && !layers_.regolith().is_lambert)
    soil_ = terrain::make_soil_texture();
  const Plan plan = plan_land(subject, crew);
  if (plan.coarsening > 1)
    log.warn_once("traced terrain",
                  fmt::format("to fit in memory, the traced ground is up to {:.1f} times coarser than usual",
                              plan.coarsening));
  plots_.resize(plan.plots.size());
  crew.share(plots_.size(), [&](size_t n) {
    plots_[n] = {plan.plots[n].key, laying::vertices_of(layers_, plan.plots[n].key, eye_)};
  });
  laying::Stitcher stitcher(plots_);
  for (size_t n = 0; n < plots_.size(); ++n) stitcher.stitch(n);
  if (!layers_.regolith().albedo) paint(plan, crew);
  if (layers_.moonscape() == nullptr) return;
  std::vector<std::vector<StandingRock>> found(plots_.size());
  crew.share(plots_.size(), [&](size_t n) { found[n] = rocks_on(plots_[n]); });
  for (const std::vector<StandingRock>& some : found) rocks_.insert(rocks_.end(), some.begin(), some.end());
}

void Land::paint(const Plan& plan, const Crew& crew) {
  std::vector<terrain::TileKey> keys(plots_.size());
  for (size_t n = 0; n < plots_.size(); ++n)
    keys[n] = plots_[n].paint_key = laying::paint_key_of(layers_, plan.plots[n]);
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  paints_.resize(keys.size());
  crew.share(keys.size(), [&](size_t n) {
    terrain::Reading reading;
    paints_[n] = terrain::build_textures(layers_, keys[n], reading).colour;
  });
  for (Plot& plot : plots_)
    plot.paint = &paints_[std::ranges::lower_bound(keys, plot.paint_key) - keys.begin()];
}

glm::vec4 Land::colour_at(const Plot& plot, glm::vec2 place) const {
  if (plot.paint == nullptr) return {glm::vec3(static_cast<float>(layers_.regolith().albedo.value_or(0))), 0};
  const int across = 1 << (plot.key.level - plot.paint_key.level);
  const glm::vec2 corner(plot.key.x % across, plot.key.y % across);
  const glm::vec2 at = (corner + place) * (terrain::texture_span / static_cast<float>(across)) +
                       (terrain::texture_gutter - 0.5F);
  const glm::ivec2 texel(at);
  const glm::vec2 part = at - glm::vec2(texel);
  const auto along = [&](int row) {
    const glm::u8vec4* first = &(*plot.paint)[row * terrain::texture_side + texel.x];
    return glm::mix(glm::vec4(first[0]), glm::vec4(first[1]), part.x);
  };
  const glm::vec4 roots = glm::mix(along(texel.y), along(texel.y + 1), part.y) / 255.0F;
  return {glm::vec3(roots * roots), roots.a};
}

std::vector<StandingRock> Land::rocks_on(const Plot& plot) const {
  const terrain::Moonscape& moonscape = *layers_.moonscape();
  const double least = terrain::tile_size(moon, plot.key.level) / plot_cells / 2;
  std::vector<StandingRock> rocks;
  if (least > std::ldexp(terrain::smallest_rock, moonscape.rock_octaves())) return rocks;
  for (const terrain::Rock& rock : moonscape.rocks_in(terrain::extent_of(plot.key), least)) {
    const glm::dvec2 place = terrain::place_in_tile(plot.key, rock.up);
    if (std::min(place.x, place.y) < 0 || std::max(place.x, place.y) >= 1) continue;
    glm::mat4x3 placed = glm::mat3(terrain::rock_frame(rock.up)) * rock.form.ground_from_shape();
    placed[3] += plot.point_at(place);
    rocks.push_back({rock.form.shape, placed, glm::vec3(colour_at(plot, place)) * rock.form.tone()});
  }
  return rocks;
}

/// The pixel's size is judged as in render/terrain/mipmap.glsl.
void Land::add_grain(Surface& surface, const Plot& plot, glm::vec2 place, const glm::vec3& point) const {
  const glm::dvec3 up = glm::normalize(eye_ + glm::dvec3(point));
  const float across =
      glm::dot(point, focus_) / glm::dot(focus_, focus_) * -glm::dot(surface.to_eye, glm::normalize(focus_));
  const glm::vec3 mean_normal = glm::normalize(surface.normal + glm::vec3(up));
  const float stretch = 1 / std::max(glm::dot(mean_normal, surface.to_eye), 0.02F);
  const float face = std::ldexp(glm::distance(plot.vertices[0], plot.vertices[plot_cells]), plot.key.level);
  const terrain::Soil soil =
      terrain::soil_at(soil_, plot.key, place,
                       std::log2(across / face * std::sqrt(stretch + 0.08F * (1 + stretch * stretch))));
  surface.matte *= soil.albedo_gain();
  surface.soil.emplace(soil, terrain::tangent_frame(terrain::face_axes(plot.key.face)[0], up));
}

Surface Land::surface_at(const Plot& plot, glm::vec2 place, const glm::vec3& point, const glm::vec3& facet,
                         const glm::vec3& direction, float slack) const {
  const glm::dvec3 normal = glm::normalize(glm::dvec3(facet));
  Surface surface{.normal = glm::dot(normal, eye_ + glm::dvec3(point)) < 0 ? -normal : normal,
                  .to_eye = -direction};
  surface.start =
      point + surface.normal * (slack + rounding * glm::distance(plot.vertices[0], plot.vertices[1]));
  if (!(glm::dot(surface.normal, direction) < 0)) return surface;
  const glm::vec4 colour = colour_at(plot, glm::clamp(place, 0.0F, 1.0F));
  surface.matte = colour;
  if (layers_.planet().body().kind == BodyKind::moon) surface.regolith = &layers_.regolith();
  // Other rays get its mean.
  if (!soil_.empty() && glm::distance(glm::normalize(point), direction) < 1e-4F)
    add_grain(surface, plot, place, point);
  // Waves spread the sea's glitter as they do in real time.
  if (colour.a > 0.5F) surface.coat(colour, 0, 0.41F, glm::vec3(0.5F));
  return surface;
}

}  // namespace earthrise::trace
