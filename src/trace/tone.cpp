#include "trace/tone.h"

#include <algorithm>
#include <glm/gtc/color_space.hpp>

#include "trace/sampler.h"

namespace earthrise::trace {
namespace {
namespace curves {

float peak_of(const glm::vec3& x) { return std::max({x.r, x.g, x.b}); }

template <class Value>
Value film_response(const Value& x) {
  return 1.04F * x / (x + 0.16F);
}

float kept_share(float peak) { return 0.6F * peak / (peak + 0.6F); }

glm::vec3 srgb_of(const glm::vec3& paint) { return glm::convertLinearToSRGB(paint, 2.4F); }

glm::vec3 to_display(const glm::vec3& x) {
  const float peak = peak_of(x);
  const float beyond = std::max(peak - 3, 0.0F);
  const float bleached = beyond * beyond / (beyond * (beyond + 9) + 27);
  return glm::mix(film_response(x),
                  film_response(peak) * glm::mix(glm::sqrt(x / peak), glm::vec3(1), bleached),
                  kept_share(peak));
}

glm::vec3 to_plain_display(const glm::vec3& x) {
  const float peak = peak_of(x);
  const float shown = std::min(peak, 1.02F - 0.0484F / (std::max(peak, 0.8F) - 0.58F));
  const float beyond = std::max(peak - 3, 0.0F);
  return srgb_of(shown * glm::mix(x / peak, glm::vec3(1), beyond / (beyond + 6)));
}

glm::vec3 from_display(const glm::vec3& value) {
  const glm::vec3 y = glm::clamp(value, 1e-6F, 1.0F);
  const glm::vec3 plain = 0.16F * y / (1.04F - y);
  const float peak = peak_of(plain);
  const float kept = kept_share(peak);
  glm::vec3 root = glm::sqrt(plain / peak);
  for (int i = 0; i < 2; ++i) {
    const glm::vec3 x = root * root * peak;
    const glm::vec3 slope =
        glm::mix(0.3328F * root * peak / ((x + 0.16F) * (x + 0.16F)), glm::vec3(film_response(peak)), kept);
    root -= (glm::mix(film_response(x), film_response(peak) * root, kept) - y) / slope;
  }
  return root * root * peak;
}

glm::vec3 from_plain_display(const glm::vec3& paint) {
  const float peak = std::clamp(peak_of(paint), 0.8F, 1.0F);
  return paint * ((0.58F + 0.0484F / (1.02F - peak)) / peak);
}

}  // namespace curves
}  // namespace

media::Image develop(const media::Radiance& radiance, const Tone& tone) {
  const size_t pixels = radiance.rgb.size() / 3;
  media::Image picture{radiance.width, radiance.height, std::vector<uint8_t>(4 * pixels, 255)};
  for (size_t i = 0; i < pixels; ++i) {
    const glm::dvec3 light(radiance.rgb[3 * i], radiance.rgb[3 * i + 1], radiance.rgb[3 * i + 2]);
    const glm::vec3 exposed(glm::clamp(light * tone.exposure, 1e-9, 6e4));
    const glm::vec3 shown = tone.is_plain ? curves::to_plain_display(exposed) : curves::to_display(exposed);
    const float dither = 0.01F + 0.98F * unit_of(stirred(static_cast<uint32_t>(i), 0));
    for (int n = 0; n < 3; ++n)
      picture.rgba[4 * i + n] = static_cast<uint8_t>(255 * std::min(shown[n], 1.0F) + dither);
  }
  return picture;
}

glm::vec3 radiance_shown_as(const glm::vec3& paint, const Tone& tone) {
  return (tone.is_plain ? curves::from_plain_display(paint) : curves::from_display(curves::srgb_of(paint))) /
         static_cast<float>(tone.exposure);
}

}  // namespace earthrise::trace
