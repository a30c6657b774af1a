#include "trace/surface.h"

#include <algorithm>
#include <array>

#include "core/luminance.h"

namespace earthrise::trace {
namespace {
namespace facets {

/// Of those that the eye sees, in the surface's own frame (Dupuy and Benyoub 2023).
glm::vec3 seen_normal(const glm::vec3& to_eye, float alpha, glm::vec2 place) {
  const glm::vec3 stretch(alpha, alpha, 1);
  const glm::vec3 stretched = glm::normalize(to_eye * stretch);
  const float z = 1 - place.y * (1 + stretched.z);
  const glm::vec3 on_cap(std::sqrt(std::max(1 - z * z, 0.0F)) * on_circle(place.x), z);
  return glm::normalize((on_cap + stretched) * stretch + glm::vec3(0, 0, 1e-9F));
}

/// GGX (Walter et al. 2007).
float spread_of(const glm::vec3& normal, const glm::vec3& halfway, float alpha) {
  const glm::vec3 across = glm::cross(normal, halfway);
  const float along = glm::dot(normal, halfway) * alpha;
  const float spread = glm::dot(across, across) + along * along;
  return alpha * alpha / (pi * spread * spread);
}

/// The area that they show, with those that are hidden and those that face away.
float outline(float cosine, float alpha) {
  return std::sqrt(cosine * cosine * (1 - alpha * alpha) + alpha * alpha);
}

float grazing_share(float cosine) {
  const float rest = 1 - std::clamp(cosine, 0.0F, 1.0F);
  return rest * rest * rest * rest * rest;
}

float grazing_reflectance(const glm::vec3& head_on) { return std::min(50 * head_on.g, 1.0F); }

/// What one bounce mirrors: for each unit that the surface mirrors head on, and at grazing angles.
glm::vec2 integrate_shares(float cos_eye, float alpha) {
  constexpr int samples = 600;
  const glm::vec3 to_eye(std::sqrt(1 - cos_eye * cos_eye), 0, cos_eye);
  const float hidden = outline(cos_eye, alpha) / cos_eye;
  glm::vec2 sum(0);
  for (int i = 0; i < samples; ++i) {
    const auto n = static_cast<float>(i);
    const glm::vec3 halfway =
        seen_normal(to_eye, alpha, {glm::fract(n * std::numbers::phi_v<float>), (n + 0.5F) / samples});
    const float cos_light = glm::reflect(-to_eye, halfway).z;
    if (cos_light <= 0) continue;
    const float grazing = grazing_share(glm::dot(to_eye, halfway));
    sum += glm::vec2(1 - grazing, grazing) * (1 + hidden) / (hidden + outline(cos_light, alpha) / cos_light);
  }
  return sum / float{samples};
}

glm::vec2 shares_at(float cos_eye, float roughness) {
  constexpr int side = 32;
  static const auto table = [] {
    std::array<std::array<glm::vec2, side>, side> rows{};
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) {
        const glm::vec2 place = glm::max(glm::vec2(column, row) / float{side - 1}, 0.005F);
        rows[row][column] = integrate_shares(place.x, place.y * place.y);
      }
    }
    return rows;
  }();
  const glm::vec2 place = glm::vec2(cos_eye, roughness) * float{side - 1};
  const glm::ivec2 cell = glm::clamp(glm::ivec2(place), 0, side - 2);
  const glm::vec2 part = place - glm::vec2(cell);
  const auto along = [&](int row) { return glm::mix(table[row][cell.x], table[row][cell.x + 1], part.x); };
  return glm::mix(along(cell.y), along(cell.y + 1), part.y);
}

/// The rough ones mirror most rays into the surface, so those are better scattered as from a matte one.
float glossy_chance(const Surface& surface) {
  const float glossy = luminance(surface.glossy);
  if (!(glossy > 0)) return 0;
  return std::max(glossy / (glossy + luminance(surface.matte)), 0.15F) * (1 - 0.9F * surface.alpha);
}

}  // namespace facets
}  // namespace

glm::vec2 on_circle(float turn) { return {std::cos(2 * pi * turn), std::sin(2 * pi * turn)}; }

void Surface::coat(const glm::vec3& colour, float metallic, float roughness, const glm::vec3& specular) {
  roughness = std::clamp(roughness, 0.08F, 1.0F);
  const glm::vec2 shares = facets::shares_at(glm::dot(normal, to_eye), roughness);
  alpha = roughness * roughness;
  head_on = glm::mix(glm::min(0.04F * specular, 1.0F), colour, metallic);
  boost = 1.0F + head_on * (1 / (shares.x + shares.y) - 1);
  glossy = (head_on * shares.x + facets::grazing_reflectance(head_on) * shares.y) * boost;
  matte = colour * (1 - metallic) * glm::max(1.0F - glossy, 0.0F);
}

glm::vec3 Surface::response(const glm::vec3& to_light, float radius) const {
  const float cos_light = glm::dot(normal, to_light);
  if (!(cos_light > 0)) return glm::vec3(0);
  const float cos_eye = std::max(glm::dot(normal, to_eye), 1e-3F);
  if (regolith != nullptr) {
    const float grain =
        soil ? soil->first.light_gain(cos_light, to_light * soil->second, to_eye * soil->second) : 1;
    return matte * (grain * terrain::response_of(*regolith, cos_light, cos_eye, glm::dot(to_light, to_eye)));
  }
  if (glossy == glm::vec3(0)) return matte * (cos_light / pi);
  const float wide = std::min(std::sqrt(alpha * alpha + radius * radius / 4), 1.0F);
  const glm::vec3 halfway = glm::normalize(to_eye + to_light);
  // Heitz 2014, and Schlick 1994.
  const float masking =
      0.5F / (cos_eye * facets::outline(cos_light, wide) + cos_light * facets::outline(cos_eye, wide));
  const glm::vec3 fresnel = glm::mix(head_on, glm::vec3(facets::grazing_reflectance(head_on)),
                                     facets::grazing_share(glm::dot(to_light, halfway)));
  return (matte / pi + fresnel * boost * (facets::spread_of(normal, halfway, wide) * masking)) * cos_light;
}

// What lights the Moon's ground, besides the discs, is other ground. So its rays crowd towards the horizon.
glm::vec3 Surface::scatter(glm::vec2 place, float lobe) const {
  const glm::mat3 frame = axes_about(normal);
  if (lobe < facets::glossy_chance(*this))
    return glm::reflect(-to_eye, frame * facets::seen_normal(to_eye * frame, alpha, place));
  const float z = regolith != nullptr ? place.y * place.y : std::sqrt(place.y);
  return frame * glm::vec3(std::sqrt(1 - z * z) * on_circle(place.x), z);
}

float Surface::density(const glm::vec3& to_light) const {
  const float cos_light = glm::dot(normal, to_light);
  if (!(cos_light > 0)) return 0;
  if (regolith != nullptr) return 1 / (4 * pi * std::sqrt(cos_light));
  const float chance = facets::glossy_chance(*this);
  if (chance == 0) return cos_light / pi;
  const float cos_eye = glm::dot(normal, to_eye);
  const float mirrored = facets::spread_of(normal, glm::normalize(to_eye + to_light), alpha) /
                         (2 * (cos_eye + facets::outline(cos_eye, alpha)));
  return glm::mix(cos_light / pi, mirrored, chance);
}

}  // namespace earthrise::trace
