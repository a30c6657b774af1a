#include "terrain/moonscape/regolith.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace earthrise::terrain {
namespace {
namespace hapke {

constexpr float pi = std::numbers::pi_v<float>;
// A fit to the Moon's highlands: w, b, c, the surge's height and width, and the tangent of 23.4 degrees.
constexpr float scattering = 0.32357F;
constexpr float lobe_width = 0.23955F;
constexpr float backwards = 0.30452F;
constexpr float surge_height = 1.80238F;
constexpr float surge_width = 0.07145F;
constexpr float slope = 0.4327386F;
// These follow: K for a filling factor of 0.3, the mean cosine of the facets, and the diffusive reflectance.
constexpr float porosity = 1.440478F;
constexpr float mean_facet = 0.793475F;
constexpr float diffusive = 0.0974216F;

float tangent_of_half(float cosine) { return std::sqrt((1 - cosine) / std::max(1 + cosine, 1e-12F)); }

/// Two lobes of Henyey and Greenstein's, with the surge.
float scattered_once(float cos_phase) {
  const auto lobe = [](float cosine) {
    const float spread = 1 - 2 * lobe_width * cosine + lobe_width * lobe_width;
    return (1 - lobe_width * lobe_width) / (spread * std::sqrt(spread));
  };
  return ((1 + backwards) * lobe(cos_phase) + (1 - backwards) * lobe(-cos_phase)) / 2 *
         (1 + surge_height / (1 + tangent_of_half(cos_phase) / surge_width));
}

/// Chandrasekhar's H.
float multiplied(float cosine) {
  const float x = cosine / porosity;
  return 1 / (1 - scattering * x * (diffusive + (0.5F - diffusive * x) * std::log(1 + 1 / x)));
}

/// How the facets lean, as seen along one way.
struct Way {
  explicit Way(float cos_zenith) : cosine(cos_zenith), sine(std::sqrt(1 - cosine * cosine)) {
    const float steep = std::min(cosine / (slope * sine + 1e-9F), 100.0F);
    first = std::exp(-2 / pi * steep);
    second = std::exp(-std::min(steep * steep / pi, 60.0F));
    alone = mean_facet * (cosine + sine * slope * second / (2 - first));
  }

  float cosine;
  float sine;
  /// Hapke's E1, E2 and eta.
  float first;
  float second;
  float alone;
};

float unscaled(float cos_light, float cos_eye, float cos_phase) {
  const Way light(cos_light);
  const Way eye(cos_eye);
  const float cos_apart =
      std::clamp((cos_phase - cos_light * cos_eye) / (light.sine * eye.sine + 1e-9F), -1.0F, 1.0F);
  const bool is_light_higher = cos_light >= cos_eye;
  const Way& high = is_light_higher ? light : eye;
  const Way& low = is_light_higher ? eye : light;
  const float parted = (1 - cos_apart) / 2 * high.second;
  const float lean = slope / (2 - low.first - std::acos(cos_apart) / pi * high.first);
  const float of_high = mean_facet * (high.cosine + high.sine * lean * (cos_apart * low.second + parted));
  const float of_low = mean_facet * (low.cosine + low.sine * lean * (low.second - parted));
  const float in = std::max(is_light_higher ? of_high : of_low, 1e-6F);
  const float out = std::max(is_light_higher ? of_low : of_high, 1e-6F);
  const float hidden = std::exp(-std::min(2 * tangent_of_half(cos_apart), 60.0F));
  const float unshaded = out / eye.alone * cos_light / light.alone * mean_facet /
                         (1 - hidden + hidden * mean_facet * high.cosine / high.alone);
  return in / (in + out) * (scattered_once(cos_phase) + multiplied(in) * multiplied(out) - 1) * unshaded;
}

}  // namespace hapke
}  // namespace

float hapke_response(float cos_light, float cos_eye, float cos_phase) {
  static const float scale = 1 / (hapke::pi * hapke::unscaled(1, 1, 1));
  if (cos_light <= 0) return 0;
  return scale * hapke::unscaled(std::min(cos_light, 1.0F), std::clamp(cos_eye, 1e-3F, 1.0F),
                                 std::clamp(cos_phase, -1.0F, 1.0F));
}

float response_of(const Regolith& regolith, float cos_light, float cos_eye, float cos_phase) {
  return regolith.is_lambert ? std::max(cos_light, 0.0F) / hapke::pi
                             : hapke_response(cos_light, cos_eye, cos_phase);
}

}  // namespace earthrise::terrain
