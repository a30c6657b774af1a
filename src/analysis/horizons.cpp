// A hierarchical march. All posts of a row take the same steps, so they share their weights and read heights
// that lie side by side. Each coarser level has half as many posts each way, and looks twice as far. What it
// finds is a line in the receiver's height, which the finer level interpolates and then tries to beat.
//
// Heights are *reduced* to w = R h / (R + h). Then, at an arc a, the tangent of the elevation is
// (w' - w) / (R sin a) - tan(a / 2), all over 1 - w / R.
#include "analysis/horizons.h"

#include <cassert>

#include "analysis/wide.h"
#include "terrain/shadows/relief.h"

namespace earthrise::analysis {
namespace {
namespace marching {

/// Each level looks from so many of its cells to twice as many.
constexpr int least_cells = 40;
constexpr int margin = 2 * least_cells + 1;
/// Receivers that go together.
constexpr int lanes = 16;

struct Step {
  /// From a receiver to the first of four posts.
  int offset;
  /// Their shares, over the distance.
  std::array<float, 4> weights;
  float per_metre;
  float drop;
};

/// For each receiver, the tangent is `rise` less its height times `per_metre`.
struct Skylines {
  Grid<float> rise;
  Grid<float> per_metre;
};

struct Level {
  /// Reduced, and from a base.
  Grid<float> heights;
  Skylines found;
};

/// `way` is in cells, and its longer part is 1.
std::vector<Step> steps_along(glm::dvec2 way, double cell_angle, double radius, int row, bool is_finest) {
  std::vector<double> reaches;
  for (int n = is_finest ? 1 : least_cells + 1; n <= 2 * least_cells; ++n) reaches.push_back(n);
  if (is_finest) {
    // Near by, the creases across the way count too, and the bulges between them.
    reaches.insert(reaches.end(), {0.02, 0.1, 0.25, 0.5, 0.75, 1.25, 1.5, 2.5});
    const double across = std::min(std::abs(way.x), std::abs(way.y));
    for (int n = 1; n < across * least_cells / 2; ++n) reaches.push_back(n / across);
  }
  std::vector<Step> steps;
  for (const double reach : reaches) {
    const double arc = reach * cell_angle;
    if (arc > 1) continue;
    const glm::dvec2 corner = glm::floor(way * reach);
    const glm::dvec2 part = way * reach - corner;
    const double per_metre = 1 / (radius * std::sin(arc));
    const glm::vec4 weights(glm::dvec4(1 - part.x, part.x, 1 - part.x, part.x) *
                            glm::dvec4(1 - part.y, 1 - part.y, part.y, part.y) * per_metre);
    steps.push_back({static_cast<int>(corner.y * row + corner.x),
                     {weights.x, weights.y, weights.z, weights.w},
                     static_cast<float>(per_metre),
                     static_cast<float>(std::tan(arc / 2))});
  }
  return steps;
}

/// Raises the skylines of `lanes` receivers. The finest level is left with plain tangents in `rise`.
template <bool is_finest>
[[gnu::always_inline]] inline void march_lanes(const float* ground, int row, std::span<const Step> steps,
                                               float mast, float* rise, float* per_metre) {
  std::array<float, lanes> eye;
  std::array<float, lanes> best;
  std::array<float, lanes> nearness;
  for (int i = 0; i < lanes; ++i) {
    eye[i] = ground[i] + mast;
    nearness[i] = per_metre[i];
    best[i] = rise[i] - eye[i] * nearness[i];
  }
  for (const Step step : steps) {
    const float* posts = ground + step.offset;
#pragma GCC unroll 1
    for (int i = 0; i < lanes; ++i) {
      const float tangent = (posts[i] * step.weights[0] + posts[i + 1] * step.weights[1]) +
                            (posts[row + i] * step.weights[2] + posts[row + i + 1] * step.weights[3]) -
                            (eye[i] * step.per_metre + step.drop);
      if constexpr (!is_finest) nearness[i] = tangent > best[i] ? step.per_metre : nearness[i];
      best[i] = tangent > best[i] ? tangent : best[i];
    }
  }
  for (int i = 0; i < lanes; ++i) {
    rise[i] = is_finest ? best[i] : best[i] + eye[i] * nearness[i];
    per_metre[i] = nearness[i];
  }
}

EARTHRISE_WIDE void march(Level& level, std::span<const Step> steps, float mast, bool is_finest) {
  for (int y = 0; y < level.found.rise.size.y; ++y) {
    for (int x = 0; x < level.found.rise.size.x; x += lanes) {
      const float* ground = &level.heights.at(margin + x, margin + y);
      if (is_finest) {
        march_lanes<true>(ground, level.heights.size.x, steps, mast, &level.found.rise.at(x, y),
                          &level.found.per_metre.at(x, y));
      } else {
        march_lanes<false>(ground, level.heights.size.x, steps, mast, &level.found.rise.at(x, y),
                           &level.found.per_metre.at(x, y));
      }
    }
  }
}

EARTHRISE_WIDE void interpolate(const Grid<float>& coarse, Grid<float>& fine) {
  const auto pairs = static_cast<size_t>(std::min(fine.size.x / 2, coarse.size.x - 1));
  for (int y = 0; y < fine.size.y; ++y) {
    const float* upper = &coarse.at(0, y / 2);
    const float* lower = &coarse.at(0, (y + 1) / 2);
    float* out = &fine.at(0, y);
    for (size_t x = 0; x < pairs; ++x) {
      out[2 * x] = 0.5F * (upper[x] + lower[x]);
      out[2 * x + 1] = 0.25F * ((upper[x] + lower[x]) + (upper[x + 1] + lower[x + 1]));
    }
  }
}

/// `factors` are 1 / (1 - w / R).
EARTHRISE_WIDE void to_sines(const std::vector<float>& tangents, const std::vector<float>& factors,
                             float* sines) {
  for (size_t i = 0; i < tangents.size(); ++i) {
    const float tangent = tangents[i] * factors[i];
    sines[i] = tangent / std::sqrt(1 + tangent * tangent);
  }
}

int whole_lanes(int count) { return (count + lanes - 1) / lanes * lanes; }

double reduced(double height, double radius) { return radius * height / (radius + height); }

/// Its rows are filled out to whole lanes, which nothing reads.
Level level_of(const Posts& posts, int receivers, double radius, double base) {
  const glm::ivec2 size(whole_lanes(receivers), receivers);
  Level level{Grid<float>(size + 2 * margin, 0), {Grid<float>(size), Grid<float>(size)}};
  for (int y = 0; y < posts.heights.size.y; ++y) {
    for (int x = 0; x < posts.heights.size.x; ++x)
      level.heights.at(x, y) = static_cast<float>(reduced(posts.heights.at(x, y), radius) - base);
  }
  return level;
}

}  // namespace marching
}  // namespace

double horizon_reach(const Body& body, double height) {
  const double lowest = body.kind == BodyKind::moon ? -9200 : -430;
  const auto in_sight = [&](double top) {
    return std::sqrt(2 * body.equatorial_radius * std::max(top - lowest, 0.0));
  };
  return in_sight(highest_peak(body)) + in_sight(height);
}

Horizons horizons_of(const terrain::Ground& ground, const Georeference& map, glm::ivec2 corner, int side,
                     double mast, int azimuths) {
  using namespace marching;
  assert(side % lanes == 0);
  const Body& body = ground.planet().body();
  const double radius = body.equatorial_radius;
  Horizons all{MapFrame(map, body, glm::dvec2(corner) + (side - 1) / 2.0),
               side,
               azimuths,
               posts_of(ground, map, corner - margin, side + 2 * margin),
               margin,
               std::vector<float>(static_cast<size_t>(azimuths) * side * side)};
  const MapFrame& frame = all.frame;
  const double middle = all.posts.heights.at(margin + side / 2, margin + side / 2);
  const double base = reduced(middle, radius);
  const double reduced_mast = reduced(middle + mast, radius) - base;
  const double reach = horizon_reach(body, std::ranges::max(all.posts.heights.cells) + mast);
  const double narrowest =
      std::min(glm::length(frame.metres_from_pixels[0]), glm::length(frame.metres_from_pixels[1]));

  std::vector<Level> levels{level_of(all.posts, side, radius, base)};
  for (int shift = 1; std::ldexp(least_cells * narrowest, shift) < reach; ++shift) {
    const int receivers = std::max(side >> std::min(shift, 30), 1) + 1;
    const double stride = std::ldexp(1.0, shift);
    levels.push_back(level_of(
        far_posts_of(ground, frame, glm::dvec2(corner) - margin * stride, receivers + 2 * margin, stride),
        receivers, radius, base));
  }
  std::vector<float> factors;
  factors.reserve(static_cast<size_t>(side) * side);
  for (int n = 0; n < side * side; ++n)
    factors.push_back(
        static_cast<float>(1 + (all.posts.heights.at(margin + n % side, margin + n / side) + mast) / radius));

  for (int n = 0; n < azimuths; ++n) {
    const double angle = 2 * std::numbers::pi * n / azimuths;
    const glm::dvec2 level_way(std::cos(angle), std::sin(angle));
    const glm::dvec2 way = glm::inverse(frame.metres_from_pixels) * level_way;
    const double cells_in_metre = std::max(std::abs(way.x), std::abs(way.y));
    const double bend = terrain::radius_along(body, frame.axes[2], frame.axes * glm::dvec3(level_way, 0));
    std::ranges::fill(levels.back().found.rise.cells, -1e3F);
    std::ranges::fill(levels.back().found.per_metre.cells, 0.0F);
    for (size_t shift = levels.size(); shift-- > 0;) {
      Level& level = levels[shift];
      if (shift + 1 < levels.size()) {
        interpolate(levels[shift + 1].found.rise, level.found.rise);
        interpolate(levels[shift + 1].found.per_metre, level.found.per_metre);
      }
      march(level,
            steps_along(way / cells_in_metre, std::ldexp(1 / cells_in_metre / bend, static_cast<int>(shift)),
                        bend, level.heights.size.x, shift == 0),
            static_cast<float>(reduced_mast), shift == 0);
    }
    to_sines(levels[0].found.rise.cells, factors, &all.sines[static_cast<size_t>(n) * side * side]);
  }
  return all;
}

}  // namespace earthrise::analysis
