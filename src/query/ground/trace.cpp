// A ray is cut into legs, one to a sheet. Along a leg, its place on the lattice and its height are parabolas.
// Stretches of a leg are tested against the blocks' tops, then steps of those against the cells' tops, four
// at a time, and what is left is solved on the cells.

#include <algorithm>
#include <bit>

#include "query/ground/probe.h"

namespace earthrise::query {
namespace {

using Lanes = float __attribute__((vector_size(16)));
using WholeLanes = int32_t __attribute__((vector_size(16)));

Lanes least(Lanes a, Lanes b) { return a < b ? a : b; }
Lanes greatest(Lanes a, Lanes b) { return a > b ? a : b; }

/// The lattice's x and y, and the height over the sheet's base, for 0..1 along a leg.
struct Track {
  Track(const glm::dvec3& start, const glm::dvec3& middle, const glm::dvec3& end)
      : first(start), bend((start + end) * 2.0 - middle * 4.0), rate(end - start - bend) {}

  [[nodiscard]] glm::dvec3 at(double along) const { return first + (rate + bend * along) * along; }

  glm::dvec3 first;
  glm::dvec3 bend;
  glm::dvec3 rate;
};

/// Finds the steps of a track that come under the tops of a grid.
class Sieve {
 public:
  /// The grid has a cell for every `stride` of the lattice's.
  Sieve(const Track& track, const terrain::Grid<float>& tops, int stride, double step)
      : tops_(tops.cells.data()),
        step_(Lanes{} + static_cast<float>(step)),
        last_x_(Lanes{} + static_cast<float>(tops.size.x - 1)),
        last_y_(Lanes{} + static_cast<float>(tops.size.y - 1)) {
    const glm::dvec3 scale(1.0 / stride, 1.0 / stride, 1);
    const glm::vec3 first(track.first * scale - glm::dvec3(0, 0, std::abs(track.bend.z) * step * step / 4));
    const glm::vec3 rate(track.rate * scale);
    const glm::vec3 bend(track.bend * scale);
    axes_ = {Axis(first.x, rate.x, bend.x), Axis(first.y, rate.y, bend.y), Axis(first.z, rate.z, bend.z)};
  }

  /// Bit i is for step `first + i`, of four.
  [[nodiscard]] uint32_t suspects(int first) const {
    const Lanes from = (Lanes{0, 1, 2, 3} + static_cast<float>(first)) * step_;
    const Lanes to = from + step_;
    const auto lowest = [&](const Axis& axis) { return least(axis.at(from), axis.at(to)); };
    const Lanes x = least(greatest(lowest(axes_[0]), Lanes{}), last_x_);
    const Lanes y = least(greatest(lowest(axes_[1]), Lanes{}), last_y_);
    const Lanes row = __builtin_convertvector(__builtin_convertvector(y, WholeLanes), Lanes);
    const WholeLanes index =
        __builtin_convertvector(row * (last_x_ + 1), WholeLanes) + __builtin_convertvector(x, WholeLanes);
    const Lanes tops{tops_[index[0]], tops_[index[1]], tops_[index[2]], tops_[index[3]]};
    const WholeLanes bits = (lowest(axes_[2]) <= tops) & WholeLanes{1, 2, 4, 8};
    return bits[0] | bits[1] | bits[2] | bits[3];
  }

 private:
  struct Axis {
    Axis() = default;
    Axis(float a, float b, float c) : first(Lanes{} + a), rate(Lanes{} + b), bend(Lanes{} + c) {}
    [[nodiscard]] Lanes at(Lanes along) const { return first + (rate + bend * along) * along; }
    Lanes first;
    Lanes rate;
    Lanes bend;
  };

  const float* tops_;
  Lanes step_;
  Lanes last_x_;
  Lanes last_y_;
  std::array<Axis, 3> axes_;
};

class Tracer {
 public:
  /// It takes as much of the ray as one course holds. The ground counts as `sunk` metres lower than it is.
  Tracer(AtlasReader& atlas, const Ray& ray, double sunk)
      : atlas_(atlas),
        ray_(ray),
        course_(atlas.figure(), ray.origin, ray.direction, ray.length),
        sunk_(sunk) {}

  [[nodiscard]] double length() const { return course_.length(); }
  [[nodiscard]] bool leaves_for_space() const {
    return course_.at(length()).height > ceiling_height && course_.change_at(length()).height > 0;
  }

  std::optional<Hit> run() {
    Plumb start = course_.at(0);
    for (from_ = 0;; from_ += length_) {
      if (start.height < floor_height) return Hit{from_, ray_.at(from_), glm::normalize(start.line)};
      const Plumb change = course_.change_at(from_);
      if (start.height > ceiling_height && change.height > 0) return {};
      sheet_ = &atlas_.sheet_under(start.line);
      const double left = course_.length() - from_;
      length_ = std::min(left, length_in_sheet(start.line, change.line));
      const Plumb end = course_.at(from_ + length_);
      // The height is convex, so it stays over its tangent.
      const double lowest = start.height + std::min(change.height, 0.0) * length_;
      if (lowest <= sheet_->base + sheet_->highest && trace_leg(start, end)) return hit_;
      if (length_ == left) return {};
      start = end;
    }
  }

 private:
  static constexpr int steps_per_stretch = Sheet::block_span;
  static constexpr int most_stretches = 32;
  /// Metres. Over a step of the longest stretch, even a steep ray is straight on the lattice.
  static constexpr double longest_stretch = 2000;
  static constexpr double longest_leg = 16000;

  /// It goes a little over the square's edge, so that the next leg starts in another.
  [[nodiscard]] double length_in_sheet(const glm::dvec3& line, const glm::dvec3& change) const {
    constexpr double edge = (1 + Chart::reach) / 2;
    const glm::dvec3 at = sheet_->square.project(line);
    const glm::dvec3 rate = sheet_->square.project(change);
    const auto to_edge = [&](double place, double speed) {
      const double side = std::copysign(1.0, speed * at.z - place * rate.z);
      return (edge * at.z - side * place) / std::max(side * speed - edge * rate.z, 1e-30);
    };
    return std::min({to_edge(at.x, rate.x), to_edge(at.y, rate.y), 16 * sheet_->chart.width, longest_leg});
  }

  [[nodiscard]] glm::dvec3 on_sheet(const Plumb& plumb) const {
    return {sheet_->chart.post_at(sheet_->square.local_of(plumb.line)), plumb.height - sheet_->base + sunk_};
  }

  bool trace_leg(const Plumb& start, const Plumb& end) {
    const Track track(on_sheet(start), on_sheet(course_.at(from_ + length_ / 2)), on_sheet(end));
    const glm::dvec3 fastest = glm::max(glm::abs(track.rate), glm::abs(track.rate + track.bend * 2.0));
    const double needed =
        std::max(std::max(fastest.x, fastest.y) / Sheet::block_span, length_ / longest_stretch);
    const int stretches = std::min(static_cast<int>(needed) + 1, most_stretches);
    const double step = 1.0 / (stretches * steps_per_stretch);

    const Sieve blocks(track, sheet_->block_tops, Sheet::block_stride, step * steps_per_stretch);
    uint64_t low_stretches = 0;
    for (int first = 0; first < stretches; first += 4)
      low_stretches |= uint64_t{blocks.suspects(first)} << first;
    low_stretches &= (uint64_t{1} << stretches) - 1;
    if (low_stretches == 0) return false;

    const Sieve cells(track, sheet_->tops, 1, step);
    for (; low_stretches != 0; low_stretches &= low_stretches - 1) {
      const int first = std::countr_zero(low_stretches) * steps_per_stretch;
      for (uint32_t low = cells.suspects(first) | cells.suspects(first + 4) << 4; low != 0; low &= low - 1) {
        if (trace_step(track, (first + std::countr_zero(low)) * step, step)) return true;
      }
    }
    return false;
  }

  /// A step is straight, and crosses one line of the lattice each way at most.
  bool trace_step(const Track& track, double along, double step) {
    const glm::dvec3 start = track.at(along);
    const glm::dvec3 end = track.at(along + step);
    const glm::dvec3 way = end - start;
    const glm::ivec2 first = sheet_->cell_of(start);
    const glm::ivec2 last = sheet_->cell_of(end);
    const auto crossing = [&](int axis) {
      return first[axis] == last[axis] ? 1 : (std::max(first[axis], last[axis]) - start[axis]) / way[axis];
    };
    const double across_x = crossing(0);
    const double across_y = crossing(1);
    const auto trace_part = [&](glm::ivec2 cell, double from, double to) {
      const Stretch ranges{from_ + length_ * (along + step * from), from_ + length_ * (along + step * to)};
      return to > from && trace_cell(cell, start + way * from, way * (to - from), ranges);
    };
    const double sooner = std::min(across_x, across_y);
    const double later = std::max(across_x, across_y);
    const glm::ivec2 between =
        across_x < across_y ? glm::ivec2(last.x, first.y) : glm::ivec2(first.x, last.y);
    return trace_part(first, 0, sooner) || trace_part(between, sooner, later) || trace_part(last, later, 1);
  }

  bool trace_cell(glm::ivec2 cell, const glm::dvec3& start, const glm::dvec3& way, const Stretch& ranges) {
    const Terrain terrain = sheet_->terrain_in(cell);
    if (terrain.is_rough) return trace_rough_cell(cell, glm::length(glm::dvec2(way)), ranges);
    const Bilinear surface(sheet_->surface, cell);
    const glm::dvec2 within = glm::dvec2(start) - glm::dvec2(cell);
    const double clear = start.z - surface.height(within);
    const double closing = glm::dot(surface.gradient(within), glm::dvec2(way)) - way.z;
    const double bend = surface.twist * way.x * way.y;
    // The first root of `clear - closing t - bend t^2` is `clear / pace`.
    const double room = closing * closing + 4 * bend * clear;
    const double pace = (closing + std::sqrt(std::max(room, 0.0))) / 2;
    if (clear > 0 && (room < 0 || pace < clear)) return false;

    const double share = clear > 0 ? clear / pace : 0;
    const double range = ranges.from + (ranges.to - ranges.from) * share;
    const glm::dvec3 line = course_.at(range).line;
    const glm::dvec2 gradient = surface.gradient(within + glm::dvec2(way) * share);
    hit_ = {range, ray_.at(range),
            normal_on(*sheet_, atlas_.figure(), line, sheet_->square.local_of(line), gradient), std::nullopt,
            terrain.is_sea};
    return true;
  }

  struct Probe {
    double range;
    /// Metres over the surface.
    double clear;
  };

  [[nodiscard]] Probe probe_at(double range) const {
    const Plumb plumb = course_.at(range);
    return {range, plumb.height + sunk_ - surface_at(atlas_.layers(), glm::normalize(plumb.line)).height};
  }

  /// Halves a stretch of so many cells while ground that rises by `steepest` in a cell could reach it.
  [[nodiscard]] std::optional<double> first_under(const Probe& from, const Probe& to, double cells,
                                                  double steepest) const {
    constexpr double finest_cells = 1.0 / 256;
    constexpr double finest_range = 1e-3;
    if (to.clear > 0 && (cells < finest_cells || std::min(from.clear, to.clear) > steepest * cells))
      return {};
    if (to.clear <= 0 && to.range - from.range < finest_range)
      return from.range + (to.range - from.range) * from.clear / (from.clear - to.clear);
    const Probe middle = probe_at((from.range + to.range) / 2);
    const std::optional<double> sooner = first_under(from, middle, cells / 2, steepest);
    return sooner ? sooner : first_under(middle, to, cells / 2, steepest);
  }

  [[gnu::noinline]] bool trace_rough_cell(glm::ivec2 cell, double cells, const Stretch& ranges) {
    const Bilinear posts(sheet_->surface, cell);
    const double lowest =
        std::min({posts.height({0, 0}), posts.height({1, 0}), posts.height({0, 1}), posts.height({1, 1})});
    const Probe start = probe_at(ranges.from);
    const std::optional<double> range =
        start.clear <= 0
            ? start.range
            : first_under(start, probe_at(ranges.to), cells, sheet_->tops.at(cell.x, cell.y) - lowest);
    if (!range) return false;
    const glm::dvec3 up = glm::normalize(course_.at(*range).line);
    hit_ = {*range, ray_.at(*range), rough_normal(atlas_.layers(), *sheet_, up, &Surface::height),
            std::nullopt, surface_at(atlas_.layers(), up).terrain.is_sea};
    return true;
  }

  AtlasReader& atlas_;
  const Ray& ray_;
  Course course_;
  double sunk_;
  // The leg in hand.
  const Sheet* sheet_ = nullptr;
  double from_ = 0;
  double length_ = 0;
  Hit hit_;
};

/// The range at which a ray from above comes to about this height; infinity if it never does.
double range_down_to(const Figure& figure, const Ray& ray, double height) {
  const glm::dvec3 scale(1, 1, std::sqrt(figure.stretch));
  const double pace = glm::length(ray.direction * scale);
  const std::optional<Stretch> inside =
      stretch_in_ball({ray.origin * scale, ray.direction * scale / pace}, HUGE_VAL, glm::dvec3(0),
                      figure.radius + 1.01 * height);
  return inside ? inside->from / pace : HUGE_VAL;
}

std::optional<Hit> trace_courses(AtlasReader& atlas, const Ray& ray, double sunk) {
  for (double done = 0;;) {
    const Ray rest{ray.at(done), ray.direction, ray.length - done};
    Tracer tracer(atlas, rest, sunk);
    std::optional<Hit> hit = tracer.run();
    if (hit) hit->range += done;
    if (hit || tracer.length() >= rest.length || tracer.leaves_for_space()) return hit;
    done += tracer.length();
  }
}

/// A line that starts on the surface, give or take rounding, is free to leave it.
std::optional<Hit> trace_line(AtlasReader& atlas, const Ray& ray) {
  constexpr double skin = 0.01;
  std::optional<Hit> hit = trace_courses(atlas, ray, 0);
  if (!hit || hit->range > skin) return hit;
  const std::optional<Hit> deeper = trace_courses(atlas, ray, skin);
  const bool is_leaving = glm::dot(ray.direction, hit->normal) > 0 && (!deeper || deeper->range > 0);
  return is_leaving ? deeper : hit;
}

}  // namespace

void probe_ground(AtlasReader& atlas, Search& search) {
  const Figure& figure = atlas.figure();
  Search near{search.ray};
  const double ceiling = ceiling_height + near.ray.radius;
  const auto is_under = [&](double height) {
    const glm::dvec3& at = near.ray.origin;
    return at.x * at.x + at.y * at.y + at.z * at.z * figure.stretch < std::pow(figure.radius + height, 2);
  };
  if (is_under(floor_height)) {
    search.hit = {0, near.ray.origin, up_at(lat_lon_of(near.ray.origin))};
    return;
  }
  double skipped = 0;
  if (!is_under(ceiling)) {
    skipped = range_down_to(figure, near.ray, ceiling);
    if (!(skipped <= near.ray.length)) return;
    near.ray.origin = near.ray.at(skipped);
    // From far enough away, doubles cannot tell where it arrives.
    if (!is_under(2 * ceiling) || is_under(floor_height)) return;
  }
  near.ray.length = std::min(near.ray.length - skipped, figure.radius);
  near.hit = trace_line(atlas, near.ray);
  if (near.ray.radius > 0 && (!near.hit || near.hit->range > 0)) sweep_ground(atlas, near);
  search.hit = near.hit;
  if (search.hit) search.hit->range += skipped;
}

}  // namespace earthrise::query
