// A ray is cut into legs, one to a sheet. Along a leg, its place on the lattice and its height are parabolas.
// Stretches of a leg are tested against the blocks' tops, then steps of those against the cells' tops, four
// at a time, and what is left is solved on the cells.

#include <algorithm>
#include <bit>

#include "query/ground/probe.h"
#include "query/ground/sieve.h"

namespace earthrise::query {
namespace {

class Tracer {
 public:
  /// It takes as much of the ray after `done` metres as one course holds. The ground counts as `sunk` metres
  /// lower than it is.
  Tracer(AtlasReader& atlas, Search& search, double done, double sunk)
      : atlas_(atlas),
        search_(search),
        course_(atlas.figure(), search.ray.at(done), search.ray.direction, search.ray.length - done),
        done_(done),
        sunk_(sunk) {}

  [[nodiscard]] double length() const { return course_.length(); }

  /// Returns whether the ray goes no further: it has hit, or is leaving for space.
  bool run() {
    do {
      const Plumb start = course_.at(from_);
      const Plumb change = course_.change_at(from_);
      if (start.height < floor_height) return report(from_, glm::normalize(start.line), false);
      if (start.height > ceiling_height && change.height > 0) return true;
      sheet_ = &atlas_.sheet_under(start.line);
      if (walk_like_sheets(start, change.line)) return true;
    } while (from_ < course_.length());
    return false;
  }

 private:
  static constexpr int steps_per_stretch = Sheet::block_span;
  static constexpr int most_stretches = 32;
  /// Metres. Over a step of the longest stretch, even a steep ray is straight on the lattice.
  static constexpr double longest_stretch = 2000;

  bool report(double range, const glm::dvec3& normal, bool is_water) {
    search_.hit = {done_ + range, search_.ray.at(done_ + range), normal, std::nullopt, is_water};
    return true;
  }

  /// The edges that a line crosses along one axis, in a row of equal squares. It goes a little over each.
  class Crossings {
   public:
    /// Both are as `Square::project` gives them, for the first square.
    Crossings(const glm::dvec3& at, const glm::dvec3& rate, int axis)
        : way_(std::copysign(1.0, rate[axis] * at.z - at[axis] * rate.z)),
          at_(at[axis] * way_, at.z),
          rate_(rate[axis] * way_, rate.z) {
      advance(0);
    }

    /// By 0 or 1 squares, since a branch here could not be predicted. Returns the change of their index.
    int advance(int squares) {
      edge_ += 2 * squares;
      next = (edge_ * at_.y - at_.x) / std::max(rate_.x - edge_ * rate_.y, 1e-30);
      return squares * static_cast<int>(way_);
    }

    /// In metres.
    double next = 0;

   private:
    double way_;
    glm::dvec2 at_;
    glm::dvec2 rate_;
    double edge_ = (1 + Chart::reach) / 2;
  };

  /// Goes on while the sheets are of one level, and the plumb line moves evenly enough to tell which is next.
  bool walk_like_sheets(const Plumb& start, const glm::dvec3& change) {
    const glm::dvec3 at = sheet_->square.project(start.line);
    const glm::dvec3 rate = sheet_->square.project(change);
    Crossings x(at, rate, 0);
    Crossings y(at, rate, 1);
    const double first = from_;
    const double last = std::min(first + 16 * sheet_->chart.width, course_.length());
    const double sag = atlas_.figure().per_radius * 0.14;
    terrain::TileKey key = sheet_->key;
    for (double height = start.height;;) {
      const double to = std::min(first + std::min(x.next, y.next), last);
      const double end_height = course_.at(to).height;
      length_ = to - from_;
      const double lowest = std::min(height, end_height) - sag * length_ * length_;
      if (lowest <= sheet_->base + sheet_->highest && trace_leg()) return true;
      from_ = to;
      height = end_height;
      if (to == last || std::abs(height) > ceiling_height) return false;
      const int along_x = x.next < y.next ? 1 : 0;
      key.x += x.advance(along_x);
      key.y += y.advance(1 - along_x);
      if ((key.x | key.y) >> key.level != 0) return false;
      sheet_ = atlas_.sheet_over(key);
      if (sheet_ == nullptr || sheet_->key.level != key.level) return false;
    }
  }

  [[nodiscard]] glm::dvec3 on_sheet(double along) const {
    const Plumb plumb = course_.at(from_ + length_ * along);
    return {sheet_->chart.post_at(sheet_->square.local_of(plumb.line)), plumb.height - sheet_->base + sunk_};
  }

  bool trace_leg() {
    const Track track(on_sheet(0), on_sheet(0.5), on_sheet(1));
    const glm::dvec3 fastest = glm::max(glm::abs(track.rate), glm::abs(track.rate + track.bend * 2.0));
    const double needed =
        std::max(std::max(fastest.x, fastest.y) / Sheet::block_span, length_ / longest_stretch);
    const int stretches = std::min(static_cast<int>(needed) + 1, most_stretches);
    const double step = 1.0 / (stretches * steps_per_stretch);

    const Sieve blocks(track, *sheet_, sheet_->block_tops, Sheet::block_stride, step * steps_per_stretch);
    uint64_t low_stretches = 0;
    for (int first = 0; first < stretches; first += 4)
      low_stretches |= uint64_t{blocks.suspects(first)} << first;
    low_stretches &= (uint64_t{1} << stretches) - 1;
    if (low_stretches == 0) return false;

    const Sieve cells(track, *sheet_, sheet_->posts, 1, step);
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
    const Bilinear surface(sheet_->corners_of(cell));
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
    return report(range, normal_on(*sheet_, atlas_.figure(), line, sheet_->square.local_of(line), gradient),
                  terrain.is_sea);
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
    const glm::dvec4 corners = sheet_->corners_of(cell);
    const double relief = sheet_->step * sheet_->posts.at(cell.x, cell.y).top -
                          std::min({corners[0], corners[1], corners[2], corners[3]});
    const Probe start = probe_at(ranges.from);
    const std::optional<double> range =
        start.clear <= 0 ? start.range : first_under(start, probe_at(ranges.to), cells, relief);
    if (!range) return false;
    const glm::dvec3 up = glm::normalize(course_.at(*range).line);
    return report(*range, rough_normal(atlas_.layers(), *sheet_, up, &Surface::height),
                  surface_at(atlas_.layers(), up).terrain.is_sea);
  }

  AtlasReader& atlas_;
  Search& search_;
  Course course_;
  double done_;
  double sunk_;
  // The leg in hand.
  const Sheet* sheet_ = nullptr;
  double from_ = 0;
  double length_ = 0;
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

#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
// Both copies round alike, since neither fuses a product with a sum.
[[gnu::flatten, gnu::target_clones("avx2", "default")]]
#endif
void trace_courses(AtlasReader& atlas, Search& search, double sunk) {
  for (double done = 0;;) {
    Tracer tracer(atlas, search, done, sunk);
    if (tracer.run() || tracer.length() >= search.ray.length - done) return;
    done += tracer.length();
  }
}

/// For a ray that starts between the floor and about the ceiling.
void probe_from_near(AtlasReader& atlas, Search& search) {
  trace_courses(atlas, search, 0);
  // A line that starts on the surface, give or take rounding, is free to leave it.
  constexpr double skin = 0.01;
  if (search.hit && search.hit->range <= skin && glm::dot(search.ray.direction, search.hit->normal) > 0) {
    Search lifted{search.ray};
    trace_courses(atlas, lifted, skin);
    if (!lifted.hit || lifted.hit->range > 0) search.hit = lifted.hit;
  }
  if (search.ray.radius > 0 && (!search.hit || search.hit->range > 0)) sweep_ground(atlas, search);
}

bool is_under(const Figure& figure, const glm::dvec3& point, double height) {
  const double radius = figure.radius + height;
  return point.x * point.x + point.y * point.y + point.z * point.z * figure.stretch < radius * radius;
}

}  // namespace

void probe_ground(AtlasReader& atlas, Search& search) {
  const Figure& figure = atlas.figure();
  const Ray& ray = search.ray;
  if (is_under(figure, ray.origin, floor_height))
    return search.offer({0, ray.origin, up_at(lat_lon_of(ray.origin))});
  const double ceiling = ceiling_height + ray.radius;
  if (is_under(figure, ray.origin, ceiling)) return probe_from_near(atlas, search);

  const double skipped = range_down_to(figure, ray, ceiling);
  if (!(skipped <= ray.length)) return;
  Search near{{ray.at(skipped), ray.direction, ray.length - skipped, ray.radius}};
  // From far enough away, doubles cannot tell where it arrives.
  if (!is_under(figure, near.ray.origin, 2 * ceiling) || is_under(figure, near.ray.origin, floor_height))
    return;
  probe_from_near(atlas, near);
  search.hit = near.hit;
  if (search.hit) search.hit->range += skipped;
}

}  // namespace earthrise::query
