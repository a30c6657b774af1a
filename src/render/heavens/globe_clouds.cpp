#include "render/heavens/globe_clouds.h"

#include <stb_perlin.h>

#include <glm/gtc/quaternion.hpp>

#include "geo/body.h"

namespace earthrise::render {
namespace {

constexpr glm::ivec2 moisture_size(1280, 640);

struct Cyclone {
  glm::vec3 centre;
  /// Radians: its size, and how far its middle is wound up.
  float radius;
  float twist;
};

std::vector<Cyclone> made_up_cyclones() {
  constexpr int count = 18;
  std::vector<Cyclone> cyclones;
  for (int i = 0; i < count; ++i) {
    const double side = i % 2 == 0 ? 1 : -1;
    const glm::dvec3 chance = glm::fract(glm::dvec3(0.8192, 0.671, 0.5497) * (i + 1.0));
    const LatLon where{side * (36 + 24 * chance.x), 360 * (i + chance.y) / count};
    cyclones.push_back({up_at(where), static_cast<float>(0.24 + 0.16 * chance.z),
                        static_cast<float>(-side * (1.2 + 2 * chance.y * chance.y))});
  }
  return cyclones;
}

glm::vec3 wound_up(glm::vec3 up, const std::vector<Cyclone>& cyclones) {
  for (const auto& [centre, radius, twist] : cyclones) {
    if (glm::dot(up, centre) < 1 - radius * radius / 2) continue;
    const float nearness = 1 - glm::distance(up, centre) / radius;
    up = glm::angleAxis(twist * nearness * nearness, centre) * up;
  }
  return up;
}

float cloud_noise(const glm::vec3& at) { return stb_perlin_noise3(at.x, at.y, at.z, 0, 0, 0); }

float moisture_of_belt(float latitude) {
  const auto bell = [&](float centre, float width) {
    return std::exp(-std::pow((std::abs(latitude - 3) - centre) / width, 2.0F));
  };
  return 0.1F * bell(0, 6) - 0.16F * bell(21, 11) + 0.13F * bell(56, 16);
}

float moisture_of_weather(const glm::vec3& up, const std::vector<Cyclone>& cyclones) {
  // Winds draw the large forms out from west to east, and towards the poles.
  glm::vec3 blown = wound_up(up, cyclones);
  blown = glm::angleAxis(-1.3F * blown.z * blown.z, glm::vec3(0, 0, 1)) * blown * glm::vec3(1, 1, 1.5F);
  float sum = 0;
  float weight = 0.62F;
  float frequency = 3.3F;
  for (int octave = 0; octave < 6; ++octave) {
    const float noise = cloud_noise((octave < 3 ? blown : glm::mix(up, blown, 0.3F)) * frequency + 7.3F);
    sum += weight * noise;
    blown += 0.35F * noise / frequency * glm::vec3(up.y, up.z, up.x);
    weight *= 0.76F;
    frequency *= 2.17F;
  }
  return sum;
}

}  // namespace

GlobeClouds::GlobeClouds() {
  const std::vector<Cyclone> cyclones = made_up_cyclones();
  moisture_.reserve(static_cast<size_t>(moisture_size.x) * moisture_size.y);
  for (int y = 0; y < moisture_size.y; ++y) {
    const double latitude = 90 - 180.0 * y / (moisture_size.y - 1);
    const float belt = moisture_of_belt(static_cast<float>(latitude));
    for (int x = 0; x < moisture_size.x; ++x) {
      const LatLon where{latitude, 360.0 * x / (moisture_size.x - 1) - 180};
      moisture_.push_back(belt + moisture_of_weather(up_at(where), cyclones));
    }
  }
}

float GlobeClouds::cover(glm::vec2 place, float dryness) const {
  const glm::vec2 texel = place * glm::vec2(moisture_size - 1);
  const glm::ivec2 low = glm::min(glm::ivec2(texel), moisture_size - 2);
  const glm::vec2 share = texel - glm::vec2(low);
  const auto along_row = [&](int row) {
    const size_t at = static_cast<size_t>(row) * moisture_size.x + low.x;
    return glm::mix(moisture_[at], moisture_[at + 1], share.x);
  };
  const float moisture = glm::mix(along_row(low.y), along_row(low.y + 1), share.y) - 0.35F * dryness;
  const float thickness = glm::clamp((moisture + 0.2F) / 0.62F, 0.0F, 1.0F);
  return thickness * thickness * (2 - thickness);
}

}  // namespace earthrise::render
