#include "terrain/surface/patch.h"

#include <algorithm>
#include <array>

namespace earthrise::terrain {
namespace {

/// The places of a patch from `low` to `high`, both included.
struct Span {
  glm::ivec2 low;
  glm::ivec2 high;
};

Cap cap_around(const glm::dvec3& centre, std::initializer_list<glm::dvec3> corners) {
  Cap cap{centre, 0};
  for (const glm::dvec3& corner : corners) cap.angle = std::max(cap.angle, angle_between(centre, corner));
  return cap;
}

class Locator {
 public:
  Locator(const Patch& patch, const Georeference& place)
      : patch_(patch),
        place_(place),
        tolerance_(0.02 * patch.spacing / place.resolution()),
        pixels_(patch.up.size(), glm::dvec2(NAN)) {}

  std::vector<glm::dvec2> run() && {
    cover({{0, 0}, glm::ivec2(patch_.side - 1)});
    return std::move(pixels_);
  }

 private:
  [[nodiscard]] const glm::dvec3& up(glm::ivec2 at) const { return patch_.up[at.y * patch_.side + at.x]; }

  /// Far from its area a projection may fold back onto it, so such places get no pixel.
  [[nodiscard]] glm::dvec2 exact(glm::ivec2 at, double slack) const {
    if (!place_.footprint().touches({up(at), slack})) return glm::dvec2(NAN);
    const LatLon where = lat_lon_of(up(at));
    glm::dvec2 point(where.lon, where.lat);
    place_.to_pixels({&point, 1});
    return point;
  }

  void cover(const Span& span) {
    const glm::ivec2 extent = span.high - span.low;
    if (extent.x <= 2 || extent.y <= 2) {
      for (int y = span.low.y; y <= span.high.y; ++y) {
        for (int x = span.low.x; x <= span.high.x; ++x) pixels_[y * patch_.side + x] = exact({x, y}, 0);
      }
      return;
    }
    const std::array<glm::ivec2, 3> stops{span.low, (span.low + span.high) / 2, span.high};
    const Cap cap = cap_around(up(stops[1]), {up(span.low), up(span.high), up({span.low.x, span.high.y}),
                                              up({span.high.x, span.low.y})});
    if (!cap.touches(place_.footprint())) return;

    constexpr double farthest_trusted = 0.1;
    std::array<glm::dvec2, 9> lattice{};
    for (int i = 0; i < 9; ++i) lattice[i] = exact({stops[i % 3].x, stops[i / 3].y}, farthest_trusted);
    bool straight = true;
    for (int i = 0; i < 9; ++i) {
      const glm::dvec2 part =
          glm::dvec2(glm::ivec2(stops[i % 3].x, stops[i / 3].y) - span.low) / glm::dvec2(extent);
      const glm::dvec2 guess = glm::mix(glm::mix(lattice[0], lattice[2], part.x),
                                        glm::mix(lattice[6], lattice[8], part.x), part.y);
      // Filling each quarter from its own corners leaves a quarter of this error.
      straight = straight && glm::distance(guess, lattice[i]) <= 4 * tolerance_;
    }
    for (int quarter = 0; quarter < 4; ++quarter) {
      const int x = quarter & 1;
      const int y = quarter >> 1;
      const Span part{{stops[x].x, stops[y].y}, {stops[x + 1].x, stops[y + 1].y}};
      const int first = 3 * y + x;
      if (straight) {
        fill(part, {lattice[first], lattice[first + 1], lattice[first + 3], lattice[first + 4]});
      } else {
        cover(part);
      }
    }
  }

  void fill(const Span& span, const std::array<glm::dvec2, 4>& corners) {
    const glm::dvec2 extent(span.high - span.low);
    for (int y = span.low.y; y <= span.high.y; ++y) {
      const double down = (y - span.low.y) / extent.y;
      const glm::dvec2 start = glm::mix(corners[0], corners[2], down);
      const glm::dvec2 step = (glm::mix(corners[1], corners[3], down) - start) / extent.x;
      for (int x = span.low.x; x <= span.high.x; ++x) {
        pixels_[y * patch_.side + x] = start + step * static_cast<double>(x - span.low.x);
      }
    }
  }

  const Patch& patch_;
  const Georeference& place_;
  double tolerance_;
  std::vector<glm::dvec2> pixels_;
};

}  // namespace

Patch patch_at(const LatLon& where) { return {1, {up_at(where)}, 0, {up_at(where), 0}}; }

Patch patch_of(std::vector<glm::dvec3> ups, int side, double spacing) {
  const int last = side - 1;
  Cap extent = cap_around(ups[last / 2 * (side + 1)], {ups.front(), ups[last], ups[last * side], ups.back()});
  extent.angle *= 1.1;
  return {side, std::move(ups), spacing, extent};
}

Patch patch_of_tile(const TileKey& key, double first, double step, int side, double spacing) {
  const glm::dmat3 axes = face_axes(key.face);
  std::vector<double> columns(side);
  for (int i = 0; i < side; ++i) columns[i] = face_coordinate(key.level, key.x, first + i * step);
  Patch patch{side, std::vector<glm::dvec3>(static_cast<size_t>(side) * side), spacing};
  for (int j = 0; j < side; ++j) {
    const glm::dvec3 row = axes[2] + axes[1] * face_coordinate(key.level, key.y, first + j * step);
    for (int i = 0; i < side; ++i) patch.up[j * side + i] = glm::normalize(row + axes[0] * columns[i]);
  }
  patch.extent = cap_around(up_in_tile(key, {0.5, 0.5}), {patch.up.front(), patch.up[side - 1],
                                                          patch.up[(side - 1) * side], patch.up.back()});
  return patch;
}

Cap extent_of(const TileKey& key) { return patch_of_tile(key, 0, 1, 2, 0).extent; }

std::vector<glm::dvec2> locate(const Patch& patch, const Georeference& place) {
  return Locator(patch, place).run();
}

}  // namespace earthrise::terrain
