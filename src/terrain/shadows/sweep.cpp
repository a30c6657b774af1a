#include "terrain/shadows/sweep.h"

// Coming from the light, the skyline of each place on a line touches the convex hull of the profile so far
// (Dozier 1981). Points are in the line's plane, so the body's curve needs no term of its own.
namespace earthrise::terrain {
namespace {

/// The heights of a stretch on every 2^shift-th line, each in a row.
struct Band {
  Stretch stretch;
  int shift;
  int64_t first_row;
  Grid<double> heights;
  /// The places that may be on some receiver's skyline, farthest first.
  std::vector<int> kept;

  [[nodiscard]] int64_t line_of(int row) const { return (first_row + row) * (int64_t{1} << shift); }
  /// The row before a line, and how far the line is on the way to the next.
  [[nodiscard]] std::pair<int, double> row_of(int64_t line) const {
    const auto row = static_cast<int>((line >> shift) - first_row);
    return {row, static_cast<double>(line - line_of(row)) / static_cast<double>(int64_t{1} << shift)};
  }
};

/// Takes a row off each end.
Grid<double> blurred_across(const Grid<double>& rows) {
  Grid<double> blurred(rows.size - glm::ivec2(0, 2));
  const size_t width = rows.size.x;
  for (size_t i = 0; i < blurred.cells.size(); ++i)
    blurred.cells[i] = (rows.cells[i] + 2 * rows.cells[i + width] + rows.cells[i + 2 * width]) / 4;
  return blurred;
}

/// Far ground is blurred across the lines by about the width of the Sun's disc, or each notch in a crest
/// would draw a streak through the penumbra.
Band sample_band(ReliefReader& relief, const Fan& fan, Stretch stretch, int64_t first_line, int64_t lines) {
  const int blurs = std::min(fan.level - stretch.level, 2);
  const int shift = std::max(fan.level - stretch.level - 1, 0);
  const int64_t first_row = first_line >> shift;
  const int rows = static_cast<int>(((first_line + lines - 1) >> shift) - first_row) + 2 + 2 * blurs;
  Grid<double> heights({stretch.places.size(), rows});
  for (int row = 0; row < rows; ++row) {
    sample_stretch(relief, stretch, fan.light, fan.across(std::ldexp(first_row - blurs + row, shift)),
                   {&heights.at(0, row), stretch.places.size()});
  }
  for (int i = 0; i < blurs; ++i) heights = blurred_across(heights);
  return {std::move(stretch), shift, first_row, std::move(heights), {}};
}

/// Blends a band into the next coarser level before that takes over, so that tiles at slightly different
/// distances from a crest see it alike.
void fade_band(ReliefReader& relief, const Fan& fan, const Swath& swath, Band& band) {
  const Stretch& fine = band.stretch;
  const glm::ivec2 size = band.heights.size;
  const auto fade_at = [&](int i) {
    return fade_to_coarser(swath, fine.level, static_cast<double>(fine.first + i) * cell_angle(fine.level));
  };
  if (fade_at(size.x - 1) == 0) return;
  const Band coarse = sample_band(relief, fan, {fine.level - 1, fine.first >> 1, size.x / 2 + 2},
                                  band.line_of(0), band.line_of(size.y - 1) - band.line_of(0) + 1);
  for (int i = 0; i < size.x; ++i) {
    const double fade = fade_at(i);
    const auto before = static_cast<int>(((fine.first + i) >> 1) - coarse.stretch.first);
    const auto after = static_cast<int>(((fine.first + i + 1) >> 1) - coarse.stretch.first);
    const auto in_row = [&](int row) {
      return (coarse.heights.at(before, row) + coarse.heights.at(after, row)) / 2;
    };
    for (int row = 0; row < size.y; ++row) {
      const auto [coarse_row, part] = coarse.row_of(band.line_of(row));
      double& height = band.heights.at(i, row);
      height = glm::mix(height, glm::mix(in_row(coarse_row), in_row(coarse_row + 1), part), fade);
    }
  }
}

/// Leaves out what nearer ground hides on all lines from both `lookouts`, under which the receivers lie.
void keep_unhidden(std::vector<Band>& bands, const std::array<glm::dvec2, 2>& lookouts, double radius) {
  const auto gaps_over = [&](glm::dvec2 point) {
    return glm::dvec2(gap_over(point, lookouts[0]), gap_over(point, lookouts[1]));
  };
  glm::dvec2 gaps(INFINITY);
  for (Band& band : bands) {
    for (int i = 0; i < band.heights.size.x; ++i) {
      double low = INFINITY;
      double high = -INFINITY;
      for (int row = 0; row < band.heights.size.y; ++row) {
        low = std::min(low, band.heights.at(i, row));
        high = std::max(high, band.heights.at(i, row));
      }
      const glm::dvec2 place = band.stretch.places[i];
      if (glm::any(glm::lessThanEqual(gaps_over(place * (radius + high)), gaps))) band.kept.push_back(i);
      gaps = glm::min(gaps, gaps_over(place * (radius + low)));
    }
    std::ranges::reverse(band.kept);
  }
}

class Hull {
 public:
  void clear() {
    points_.clear();
    top_ = 0;
  }
  /// The greatest y.
  [[nodiscard]] double top() const { return top_; }

  /// Adds a point further from the light than all before it, and returns the one on its skyline.
  glm::dvec2 add(glm::dvec2 point) {
    while (points_.size() >= 2) {
      const glm::dvec2 near = points_.back() - point;
      const glm::dvec2 far = points_[points_.size() - 2] - point;
      if (near.y * far.x > far.y * near.x) break;
      points_.pop_back();
    }
    points_.push_back(point);
    top_ = std::max(top_, point.y);
    return points_[std::max<size_t>(points_.size(), 2) - 2];
  }

 private:
  std::vector<glm::dvec2> points_;
  double top_ = 0;
};

void add_band(const Band& band, int64_t line, double radius, Hull& hull) {
  const auto [row, part] = band.row_of(line);
  for (const int i : band.kept) {
    const double height = glm::mix(band.heights.at(i, row), band.heights.at(i, row + 1), part);
    hull.add(band.stretch.places[i] * (radius + height));
  }
}

float degrees_of_gap(double gap) {
  const auto x = static_cast<float>(std::clamp(gap, -0.5, 0.5));
  return glm::degrees(x * (15 + 4 * x * x) / (15 + 9 * x * x));
}

}  // namespace

Fan::Fan(const glm::dvec3& to_light, int page_level, double elevation)
    : light(to_light),
      first_across(level_towards({0, 0, 1}, to_light)),
      level(page_level),
      turn(std::ldexp(cell_angle(level), std::ilogb(1 / std::cos(std::clamp(elevation, 0.0, 1.5))))) {}

glm::dvec2 Fan::locate(const glm::dvec3& up, double near_line) const {
  const double angle = std::atan2(glm::dot(up, glm::cross(light, first_across)), glm::dot(up, first_across));
  const double turns = std::round((near_line * turn - angle) / (2 * std::numbers::pi));
  return {(angle + turns * 2 * std::numbers::pi) / turn, elevation_of(light, up) / cell_angle(level)};
}

glm::dvec3 Fan::across(double line) const {
  return first_across * std::cos(line * turn) + glm::cross(light, first_across) * std::sin(line * turn);
}

Grid<float> sweep_clearances(ReliefReader& relief, const Fan& fan, glm::i64vec2 first, glm::ivec2 size,
                             SweptGround* ground) {
  // One more place at each end gives every receiver its own slope.
  const Band own = sample_band(relief, fan, {fan.level, first.y - 1, size.x + 2}, first.x, size.y);
  const std::vector<glm::dvec2>& places = own.stretch.places;
  const auto [lowest, highest] = std::ranges::minmax(own.heights.cells);
  const double step = cell_angle(fan.level);
  const glm::dvec3 across = fan.across(static_cast<double>(first.x) + size.y / 2.0);
  const glm::dvec2 middle = places[places.size() / 2];
  const double radius = radius_along(relief.body(), fan.light * middle.x + across * middle.y,
                                     fan.light * middle.y - across * middle.x);
  const Swath swath{.light = fan.light,
                    .across = across,
                    .half_turn = fan.turn * size.y / 2,
                    .back = static_cast<double>(first.y) * step,
                    .front = static_cast<double>(first.y + size.x) * step,
                    .near = 3 * page_cells * step,
                    .lowest = lowest,
                    .radius = radius};

  std::vector<Band> ahead;
  for (Stretch& stretch : stretches_ahead(relief, swath, fan.level)) {
    ahead.push_back(sample_band(relief, fan, std::move(stretch), first.x, size.y));
    fade_band(relief, fan, swath, ahead.back());
  }
  const double over_all = (radius + highest) / std::cos((size.x + 1) * step / 2);
  keep_unhidden(ahead, {places.front() * over_all, places.back() * over_all}, radius);

  Grid<float> clearances(size);
  if (ground != nullptr) *ground = {radius, Grid<glm::dvec2>(size), Grid<float>(size)};
  Hull hull;
  for (int line = 0; line < size.y; ++line) {
    hull.clear();
    for (auto band = ahead.rbegin(); band != ahead.rend(); ++band)
      add_band(*band, first.x + line, radius, hull);
    const auto point = [&](int i) { return places[i] * (radius + own.heights.at(i, line)); };
    hull.add(point(size.x + 1));
    for (int i = size.x; i > 0; --i) {
      // On a crest or a bare globe the next place is already under the skyline, which is the tangent.
      const double gap =
          std::min(gap_over(hull.add(point(i)), point(i)), gap_over(point(i + 1), point(i - 1)));
      clearances.at(i - 1, line) = degrees_of_gap(gap);
      if (ground == nullptr) continue;
      ground->points.at(i - 1, line) = point(i);
      ground->depths.at(i - 1, line) = static_cast<float>(hull.top() - point(i).y);
    }
  }
  return clearances;
}

}  // namespace earthrise::terrain
