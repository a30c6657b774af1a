#include "render/lights/local_light.h"

#include <algorithm>
#include <cmath>

namespace earthrise::render {
namespace {

/// Metres. Nearer than this, a lamp grows no brighter.
constexpr float lamp_radius = 0.05F;

}  // namespace

LocalLight make_local_light(const model::Light& light, const glm::dvec3& offset, const glm::dvec3& axis,
                            float level) {
  const float range = model::range_of(light);
  LocalLight local{.offset = offset,
                   .inverse_range_squared = 1 / (range * range),
                   .candela = light.colour * (light.intensity * level),
                   .outer_chord = 4,
                   .axis = axis,
                   .edge_sharpness = 1};
  if (light.kind != model::LightKind::spot) return local;
  // Chords stay precise in the narrowest beams, where cosines do not.
  const float half_chord = 2 * std::sin(glm::radians(light.cone) / 4);
  const float blur = std::max(light.softness, 0.01F) * half_chord;
  local.outer_chord = half_chord + blur;
  local.edge_sharpness = 1 / (2 * blur);
  return local;
}

glm::vec3 illuminance_from(const LocalLight& light, const glm::vec3& offset) {
  const glm::vec3 ray = offset - light.offset;
  const float squared = std::max(glm::dot(ray, ray), 1e-12F);
  const float reach = squared * light.inverse_range_squared;
  const float window = std::max(1 - reach * reach, 0.0F);
  const float chord = glm::distance(ray / std::sqrt(squared), light.axis);
  const float beam = glm::smoothstep(0.0F, 1.0F, (light.outer_chord - chord) * light.edge_sharpness);
  return light.candela * (beam * window * window / std::max(squared, lamp_radius * lamp_radius));
}

}  // namespace earthrise::render
