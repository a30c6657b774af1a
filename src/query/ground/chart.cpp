#include "query/ground/chart.h"

#include <algorithm>

#include "terrain/inlay/inlay.h"

namespace earthrise::query {
namespace {

/// Over a square of this many radians, a ray's height is a parabola to a millimetre.
constexpr double widest_square = 1.0 / 450;
/// So many cells across keep a ray straight within one, and follow the geoid.
constexpr double fewest_cells = 64;
/// Metres by which a chart may misplace a raster's pixels.
constexpr double chart_tolerance = 0.003;

/// Metres. The ground between is never bilinear, so a finer lattice would only bound it more closely, at more
/// cost.
constexpr double moonscape_post = 4;

/// The finest that gives the ground at nine places, with ties going to the middle. Null if there is none.
const terrain::Raster* leading_raster(const terrain::Layers& layers, const Square& square) {
  terrain::Patch patch{.side = 3, .extent = square.extent()};
  patch.up.resize(9);
  for (int i = 0; i < 9; ++i) patch.up[i] = square.up_at(glm::ivec2(i % 3, i / 3) - 1);
  terrain::Reading reading;
  const std::vector<terrain::HeightSample> samples =
      layers.heights(patch, terrain::Filter::bilinear, reading);
  const terrain::Raster* leader = nullptr;
  for (int i = 0; i < 9; ++i) {
    const terrain::Raster* source = samples[(i + 4) % 9].source;
    if (source == nullptr || is_inlay(layers, source)) continue;
    if (leader == nullptr || 1.2 * source->place.resolution() < leader->place.resolution()) leader = source;
  }
  return leader;
}

/// Metres for a step of one along each axis of the lattice.
glm::dmat2x3 steps_of(const Chart& chart, const Square& square, double planet_radius) {
  const glm::dmat2x3 halves(square.up_at({0.5, 0}) - square.up_at({-0.5, 0}),
                            square.up_at({0, 0.5}) - square.up_at({0, -0.5}));
  return halves * glm::inverse(chart.slopes_at({0, 0})) * planet_radius;
}

/// A chart whose posts are the raster's pixels, through Chebyshev's nodes. Absent if it strays.
std::optional<Chart> fit_to(const terrain::Georeference& place, const Square& square, double planet_radius) {
  const auto pixel_at = [&](glm::dvec2 local) {
    const LatLon where = lat_lon_of(square.up_at(local));
    glm::dvec2 point(where.lon, where.lat);
    place.to_pixels({&point, 1});
    return point;
  };
  const double middle = pixel_at({0, 0}).x;
  const auto unwrapped_at = [&](glm::dvec2 local) {
    glm::dvec2 pixel = pixel_at(local);
    if (place.wraps()) pixel.x = middle + std::remainder(pixel.x - middle, place.size().x);
    return pixel;
  };

  constexpr double node = 0.866;
  Chart chart;
  for (int i = 0; i < 9; ++i) chart.terms[i] = unwrapped_at(glm::dvec2(glm::ivec2(i % 3, i / 3) - 1) * node);
  const auto to_powers = [&](int first, int step) {
    const glm::dvec2 before = chart.terms[first];
    const glm::dvec2 after = chart.terms[first + 2 * step];
    chart.terms[first] = chart.terms[first + step];
    chart.terms[first + step] = (after - before) / (2 * node);
    chart.terms[first + 2 * step] = ((after + before) / 2.0 - chart.terms[first]) / (node * node);
  };
  for (int row = 0; row < 3; ++row) to_powers(3 * row, 1);
  for (int column = 0; column < 3; ++column) to_powers(column, 3);

  const glm::dmat2x3 steps = steps_of(chart, square, planet_radius);
  for (const glm::dvec2 corner : {glm::dvec2(-1, -1), {1, -1}, {-1, 1}, {1, 1}}) {
    const glm::dvec2 post = chart.post_at(corner);
    const double astray = glm::length(steps * (post - unwrapped_at(corner)));
    const double unsolved = glm::length(steps * (chart.post_at(chart.local_at(post)) - post));
    if (!(astray + unsolved < chart_tolerance)) return {};
  }
  return chart;
}

/// Cuts the cells until none is wider than `spacing` metres, and counts them from the first that is needed.
std::optional<Chart> framed(Chart chart, const Square& square, double planet_radius, double spacing) {
  glm::dmat2x3 steps = steps_of(chart, square, planet_radius);
  const glm::dvec2 cuts = glm::ceil(glm::dvec2(glm::length(steps[0]), glm::length(steps[1])) / spacing);
  for (glm::dvec2& term : chart.terms) term *= cuts;
  glm::dvec2 low(HUGE_VAL);
  glm::dvec2 high(-HUGE_VAL);
  for (int i = 0; i < 9; ++i) {
    const glm::dvec2 post = chart.post_at(glm::dvec2(glm::ivec2(i % 3, i / 3) - 1) * Chart::reach);
    low = glm::min(low, glm::floor(post));
    high = glm::max(high, glm::ceil(post));
  }
  if (!(std::max(high.x - low.x, high.y - low.y) <= Chart::most_cells)) return {};
  chart.terms[0] -= low;
  chart.cells = high - low;
  steps = steps_of(chart, square, planet_radius);
  chart.diagonal = 1.1 * std::max(glm::length(steps[0] + steps[1]), glm::length(steps[0] - steps[1]));
  return chart;
}

}  // namespace

Square::Square(const terrain::TileKey& key) {
  const glm::dmat3 face = terrain::face_axes(key.face);
  const double half = 1.0 / (1 << key.level);
  const glm::dvec2 centre = (glm::dvec2(key.x, key.y) * 2.0 + 1.0) * half - 1.0;
  axes_ = {(face[0] - face[2] * centre.x) / half, (face[1] - face[2] * centre.y) / half, face[2]};
  line_from_local_ = {face[0] * half, face[1] * half, face * glm::dvec3(centre, 1)};
}

terrain::Cap Square::extent() const {
  terrain::Cap cap{up_at({0, 0}), 0};
  for (const glm::dvec2 corner : {glm::dvec2(-1, -1), {1, -1}, {-1, 1}, {1, 1}})
    cap.angle = std::max(cap.angle, terrain::angle_between(cap.centre, up_at(corner * Chart::reach)));
  return cap;
}

glm::dvec2 Chart::local_at(glm::dvec2 post) const {
  const glm::dmat2 local_from_post = glm::inverse(glm::dmat2(terms[1], terms[3]));
  glm::dvec2 local = local_from_post * (post - terms[0]);
  for (int round = 0; round < 2; ++round) local += local_from_post * (post - post_at(local));
  return local;
}

bool is_inlay(const terrain::Layers& layers, const terrain::Raster* source) {
  return std::ranges::any_of(layers.inlays(), [&](const auto& inlay) { return &inlay->outline() == source; });
}

std::optional<Chart> make_chart(const terrain::Layers& layers, const terrain::TileKey& key) {
  const Square square(key);
  const double radius = layers.planet().body().equatorial_radius;
  const double width = radius * std::max(glm::distance(square.up_at({-1, 0}), square.up_at({1, 0})),
                                         glm::distance(square.up_at({0, -1}), square.up_at({0, 1})));
  if (width > widest_square * radius) return {};
  const bool is_deepest = key.level == Square::deepest_level;
  const double finest = is_deepest
                            ? HUGE_VAL
                            : std::min(layers.finest_resolution(terrain::Role::elevation, square.extent()),
                                       layers.moonscape() != nullptr ? moonscape_post : HUGE_VAL);
  const double spacing = std::min(1.25 * finest, width / fewest_cells);
  if (width > Chart::most_cells * spacing) return {};

  std::optional<Chart> chart;
  if (const terrain::Raster* raster =
          is_deepest || layers.moonscape() != nullptr ? nullptr : leading_raster(layers, square)) {
    chart = fit_to(raster->place, square, radius);
    if (chart) chart = framed(*chart, square, radius, spacing);
    // No polynomial follows the meridians into a pole, however small the square.
    if (!chart && width > 8 * std::min(finest, 100.0)) return {};
  }
  if (!chart) chart = framed({.terms = {{{0, 0}, {1, 0}, {0, 0}, {0, 1}}}}, square, radius, spacing);
  if (chart) chart->width = width;
  return chart;
}

}  // namespace earthrise::query
