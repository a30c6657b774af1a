#include "terrain/raster/georeference.h"

#include <algorithm>

#include "core/error.h"

namespace earthrise::terrain {

Georeference::Georeference(std::shared_ptr<const Projection> projection,
                           const std::array<double, 6>& map_from_corner, glm::ivec2 size)
    : projection_(std::move(projection)),
      size_(size),
      map_from_pixel_(map_from_corner[1], map_from_corner[4], map_from_corner[2], map_from_corner[5]),
      pixel_from_map_(glm::inverse(map_from_pixel_)),
      origin_(glm::dvec2(map_from_corner[0], map_from_corner[3]) + map_from_pixel_ * glm::dvec2(0.5)) {
  const glm::dvec2 last = glm::dvec2(size) - 1.0;
  const glm::dvec2 middle = last / 2.0;
  const glm::dvec2 map_middle = origin_ + map_from_pixel_ * middle;
  middle_x_ = map_middle.x;

  const auto step = [&](glm::dvec2 half) {
    return angle_between(up_at_pixel(middle - half), up_at_pixel(middle + half));
  };
  const double across = step({0.5, 0});
  const double down = step({0, 0.5});
  const double turn = projection_->full_turn();
  const Body& body = projection_->body() == BodyKind::earth ? earth : moon;
  resolution_ = (turn > 0 ? down : std::sqrt(across * down)) * body.equatorial_radius;
  if (!(resolution_ > 0) || std::isnan(lat_lon_at(middle).lat) ||
      (turn > 0 && std::abs(map_middle.y) > turn / 4)) {
    throw InputError(
        "its middle, at ({:.6g}, {:.6g}) in \"{}\", is no place on the {}. Give the right system with "
        "crs=\"...\", or its edges with bounds=\"west,south,east,north\".",
        map_middle.x, map_middle.y, projection_->name(), body.name);
  }

  const auto same_place = [&](glm::dvec2 a, glm::dvec2 b, double slack) {
    return angle_between(up_at_pixel(a), up_at_pixel(b)) < slack;
  };
  wraps_ = turn > 0 ? size.x * std::abs(map_from_pixel_[0].x) > turn - std::abs(map_from_pixel_[0].x) / 2
                    : size.x > 8 && same_place({0, middle.y}, {last.x, middle.y}, 1.5 * across);
  const auto is_pole = [&](double y) {
    return (wraps_ || turn > 0) && std::abs(lat_lon_at({middle.x, y}).lat) > 90 - 0.1 * glm::degrees(down);
  };
  ends_at_pole_ = {is_pole(-0.49), is_pole(last.y + 0.49)};
  footprint_ = find_footprint();
}

std::array<double, 6> Georeference::map_from_corner() const {
  const glm::dvec2 corner = origin_ - map_from_pixel_ * glm::dvec2(0.5);
  return {corner.x, map_from_pixel_[0].x, map_from_pixel_[1].x,
          corner.y, map_from_pixel_[0].y, map_from_pixel_[1].y};
}

Georeference Georeference::part(glm::dvec2 first, double scale, glm::ivec2 size) const {
  const glm::dvec2 corner = origin_ + map_from_pixel_ * (first - scale / 2);
  const glm::dmat2 steps = map_from_pixel_ * scale;
  return {projection_, {corner.x, steps[0].x, steps[1].x, corner.y, steps[0].y, steps[1].y}, size};
}

glm::dvec2 Georeference::pixel_of(const LatLon& where) const {
  glm::dvec2 point(where.lon, where.lat);
  to_pixels({&point, 1});
  return point;
}

double Georeference::blend_width() const {
  return std::clamp(std::min(size_.x, size_.y) / 12.0, 1.0, widest_blend);
}

void Georeference::to_pixels(std::span<glm::dvec2> points) const {
  projection_->to_map(points);
  const double turn = projection_->full_turn();
  for (glm::dvec2& point : points) {
    if (turn > 0) point.x -= turn * std::floor((point.x - middle_x_) / turn + 0.5);
    point = pixel_from_map_ * (point - origin_);
  }
}

LatLon Georeference::lat_lon_at(glm::dvec2 pixel) const {
  glm::dvec2 point = origin_ + map_from_pixel_ * pixel;
  projection_->to_lon_lat({&point, 1});
  return {std::clamp(point.y, -90.0, 90.0), point.x};
}

Cap Georeference::find_footprint() const {
  constexpr int steps = 8;
  const glm::dvec2 from(-1 - widest_blend);
  const glm::dvec2 to = glm::dvec2(size_) + widest_blend;
  Cap cap{up_at_pixel((from + to) / 2.0), 0};
  for (int j = 0; j <= steps; ++j) {
    for (int i = 0; i <= steps; ++i) {
      const glm::dvec3 up = up_at_pixel(glm::mix(from, to, glm::dvec2(i, j) / double{steps}));
      if (std::isnan(up.x)) return {};
      cap.angle = std::max(cap.angle, 1.02 * angle_between(cap.centre, up));
    }
  }
  return cap.angle > 1.5 ? Cap{} : cap;
}

}  // namespace earthrise::terrain
