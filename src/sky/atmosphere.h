#pragma once

#include <algorithm>
#include <glm/glm.hpp>
#include <optional>
#include <vector>

// The Earth's air: molecules and haze that thin out exponentially, and a layer of ozone. Lengths are in
// kilometres and heights above sea level. Colours are linear sRGB. air.glsl is the twin of this file.
namespace earthrise::sky {

inline constexpr float air_radius = 6378.137F;
inline constexpr float air_depth = 100;
/// Extinction at sea level: a vertical optical depth of 0.1 in the green.
inline constexpr glm::vec3 rayleigh{6.2e-3F, 12e-3F, 28e-3F};
/// Of molecules and of haze.
inline constexpr glm::vec2 scale_heights{8.4F, 1.3F};
/// Absorption at the top of a triangular layer from 10 to 40 km: 300 Dobson units.
inline constexpr glm::vec3 ozone{2e-3F, 1.85e-3F, 0.1e-3F};
/// Up to this extinction, haze is fine dust, which dims blue most and absorbs a little. The rest is grey
/// droplets.
inline constexpr float most_dust = 0.08F;
[[nodiscard]] inline float haze_albedo(const glm::vec3& haze) {
  return 1 - 0.06F * most_dust / std::max(haze.g, most_dust);
}
/// The mean cosine of the angle by which haze scatters.
inline constexpr float haze_asymmetry = 0.66F;
inline constexpr float ground_albedo = 0.13F;

/// That which gives `visibility` at `elevation`. Unlike the rest, all three are in metres.
[[nodiscard]] double visibility_at_sea_level(double visibility, double elevation);

/// Values by height (rows) and by a direction's zenith angle (columns), from texel centre to texel centre.
struct AirTable {
  glm::ivec2 size;
  std::vector<glm::vec4> texels;

  /// Both coordinates are in 0..1.
  [[nodiscard]] glm::vec4 at(glm::vec2 place) const;
};

/// Tables of the light in the air, for a source that gives 1 lux above it (Hillaire 2020, "A Scalable and
/// Production Ready Sky and Atmosphere Rendering Technique"). They take some 100 ms to make.
class Atmosphere {
 public:
  /// Metres at which contrast falls to 5% at sea level; absent for a clear day.
  explicit Atmosphere(std::optional<double> visibility = {});

  /// The haze's extinction at sea level.
  [[nodiscard]] glm::vec3 haze() const { return haze_; }
  /// From space to a point; 0 if the planet is in the way.
  [[nodiscard]] glm::vec3 transmittance(float height, float cos_zenith) const;
  /// The sky's illuminance on a level surface.
  [[nodiscard]] glm::vec3 skylight(float height, float cos_zenith) const;

  /// The optical depth of gases out to space, and the length of sea-level haze that equals the haze on the
  /// way.
  [[nodiscard]] const AirTable& depths() const { return depths_; }
  /// Logarithms: of the scattered light's mean radiance over all directions, and of `skylight`.
  [[nodiscard]] const AirTable& scattered() const { return scattered_; }
  [[nodiscard]] const AirTable& skylights() const { return skylights_; }

 private:
  glm::vec3 haze_;
  AirTable depths_;
  AirTable scattered_;
  AirTable skylights_;
};

}  // namespace earthrise::sky
