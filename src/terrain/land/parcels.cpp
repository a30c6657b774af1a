#include "terrain/land/parcels.h"

#include <algorithm>

#include "core/error.h"

namespace earthrise::terrain {

Parcel::Parcel(const Rings& rings) {
  constexpr double widest = 0.7;
  constexpr size_t most_bands = 4096;
  glm::dvec3 sum(0);
  for (const LatLon& corner : rings.front()) sum += up_at(corner);
  extent_.centre = glm::normalize(sum);
  axes_ = tangent_frame(std::abs(extent_.centre.z) < 0.9 ? glm::dvec3(0, 0, 1) : glm::dvec3(1, 0, 0),
                        extent_.centre);

  std::vector<Side> sides;
  for (const std::vector<LatLon>& ring : rings) {
    glm::dvec2 last = flattened(up_at(ring.back()));
    for (const LatLon& corner : ring) {
      const glm::dvec3 up = up_at(corner);
      const double reach = glm::distance(up, extent_.centre);
      if (!(reach < widest))
        throw InputError("a polygon is wider than a continent. Cut it into smaller ones.");
      extent_.radius = std::max(extent_.radius, reach);
      sides.push_back({last, flattened(up)});
      last = sides.back().to;
      low_ = glm::min(low_, last);
      high_ = glm::max(high_, last);
    }
  }

  bands_.resize(std::min(sides.size() / 8 + 1, most_bands));
  for (const Side& side : sides) {
    const auto [first, last] = std::minmax(side.from.y, side.to.y);
    for (size_t band = band_of(first); band <= band_of(last); ++band) bands_[band].push_back(side);
  }
}

glm::dvec2 Parcel::flattened(const glm::dvec3& up) const {
  const glm::dvec3 own = up * axes_;
  return glm::dvec2(own) * (earth.equatorial_radius / std::max(own.z, 1e-3));
}

glm::dvec3 Parcel::lifted(glm::dvec2 point) const {
  return glm::normalize(axes_ * glm::dvec3(point, earth.equatorial_radius));
}

size_t Parcel::band_of(double y) const {
  const auto count = static_cast<double>(bands_.size());
  return static_cast<size_t>(std::clamp((y - low_.y) / (high_.y - low_.y + 1e-9) * count, 0.0, count - 1));
}

double Parcel::distance_to(const glm::dvec3& up, double reach) const {
  const glm::dvec2 point = flattened(up);
  if (glm::any(glm::lessThan(point, low_ - reach)) || glm::any(glm::greaterThan(point, high_ + reach)))
    return reach;

  bool is_inside = false;
  for (const auto& [from, to] : bands_[band_of(point.y)]) {
    if ((from.y > point.y) != (to.y > point.y) &&
        point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x))
      is_inside = !is_inside;
  }

  double squared = reach * reach;
  for (size_t band = band_of(point.y - reach); band <= band_of(point.y + reach); ++band) {
    for (const auto& [from, to] : bands_[band]) {
      if (std::min(from.x, to.x) > point.x + reach || std::max(from.x, to.x) < point.x - reach) continue;
      const glm::dvec2 way = to - from;
      const glm::dvec2 miss =
          point - from -
          way * std::clamp(glm::dot(point - from, way) / (glm::dot(way, way) + 1e-18), 0.0, 1.0);
      squared = std::min(squared, glm::dot(miss, miss));
    }
  }
  return is_inside ? -std::sqrt(squared) : std::sqrt(squared);
}

std::vector<glm::dvec3> Parcel::some_places() const {
  constexpr int across = 7;
  std::vector<glm::dvec3> places;
  for (int i = 0; i < across * across; ++i) {
    const glm::dvec3 up =
        lifted(glm::mix(low_, high_, (glm::dvec2(glm::ivec2(i % across, i / across)) + 0.5) / 7.0));
    if (distance_to(up, 0.01) < 0) places.push_back(up);
  }
  if (places.empty()) places.push_back(lifted(bands_.front().front().from));
  return places;
}

Parcels::Parcels(std::vector<Parcel> parcels) : parcels_(std::move(parcels)) {
  std::vector<Ball> balls(parcels_.size());
  std::ranges::transform(parcels_, balls.begin(), &Parcel::extent);
  tree_ = BallTree(balls);
}

bool Parcels::touches(const Cap& area) const {
  bool is_found = false;
  tree_.visit([&](const Ball& ball) { return !is_found && ball.touches({area.centre, area.angle}); },
              [&](size_t) { is_found = true; });
  return is_found;
}

std::vector<Parcels::Nearest> Parcels::over(const Patch& patch, double reach) const {
  constexpr int block = 16;
  const double margin = reach / earth.equatorial_radius;
  if (!touches({patch.extent.centre, patch.extent.angle + margin})) return {};

  const double least_radius = patch.spacing / 3 / earth.equatorial_radius;
  std::vector<Nearest> nearest(patch.up.size(), {static_cast<float>(reach)});
  std::vector<size_t> near;
  for (int top = 0; top < patch.side; top += block) {
    for (int left = 0; left < patch.side; left += block) {
      const auto for_each_place = [&](const auto& action) {
        for (int y = top; y < std::min(top + block, patch.side); ++y) {
          for (int x = left; x < std::min(left + block, patch.side); ++x) action(y * patch.side + x);
        }
      };
      Ball around{patch.up[std::min(top + block / 2, patch.side - 1) * patch.side +
                           std::min(left + block / 2, patch.side - 1)]};
      for_each_place(
          [&](int i) { around.radius = std::max(around.radius, glm::distance(around.centre, patch.up[i])); });
      around.radius += margin;

      near.clear();
      tree_.visit([&](const Ball& ball) { return ball.radius >= least_radius && ball.touches(around); },
                  [&](size_t index) { near.push_back(index); });
      std::ranges::sort(near);
      for (const size_t index : near) {
        for_each_place([&](int i) {
          const auto distance = static_cast<float>(parcels_[index].distance_to(patch.up[i], reach));
          if (distance < std::max(nearest[i].distance, 0.0F))
            nearest[i] = {std::min(distance, nearest[i].distance), static_cast<int>(index)};
        });
      }
    }
  }
  return nearest;
}

}  // namespace earthrise::terrain
