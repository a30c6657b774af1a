#include "optics/channels/lattice.h"

#include <algorithm>
#include <array>

namespace earthrise::optics {
namespace {
namespace lattices {

/// Points a side, between which a smooth map counts as linear.
constexpr int fine = 129;

double cross(glm::dvec2 a, glm::dvec2 b) { return a.x * b.y - a.y * b.x; }

/// Beyond its edges it goes on straight.
glm::dvec4 extended(const Lattice& lattice, int x, int y) {
  const glm::ivec2 edge = glm::clamp({x, y}, glm::ivec2(0), lattice.size - 1);
  if (edge.x != x) return 2.0 * extended(lattice, edge.x, y) - extended(lattice, 2 * edge.x - x, y);
  if (edge.y != y) return 2.0 * extended(lattice, x, edge.y) - extended(lattice, x, 2 * edge.y - y);
  return is_known(lattice(x, y)) ? glm::dvec4(lattice(x, y)) : glm::dvec4(NAN);
}

std::array<double, 4> spline_weights(double t) {
  return {t * ((2 - t) * t - 1) / 2, (t * t * (3 * t - 5) + 2) / 2, t * ((4 - 3 * t) * t + 1) / 2,
          t * t * (t - 1) / 2};
}

struct Pair {
  glm::dvec2 from;
  /// In cells of the inverse.
  glm::dvec2 to;
};

void fill_triangle(Lattice& inverse, const Pair& a, const Pair& b, const Pair& c) {
  constexpr double slack = -1e-6;
  const double area = cross(b.to - a.to, c.to - a.to);
  const glm::dvec2 last(inverse.size - 1);
  const glm::dvec2 low = glm::min(a.to, glm::min(b.to, c.to));
  const glm::dvec2 high = glm::max(a.to, glm::max(b.to, c.to));
  // So large a cell is a tear in the map.
  if (!(std::abs(area) > 1e-12) || glm::length(high - low) > last.x / 4) return;
  const glm::ivec2 first = glm::ceil(glm::clamp(low + slack, glm::dvec2(0), last + 1.0));
  const glm::ivec2 end = glm::floor(glm::clamp(high - slack, glm::dvec2(-1), last));
  for (int y = first.y; y <= end.y; ++y) {
    for (int x = first.x; x <= end.x; ++x) {
      const double of_b = cross(glm::dvec2(x, y) - a.to, c.to - a.to) / area;
      const double of_c = cross(b.to - a.to, glm::dvec2(x, y) - a.to) / area;
      if (std::min({of_b, of_c, 1 - of_b - of_c}) < slack) continue;
      const glm::vec4 found = flat_point(a.from + of_b * (b.from - a.from) + of_c * (c.from - a.from));
      if (found.w > inverse(x, y).w) inverse(x, y) = found;
    }
  }
}

}  // namespace lattices
}  // namespace

glm::vec4 Lattice::at(glm::dvec2 place) const {
  const glm::dvec2 cells = place * glm::dvec2(size - 1);
  const glm::ivec2 cell = glm::clamp(glm::floor(cells), glm::dvec2(0), glm::dvec2(size - 2));
  const glm::dvec2 share = cells - glm::dvec2(cell);
  glm::dvec4 sum(0);
  for (int corner = 0; corner < 4; ++corner) {
    const glm::vec4& point = (*this)(cell.x + corner % 2, cell.y + corner / 2);
    const double weight =
        (corner % 2 == 1 ? share.x : 1 - share.x) * (corner / 2 == 1 ? share.y : 1 - share.y);
    if (is_known(point)) {
      sum += weight * glm::dvec4(point);
    } else if (std::abs(weight) > 1e-9) {
      return nowhere;
    }
  }
  return sum;
}

Lattice lattice_of(glm::ivec2 size, const std::function<glm::vec4(glm::dvec2)>& point_at) {
  Lattice lattice{size};
  lattice.points.reserve(size_t{1} * size.x * size.y);
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) {
      const glm::vec4 point = point_at(glm::dvec2(x, y) / glm::dvec2(size - 1));
      lattice.points.push_back(glm::dot(point, point) < 1e30F && is_known(point) ? point : nowhere);
    }
  }
  return lattice;
}

glm::vec4 flat_point(glm::dvec2 place) {
  // The edge itself is shown.
  constexpr double spare = 1e-5;
  return {place, 0, spare + std::min({place.x, place.y, 1 - place.x, 1 - place.y})};
}

Lattice smoothed(const Lattice& coarse) {
  const glm::ivec2 cells = coarse.size - 1;
  return lattice_of(cells * glm::max((lattices::fine - 1) / cells, 1) + 1, [&](glm::dvec2 place) {
    const glm::dvec2 at = place * glm::dvec2(cells);
    const glm::ivec2 cell = glm::min(glm::ivec2(at), cells - 1);
    const auto across = lattices::spline_weights(at.x - cell.x);
    const auto down = lattices::spline_weights(at.y - cell.y);
    glm::dvec4 sum(0);
    for (int n = 0; n < 16; ++n)
      sum += across[n % 4] * down[n / 4] * lattices::extended(coarse, cell.x + n % 4 - 1, cell.y + n / 4 - 1);
    const glm::vec4 linear = coarse.at(place);
    return std::isnan(sum.x) ? linear : glm::vec4(glm::vec3(sum), linear.w);
  });
}

// Heckbert's map from a square to a quadrilateral.
Lattice keystoned(const Lattice& flat) {
  using lattices::cross;
  const glm::dvec2 a(flat.at({0, 0}));
  const glm::dvec2 b(flat.at({1, 0}));
  const glm::dvec2 c(flat.at({1, 1}));
  const glm::dvec2 d(flat.at({0, 1}));
  const glm::dvec2 skew = a - b + c - d;
  const glm::dvec2 tilt = glm::dvec2(cross(skew, d - c), cross(b - c, skew)) / cross(b - c, d - c);
  return lattice_of(glm::ivec2(lattices::fine), [&](glm::dvec2 place) {
    const double depth = 1 + glm::dot(tilt, place);
    const glm::dvec2 sum = a + place.x * (b - a + tilt.x * b) + place.y * (d - a + tilt.y * d);
    return depth > 0 ? flat_point(sum / depth) : nowhere;
  });
}

// It is drawn, triangle by triangle, from a little beyond the edges, which so stay sharp.
Lattice inverted(const Lattice& flat) {
  const glm::ivec2 cells = glm::clamp(flat.size - 1, lattices::fine - 1, 1024);
  const glm::ivec2 rim = cells / 16;
  Lattice inverse{2 * cells + 1};
  inverse.points.assign(size_t{1} * inverse.size.x * inverse.size.y, nowhere);
  const auto pair_at = [&](int x, int y) {
    const glm::dvec2 place = glm::dvec2(x, y) / glm::dvec2(cells);
    const glm::vec4 point = flat.at(place);
    return lattices::Pair{
        place, is_known(point) ? glm::dvec2(point) * glm::dvec2(inverse.size - 1) : glm::dvec2(NAN)};
  };
  for (int y = -rim.y; y < cells.y + rim.y; ++y) {
    for (int x = -rim.x; x < cells.x + rim.x; ++x) {
      const lattices::Pair right = pair_at(x + 1, y);
      const lattices::Pair below = pair_at(x, y + 1);
      lattices::fill_triangle(inverse, pair_at(x, y), right, below);
      lattices::fill_triangle(inverse, pair_at(x + 1, y + 1), right, below);
    }
  }
  return inverse;
}

Lattice composed(const Lattice& flat, const Lattice& then) {
  // Each of its own points stays one.
  const glm::ivec2 cells = flat.size - 1;
  const glm::ivec2 wanted = glm::max(then.size, lattices::fine) - 1;
  return lattice_of(cells * ((wanted + cells - 1) / cells) + 1, [&](glm::dvec2 place) {
    const glm::vec4 between = flat.at(place);
    if (!is_known(between)) return nowhere;
    const glm::vec4 point = then.at(glm::dvec2(between));
    return glm::vec4(glm::vec3(point), std::min(point.w, flat_point(glm::dvec2(between)).w));
  });
}

}  // namespace earthrise::optics
