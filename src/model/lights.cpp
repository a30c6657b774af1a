#include "model/lights.h"

#include <algorithm>
#include <cmath>

#include "core/luminance.h"

namespace earthrise::model {
namespace {

constexpr float faintest_lux = 0.01F;
/// A PAPI changes colour within three minutes of arc.
constexpr float colour_change_width = 0.05F;

/// 1 on the axis, and a half at half the width.
float lobe_share(float off_axis, float width, float softness) {
  if (width >= 360) return 1;
  const float blur = std::max(softness, 1e-3F) * width / 2;
  return 1 - glm::smoothstep(width / 2 - blur, width / 2 + blur, std::abs(off_axis));
}

}  // namespace

bool Circuits::feed(Circuit circuit) const {
  switch (circuit) {
    case Circuit::navigation:
      return navigation;
    case Circuit::beacon:
      return beacon;
    case Circuit::strobe:
      return strobe;
    case Circuit::landing:
      return landing;
    default:
      return true;
  }
}

bool Flash::is_lit(double seconds) const {
  return period <= 0 || glm::fract(seconds / period - phase) < duty;
}

glm::vec3 light_colour(const glm::vec3& linear) {
  return luminance(linear) > 0 ? linear / luminance(linear) : glm::vec3(0);
}

float range_of(const Light& light) {
  return light.range > 0 ? light.range : std::sqrt(light.intensity / faintest_lux);
}

glm::vec3 intensity_towards(const LightPoint& point, const glm::vec3& direction) {
  const Lobe& lobe = point.lobe;
  const bool two_faced = lobe.back_colour != glm::vec3(0);
  const bool split = lobe.lower_colour != glm::vec3(0);
  const float ahead = glm::dot(direction, lobe.ahead);
  glm::vec3 colour = two_faced && ahead < 0 ? lobe.back_colour : point.colour;
  float share = 1;
  if (lobe.widths.x < 360) {
    const float aside = glm::dot(direction, glm::cross(lobe.ahead, lobe.up));
    const float azimuth = glm::degrees(std::atan2(aside, two_faced ? std::abs(ahead) : ahead));
    share = lobe_share(azimuth, lobe.widths.x, lobe.softness);
  }
  if (share > 0 && (lobe.widths.y < 360 || split)) {
    const float above =
        glm::degrees(std::asin(std::clamp(glm::dot(direction, lobe.up), -1.0F, 1.0F))) - lobe.elevation;
    share *= lobe_share(above, lobe.widths.y, lobe.softness);
    if (split) {
      colour = glm::mix(lobe.lower_colour, colour,
                        glm::smoothstep(-colour_change_width / 2, colour_change_width / 2, above));
    }
  }
  return colour * (point.intensity * glm::mix(share, 1.0F, lobe.spill));
}

LightPoint lamp_of(const Light& light) {
  LightPoint lamp{.position = light.position,
                  .colour = light.colour,
                  .intensity = light.intensity,
                  .flash = light.flash,
                  .circuit = light.circuit};
  if (light.kind != LightKind::spot) return lamp;
  // A lobe about its own pole is a cone.
  const glm::vec3 axis = light.direction;
  const glm::vec3 other = std::abs(axis.x) < 0.5F ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0);
  lamp.lobe = {.ahead = glm::normalize(glm::cross(axis, other)),
               .up = axis,
               .elevation = 90,
               .widths = {360, light.cone},
               .softness = light.softness};
  return lamp;
}

}  // namespace earthrise::model
