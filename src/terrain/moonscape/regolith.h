#pragma once

#include <optional>

// How the Moon's ground returns light. render/terrain/hapke.glsl is the twin.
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

/// The same by either law.
[[nodiscard]] float response_of(const Regolith& regolith, float cos_light, float cos_eye, float cos_phase);

}  // namespace earthrise::terrain
