#include "instruments/ground/nearby_ground.h"

#include "geo/pose.h"
#include "terrain/land/land_use.h"
#include "terrain/shadows/relief.h"
#include "terrain/surface/layers.h"

namespace earthrise::instruments {
namespace {
namespace nearby {

/// Below 0. These are typical of the X band.
int decibels_of(const terrain::Use& use) {
  // In the order of GroundKind.
  constexpr std::array of_kind{15, 17, 21, 23, 29, 31, 38};
  if (use.surfaced > 0.5F) return of_kind.at(static_cast<size_t>(use.kind));
  if (use.cleared > 0.5F) return 21;
  return use.planted > 0.5F ? 10 : of_kind[0];
}

}  // namespace nearby
}  // namespace

void NearbyGround::centre_on(const std::shared_ptr<const terrain::Ground>& ground, const LatLon& where) {
  constexpr size_t most_pages = 4096;
  const LatLon anchor{2 * std::round(where.lat / 2),
                      std::abs(where.lat) > 87 ? 0 : 2 * std::round(where.lon / 2)};
  const glm::dmat3 ned = glm::mat3_cast(planet_from_ned(anchor));
  const glm::dmat3 axes(ned[1], ned[0], -ned[2]);
  if (ground != ground_ || axes != axes_ || pages_.size() > most_pages) pages_.clear(), last_ = nullptr;
  ground_ = ground;
  axes_ = axes;
  radius_ = ground->planet().body().equatorial_radius;
  centre_ = glm::mat3_cast(planet_from_ned(where));
  finest_ =
      std::ilogb(std::clamp(ground->layers().finest_shape({up_at(where), 1e5 / radius_}) / 4, 0.25, 256.0));
}

NearbyGround::Ray NearbyGround::ray_toward(double azimuth) const {
  const glm::dvec3 onward =
      centre_[0] * std::cos(glm::radians(azimuth)) + centre_[1] * std::sin(glm::radians(azimuth));
  return {radius_ * glm::dvec2(-centre_[2] * axes_), radius_ * glm::dvec2(onward * axes_),
          terrain::radius_along(ground_->planet().body(), -centre_[2], onward)};
}

glm::vec2 NearbyGround::smooth_slope_at(glm::dvec2 spot, int level) {
  const double reach = std::max(std::ldexp(0.5, level), std::ldexp(3.0, finest_));
  const auto rise = [&](glm::dvec2 way) {
    return height_at(spot + way, level) - height_at(spot - way, level);
  };
  return glm::vec2(rise({reach, 0}), rise({0, reach})) / static_cast<float>(2 * reach);
}

NearbyGround::Sample NearbyGround::at(glm::dvec2 spot, int level) {
  const Cell cell = cell_at(spot, level);
  const float* it = &cell.page.heights[cell.first];
  const glm::vec2 rise(glm::mix(it[1] - it[0], it[side + 1] - it[side], cell.part.y),
                       glm::mix(it[side] - it[0], it[side + 1] - it[1], cell.part.x));
  const uint8_t kind =
      cell.page.kinds[cell.first + (cell.part.x > 0.5F ? 1 : 0) + (cell.part.y > 0.5F ? side : 0)];
  return {cell.height(),
          rise * (16.0F / static_cast<float>(1 << (level + 4))),
          static_cast<int8_t>(-(kind >> 2)),
          (kind & 2) != 0,
          (kind & 1) != 0,
          std::max({it[0], it[1], it[side], it[side + 1]})};
}

void NearbyGround::find_page(uint64_t key, glm::ivec2 corner, int level) {
  std::unique_ptr<Page>& page = pages_[key];
  if (!page) fill(*(page = std::make_unique<Page>()), corner, std::ldexp(1.0, level));
  last_key_ = key;
  last_ = page.get();
}

void NearbyGround::fill(Page& page, glm::ivec2 corner, double spacing) const {
  constexpr int of_water = 38;
  constexpr int of_pavement = 31;
  std::vector<glm::dvec3> ups;
  ups.reserve(page.heights.size());
  for (int n = 0; n < side * side; ++n) {
    const glm::dvec2 lean = glm::dvec2(corner + glm::ivec2(n % side, n / side)) * (spacing / radius_);
    ups.push_back(
        glm::normalize(axes_ * glm::dvec3(lean, std::sqrt(std::max(1 - glm::dot(lean, lean), 0.0)))));
  }
  const terrain::Patch patch = terrain::patch_of(std::move(ups), side, spacing / 2);
  terrain::Reading reading;
  const std::vector<terrain::HeightSample> samples =
      ground_->layers().heights(patch, terrain::Filter::bilinear, reading, spacing);
  const terrain::LandUse* land = ground_->layers().land_use();
  const std::vector<terrain::Use> uses =
      land != nullptr && land->covers(patch.extent) ? land->uses(patch) : std::vector<terrain::Use>();
  const terrain::Use usual = land != nullptr ? land->usual() : terrain::Use();
  const auto is_paved = [&](size_t n) {
    return !uses.empty() && uses[n].cleared > 0.5F &&
           std::ranges::any_of(land->runways(), [&](const terrain::Runway& runway) {
             return runway.beyond_pavement(runway.spot_of(patch.up[n])) < spacing / 2;
           });
  };
  for (size_t n = 0; n < samples.size(); ++n) {
    const terrain::HeightSample& sample = samples[n];
    const int decibels = sample.under_sea ? of_water
                         : is_paved(n)    ? of_pavement
                                          : nearby::decibels_of(uses.empty() ? usual : uses[n]);
    page.heights[n] = static_cast<float>(sample.surface());
    page.kinds[n] =
        4 * decibels + (sample.under_sea ? 2 : 0) + (sample.source != nullptr || sample.under_sea ? 1 : 0);
  }
}

}  // namespace earthrise::instruments
