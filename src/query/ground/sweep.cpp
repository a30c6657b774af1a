// Branch and bound: through the squares, then each sheet's cells, then quarters of a cell until they are
// flat. At each stage the part that a sphere could touch soonest comes first.

#include <algorithm>

#include "query/ground/probe.h"

namespace earthrise::query {
namespace {

/// An upright cylinder that holds some ground.
struct Column {
  glm::dvec3 top;
  glm::dvec3 up;
  double radius;
  double depth;
};

/// No later than the sphere's first touch within `limit`; infinity if there is none.
double soonest_in(const Column& column, const Ray& ray, double limit) {
  const double over = glm::dot(ray.origin - column.top, column.up);
  const double climb = glm::dot(ray.direction, column.up);
  const glm::dvec3 offset = ray.origin - column.top - column.up * over;
  const glm::dvec3 drift = ray.direction - column.up * climb;
  const double pace = std::max(glm::dot(drift, drift), 1e-30);
  const double nearest = -glm::dot(offset, drift) / pace;
  const auto beside_at = [&](double range) {
    return std::max(glm::length(offset + drift * range) - column.radius, 0.0);
  };
  const double beside = beside_at(std::clamp(nearest, 0.0, limit));
  if (beside > ray.radius) return HUGE_VAL;

  const glm::dvec3 miss = offset + drift * nearest;
  const double wide = column.radius + ray.radius;
  const double half = std::sqrt(std::max(wide * wide - glm::dot(miss, miss), 0.0) / pace);
  const double rate = climb == 0 ? 1e-30 : climb;
  const double at_top = (std::sqrt(ray.radius * ray.radius - beside * beside) - over) / rate;
  const double at_bottom = (-column.depth - ray.radius - over) / rate;
  const double from = std::max({0.0, nearest - half, std::min(at_top, at_bottom)});
  if (from > std::min({limit, nearest + half, std::max(at_top, at_bottom)})) return HUGE_VAL;
  return from > 0 ? from : std::min(std::hypot(beside_at(0), std::max(over, 0.0)) - ray.radius, 0.0);
}

/// The corners of a bilinear surface, in rows.
using Quad = std::array<glm::dvec3, 4>;

Quad quarter_of(const Quad& quad, int quarter) {
  Quad part;
  for (int i = 0; i < 4; ++i) {
    const glm::dvec2 at = glm::dvec2((quarter & 1) + (i & 1), (quarter >> 1) + (i >> 1)) / 2.0;
    part[i] = glm::mix(glm::mix(quad[0], quad[1], at.x), glm::mix(quad[2], quad[3], at.x), at.y);
  }
  return part;
}

/// How far it strays from two triangles.
double twist_of(const Quad& quad) { return glm::length(quad[0] - quad[1] - quad[2] + quad[3]) / 4; }

std::optional<Hit> sweep_as_triangles(const Ray& ray, const Quad& quad) {
  Search search{ray};
  for (const int side : {1, 2}) {
    if (const std::optional<Hit> hit = sweep(ray, {quad[0], quad[side], quad[3]})) search.offer(*hit);
  }
  return search.hit;
}

class Sweeper {
 public:
  Sweeper(AtlasReader& atlas, Search& search) : atlas_(atlas), search_(search) {}

  void visit_square(const terrain::TileKey& key) {
    if (const Sheet* sheet = atlas_.sheet_over(key)) {
      sheet_ = sheet;
      return visit_cells({0, 0}, 256);
    }
    soonest_first([&](int quarter) { return soonest_in_square(key.child(quarter)); },
                  [&](int quarter) { visit_square(key.child(quarter)); });
  }

  [[nodiscard]] double soonest_in_square(const terrain::TileKey& key) const {
    const terrain::Cap cap = Square(key).extent();
    const double radius = 1.02 * atlas_.figure().radius;
    return soonest_in({to_planet(atlas_.body(), cap.centre, ceiling_height), cap.centre, radius * cap.angle,
                       ceiling_height - floor_height + radius * cap.angle * cap.angle / 2},
                      search_.ray, search_.limit());
  }

 private:
  static_assert(Chart::most_cells <= 256);

  template <class Soonest, class Visit>
  void soonest_first(const Soonest& soonest, const Visit& visit) {
    std::array<std::pair<double, int>, 4> quarters;
    for (int i = 0; i < 4; ++i) quarters[i] = {soonest(i), i};
    std::ranges::sort(quarters);
    for (const auto& [range, quarter] : quarters) {
      if (search_.would_take(range)) visit(quarter);
    }
  }

  [[nodiscard]] double top_of(glm::ivec2 first, glm::ivec2 last) const {
    const int side = std::max(last.x - first.x, last.y - first.y);
    if (side <= 2) return sheet_->step * sheet_->posts.at(first.x, first.y).top;
    if (side > 32) return sheet_->highest;
    uint8_t top = 0;
    for (int y = first.y; y < last.y; y += Sheet::block_span) {
      for (int x = first.x; x < last.x; x += Sheet::block_span)
        top = std::max(top, sheet_->block_tops.at(x / Sheet::block_stride, y / Sheet::block_stride));
    }
    return sheet_->step * top;
  }

  [[nodiscard]] double soonest_in_cells(glm::ivec2 first, int side) const {
    const glm::ivec2 last = glm::min(first + side, sheet_->chart.cells);
    if (first.x >= last.x || first.y >= last.y) return HUGE_VAL;
    const glm::dvec3 up = sheet_->up_at(glm::dvec2(first + last) / 2.0);
    return soonest_in({to_planet(atlas_.body(), up, sheet_->base + top_of(first, last)), up,
                       side * sheet_->chart.diagonal / 2, ceiling_height - floor_height},
                      search_.ray, search_.limit());
  }

  void visit_cells(glm::ivec2 first, int side) {
    if (side == 1) return sheet_->terrain_in(first).is_rough ? visit_rough_cell(first) : visit_cell(first);
    const auto corner = [&](int quarter) {
      return first + glm::ivec2(quarter & 1, quarter >> 1) * (side / 2);
    };
    soonest_first([&](int quarter) { return soonest_in_cells(corner(quarter), side / 2); },
                  [&](int quarter) { visit_cells(corner(quarter), side / 2); });
  }

  void visit_cell(glm::ivec2 cell) {
    const glm::dvec4 corners = sheet_->corners_of(cell);
    Quad quad;
    for (int i = 0; i < 4; ++i) {
      const glm::ivec2 post = cell + glm::ivec2(i & 1, i >> 1);
      quad[i] = to_planet(atlas_.body(), sheet_->up_at(post), sheet_->base + corners[i]);
    }
    if (search_.would_take(soonest_on(quad))) visit_quad(quad, sheet_->terrain_in(cell).is_sea);
  }

  /// It is taken as bilinear on a finer lattice.
  void visit_rough_cell(glm::ivec2 cell) {
    const int cuts = atlas_.layers().moonscape() != nullptr ? 48 : 16;
    const int side = cuts + 1;
    const Samples samples(atlas_.layers(), *sheet_, cell, 1.0 / cuts, side);
    std::vector<glm::dvec3> points(samples.up.size());
    for (size_t i = 0; i < points.size(); ++i) {
      const double height = samples.heights[i].surface();
      points[i] = to_planet(atlas_.body(), samples.up[i],
                            height + atlas_.layers().planet().sea_level(lat_lon_of(samples.up[i])));
    }
    for (int part = 0; part < cuts * cuts; ++part) {
      const int i = part / cuts * side + part % cuts;
      const Quad quad{points[i], points[i + 1], points[i + side], points[i + side + 1]};
      const double reach = glm::distance(quad[0], quad[3]) + glm::distance(quad[1], quad[2]);
      if (stretch_in_ball(search_.ray, search_.limit(), quad[0], reach) &&
          search_.would_take(soonest_on(quad)))
        visit_quad(quad, samples.heights[i].under_sea && samples.heights[i + side + 1].under_sea);
    }
  }

  [[nodiscard]] double soonest_on(const Quad& quad) const {
    Ray wider = search_.ray;
    wider.radius += twist_of(quad);
    const std::optional<Hit> hit = sweep_as_triangles(wider, quad);
    return hit ? hit->range : HUGE_VAL;
  }

  void visit_quad(const Quad& quad, bool is_sea) {
    constexpr double flat = 1e-4;
    if (twist_of(quad) > flat) {
      return soonest_first([&](int quarter) { return soonest_on(quarter_of(quad, quarter)); },
                           [&](int quarter) { visit_quad(quarter_of(quad, quarter), is_sea); });
    }
    if (std::optional<Hit> hit = sweep_as_triangles(search_.ray, quad)) {
      hit->is_water = is_sea;
      search_.offer(*hit);
    }
  }

  AtlasReader& atlas_;
  Search& search_;
  const Sheet* sheet_ = nullptr;
};

}  // namespace

void sweep_ground(AtlasReader& atlas, Search& search) {
  Sweeper sweeper(atlas, search);
  for (int face = 0; face < terrain::face_count; ++face) {
    if (search.would_take(sweeper.soonest_in_square({face}))) sweeper.visit_square({face});
  }
}

}  // namespace earthrise::query
