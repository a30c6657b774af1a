#include "sky/atmosphere.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace earthrise::sky {
namespace {

constexpr float air_pi = std::numbers::pi_v<float>;

constexpr float darkest = 1e-14F;

/// Light scattered a little forwards counts as not scattered, and the rest as scattered evenly.
glm::vec3 turning(const glm::vec3& haze) { return haze * (1 - haze_albedo(haze) * haze_asymmetry); }

/// The dust has an Angstrom exponent of 1.2.
glm::vec3 haze_for(std::optional<double> visibility) {
  constexpr double clear_day = 110e3;

  const float green =
      std::max(static_cast<float>(1000 * std::log(20.0) / visibility.value_or(clear_day)) - rayleigh.g, 0.0F);
  return green + std::min(green, most_dust) * glm::vec3(-0.16F, 0, 0.27F);
}

float sine_of_dip(float height) {
  return std::sqrt(height * (2 * air_radius + height)) / (air_radius + height);
}

float row_place(float height) { return std::sqrt(std::clamp(height / air_depth, 0.0F, 1.0F)); }

/// Columns crowd at the horizon.
glm::vec2 depth_place(float height, float cos_zenith) {
  const float dip = sine_of_dip(std::max(height, 0.0F));
  return {std::sqrt(std::clamp((cos_zenith + dip) / (1 + dip), 0.0F, 1.0F)), row_place(height)};
}

/// Columns crowd at sunset, and end 25 degrees after it.
glm::vec2 light_place(float height, float cos_zenith) {
  return {std::max((std::copysign(std::sqrt(std::abs(cos_zenith)), cos_zenith) + 0.65F) / 1.65F, 0.0F),
          row_place(height)};
}

float cos_zenith_of_column(int column, const AirTable& table) {
  const float root = 1.65F * static_cast<float>(column) / static_cast<float>(table.size.x - 1) - 0.65F;
  return root * std::abs(root);
}

float height_of_row(int row, const AirTable& table) {
  return air_depth * std::pow(static_cast<float>(row) / static_cast<float>(table.size.y - 1), 2.0F);
}

AirTable empty_table(int columns, int rows) {
  return {{columns, rows}, std::vector<glm::vec4>(static_cast<size_t>(columns) * rows)};
}

/// A stretch of a ray.
struct AirStep {
  /// Of its middle.
  float distance;
  float height;
  /// The lengths at full density that equal its molecules, haze and ozone.
  glm::vec3 amounts;
};

/// Out to the ground or to space, in steps that are shortest where the air is thickest.
std::vector<AirStep> steps_along(double height, double cos_zenith, bool to_ground, int count) {
  const double radius = air_radius + height;
  const double nearest = -radius * cos_zenith;
  const double missed_by2 = radius * radius - nearest * nearest;
  const auto half_chord = [&](double sphere) {
    return std::sqrt(std::max(sphere * sphere - missed_by2, 0.0));
  };
  const double end = std::max(
      to_ground ? nearest - half_chord(air_radius) : nearest + half_chord(air_radius + air_depth), 0.0);
  const double thickest = std::clamp(nearest, 0.0, end);
  const double first = -std::sqrt(thickest);
  const double stride = (std::sqrt(end - thickest) - first) / count;
  std::vector<AirStep> steps;
  steps.reserve(count);
  for (int i = 0; i < count; ++i) {
    glm::dvec2 ends = first + stride * glm::dvec2(i, i + 1);
    ends = thickest + ends * glm::abs(ends);
    const double middle = (ends.x + ends.y) / 2;
    const auto at = static_cast<float>(
        std::max(std::sqrt(missed_by2 + (middle - nearest) * (middle - nearest)) - air_radius, 0.0));
    const glm::vec3 density(glm::exp(-at / scale_heights), std::max(1 - std::abs(at - 25) / 15, 0.0F));
    steps.push_back({static_cast<float>(middle), at, density * static_cast<float>(ends.y - ends.x)});
  }
  return steps;
}

AirTable tabulate_depths() {
  AirTable table = empty_table(96, 48);
  for (int row = 0; row < table.size.y; ++row) {
    const float height = height_of_row(row, table);
    const float dip = sine_of_dip(height);
    for (int column = 0; column < table.size.x; ++column) {
      const float along = static_cast<float>(column) / static_cast<float>(table.size.x - 1);
      glm::vec3 amounts(0);
      for (const AirStep& step : steps_along(height, along * along * (1 + dip) - dip, false, 48))
        amounts += step.amounts;
      table.texels[row * table.size.x + column] = {rayleigh * amounts.x + ozone * amounts.z, amounts.y};
    }
  }
  return table;
}

glm::vec3 through_air(const AirTable& depths, glm::vec3 haze, float height, float cos_zenith) {
  if (cos_zenith < -sine_of_dip(std::max(height, 0.0F))) return glm::vec3(0);
  const glm::vec4 depth = depths.at(depth_place(height, cos_zenith));
  return glm::exp(-glm::vec3(depth) - haze * depth.w);
}

/// A place that a ray passes, and the share of the mean radiance there that reaches the ray's start.
struct Scatterer {
  float distance;
  float height;
  glm::vec3 share;
};

/// One direction of those over which light is gathered, at any azimuth.
struct GatherRay {
  float cos_zenith;
  /// Its share of the sphere.
  float weight;
  std::vector<Scatterer> air;
  /// Its share is 0 if the ray ends in space.
  Scatterer ground;
};

std::vector<GatherRay> gather_rays(float height, glm::vec3 haze) {
  constexpr int above = 9;
  constexpr int below = 4;
  const float horizon = -sine_of_dip(height);
  std::vector<GatherRay> rays;
  for (int i = -below; i < above; ++i) {
    glm::vec2 edges = glm::vec2(i, i + 1) / static_cast<float>(i < 0 ? below : above);
    edges = horizon + edges * glm::abs(edges) * (i < 0 ? 1 + horizon : 1 - horizon);
    GatherRay& ray = rays.emplace_back(GatherRay{(edges.x + edges.y) / 2, (edges.y - edges.x) / 2});
    glm::vec3 through(1);
    for (const AirStep& step : steps_along(height, ray.cos_zenith, i < 0, 14)) {
      const glm::vec3 turned = turning(haze) * step.amounts.y;
      const glm::vec3 depth = rayleigh * step.amounts.x + ozone * step.amounts.z + turned + 1e-12F;
      const glm::vec3 scattering =
          rayleigh * step.amounts.x + turned - haze * step.amounts.y * (1 - haze_albedo(haze));
      const glm::vec3 passed(glm::exp(-glm::dvec3(depth)));
      ray.air.push_back({step.distance, step.height, through * (1.0F - passed) * scattering / depth});
      through *= passed;
    }
    ray.ground = {ray.air.back().distance, 0, i < 0 ? through : glm::vec3(0)};
  }
  return rays;
}

/// The light of the sky, less what haze has barely turned: logarithms, as Atmosphere's tables.
struct Diffuse {
  AirTable mean = empty_table(56, 20);
  AirTable level = empty_table(56, 20);
};

/// Gathers light that is scattered once more than `before`. Without that, it is scattered once, and higher
/// orders are taken to be a geometric series.
Diffuse gather(const AirTable& depths, glm::vec3 haze, const Diffuse* before) {
  constexpr std::array cos_azimuths{0.951F, 0.588F, 0.0F, -0.588F, -0.951F};
  Diffuse diffuse;
  for (int row = 0; row < diffuse.mean.size.y; ++row) {
    const float height = height_of_row(row, diffuse.mean);
    const std::vector<GatherRay> rays = gather_rays(height, haze);
    glm::vec3 returned(0);
    for (const GatherRay& ray : rays) {
      for (const Scatterer& each : ray.air) returned += each.share * ray.weight;
    }
    for (int column = 0; column < diffuse.mean.size.x; ++column) {
      const float cos_sun = cos_zenith_of_column(column, diffuse.mean);
      glm::vec3 mean(0);
      glm::vec3 level(0);
      for (const GatherRay& ray : rays) {
        const float sines =
            std::sqrt(std::max((1 - cos_sun * cos_sun) * (1 - ray.cos_zenith * ray.cos_zenith), 0.0F));
        glm::vec3 radiance(0);
        for (const float cos_azimuth : cos_azimuths) {
          const float cos_angle = cos_sun * ray.cos_zenith + sines * cos_azimuth;
          const auto sun_at = [&](const Scatterer& place) {
            return ((air_radius + height) * cos_sun + place.distance * cos_angle) /
                   (air_radius + place.height);
          };
          const float phase = 3 / (16 * air_pi) * (1 + cos_angle * cos_angle);
          for (const Scatterer& place : ray.air) {
            const float sun = sun_at(place);
            glm::vec3 light = through_air(depths, turning(haze), place.height, sun) * phase;
            if (before != nullptr)
              light += glm::exp(glm::vec3(before->mean.at(light_place(place.height, sun))));
            radiance += place.share * light;
          }
          const float sun = sun_at(ray.ground);
          glm::vec3 lit = through_air(depths, turning(haze), 0, sun) * std::max(sun, 0.0F);
          if (before != nullptr) lit += glm::exp(glm::vec3(before->level.at(light_place(0, sun))));
          radiance += ray.ground.share * lit * (ground_albedo / air_pi);
        }
        radiance *= ray.weight / cos_azimuths.size();
        mean += radiance;
        level += radiance * (4 * air_pi * std::max(ray.cos_zenith, 0.0F));
      }
      const glm::vec3 series = before != nullptr ? glm::vec3(1) : 1.0F / (1.0F - returned);
      diffuse.mean.texels[row * diffuse.mean.size.x + column] = {glm::log(mean * series + darkest), 0};
      diffuse.level.texels[row * diffuse.mean.size.x + column] = {glm::log(level * series + darkest), 0};
    }
  }
  return diffuse;
}

}  // namespace

glm::vec4 AirTable::at(glm::vec2 place) const {
  const glm::vec2 point = glm::min(place, 1.0F) * glm::vec2(size - 1);
  const glm::ivec2 corner = glm::min(glm::ivec2(point), size - 2);
  const glm::vec2 part = point - glm::vec2(corner);
  const glm::vec4* texel = &texels[corner.y * size.x + corner.x];
  return glm::mix(glm::mix(texel[0], texel[1], part.x), glm::mix(texel[size.x], texel[size.x + 1], part.x),
                  part.y);
}

double visibility_at_sea_level(double visibility, double elevation) {
  if (elevation == 0) return visibility;
  const double fading = 1000 * std::log(20.0);
  const double height = elevation / 1000;
  const double haze = std::max(fading / visibility - rayleigh.g * std::exp(-height / scale_heights.x), 0.0);
  return fading / (haze * std::exp(height / scale_heights.y) + rayleigh.g);
}

Atmosphere::Atmosphere(std::optional<double> visibility)
    : haze_(haze_for(visibility)), depths_(tabulate_depths()) {
  const Diffuse once = gather(depths_, haze_, nullptr);
  const Diffuse diffuse = gather(depths_, haze_, &once);
  scattered_ = diffuse.mean;
  skylights_ = diffuse.level;

  // Light diffuses through fog, which so few orders of scattering cannot follow. Two streams can.
  const float fog_depth = haze_.g * scale_heights.y * (1 - haze_asymmetry);
  const float fog = glm::smoothstep(0.2F, 0.8F, fog_depth);
  constexpr float above_fog = 10;
  for (int row = 0; row < scattered_.size.y; ++row) {
    const float height = height_of_row(row, scattered_);
    for (int column = 0; column < scattered_.size.x; ++column) {
      const int i = row * scattered_.size.x + column;
      const float cos_sun = cos_zenith_of_column(column, scattered_);
      const float up = std::max(cos_sun, 0.0F);
      const glm::vec3 direct = transmittance(height, cos_sun);
      const glm::vec3 barely_turned = through_air(depths_, turning(haze_), height, cos_sun) - direct;
      glm::vec3 mean = glm::exp(glm::vec3(scattered_.texels[i])) + barely_turned / (4 * air_pi);
      glm::vec3 level = glm::exp(glm::vec3(skylights_.texels[i])) + barely_turned * up;

      // Less of a slanting beam gets in (Chandrasekhar's escape function).
      const glm::vec3 on_top =
          through_air(depths_, {}, scale_heights.y, cos_sun) * up * (3 * (1 + 2 * up) / 7) +
          2.0F * glm::exp(glm::vec3(diffuse.level.at(light_place(above_fog, cos_sun))));
      const auto resistance = [&](float depth) { return 1 + 0.75F * depth * (1 - ground_albedo); };
      const float density = std::exp(-height / scale_heights.y);
      const glm::vec3 down = on_top * resistance(fog_depth * (1 - density)) / resistance(fog_depth);
      const glm::vec3 net = on_top * (1 - ground_albedo) / resistance(fog_depth);
      const glm::vec3 from_sky = glm::max(down - direct * up, 0.0F);
      const float inside = fog * glm::smoothstep(above_fog, above_fog / 2, height);
      mean = glm::mix(mean, (from_sky + down - net) / (2 * air_pi), inside);
      level = glm::mix(level, from_sky, inside);
      scattered_.texels[i] = {glm::log(glm::max(mean, darkest)), 0};
      skylights_.texels[i] = {glm::log(glm::max(level, darkest)), 0};
    }
  }
}

glm::vec3 Atmosphere::transmittance(float height, float cos_zenith) const {
  return through_air(depths_, haze_, height, cos_zenith);
}

glm::vec3 Atmosphere::skylight(float height, float cos_zenith) const {
  return glm::exp(glm::vec3(skylights_.at(light_place(height, cos_zenith))));
}

}  // namespace earthrise::sky
