#pragma once

#include <algorithm>
#include <optional>

// How the Moon's ground returns light. render/moon/hapke.glsl is the twin.
namespace earthrise::terrain {

struct Regolith {
  /// It is matte, in place of following Hapke's law.
  bool is_lambert = false;
  /// The normal albedo everywhere, in place of the imagery's or a likely one.
  std::optional<double> albedo;
};

/// Radiance for each unit of illuminance square to a light, where the normal albedo is 1. The cosines are
/// between the normal and the ways to the light and to the eye, and between those two ways. Hapke 2012, with
/// porosity, the surge from hidden shadows, and roughness.
[[nodiscard]] float hapke_response(float cos_light, float cos_eye, float cos_phase);

/// Within 10% for nine geometries in ten, and far cheaper: that response over `cos_light`. It takes the sum
/// of the first two cosines, and the sine of half the phase angle.
[[nodiscard]] inline float rough_hapke_gain(float cosines, float half_sine) {
  const float squared = half_sine * half_sine;
  return std::max(0.3638F + 0.0178F / (half_sine + 0.0731F) + half_sine * (0.0975F * cosines - 0.3823F),
                  0.0F) /
         (cosines + 1.8789F * half_sine - squared * (1.4316F + 0.1739F * squared * squared));
}

/// The whole response, by either law.
[[nodiscard]] float response_of(const Regolith& regolith, float cos_light, float cos_eye, float cos_phase);

}  // namespace earthrise::terrain
