#include "terrain/moonscape/soil.h"

namespace earthrise::terrain {
namespace {

glm::vec4 soil_texel(const Grid<glm::u8vec4>& texels, glm::dvec2 at) {
  const glm::dvec2 place = (glm::fract(at) + 1.0) * glm::dvec2(texels.size) - 0.5;
  const glm::ivec2 low(place);
  const glm::vec2 part(place - glm::dvec2(low));
  const auto along = [&](int row) {
    const auto texel = [&](int column) {
      return glm::vec4(texels.at(column % texels.size.x, row % texels.size.y));
    };
    return glm::mix(texel(low.x), texel(low.x + 1), part.x);
  };
  return (glm::mix(along(low.y), along(low.y + 1), part.y) - 128.0F) / 32.0F;
}

void add_soil(Soil& soil, const SoilTexture& texture, glm::dvec2 on_face, int n, float mipmap, float weight) {
  glm::dvec2 turn(2, 1 - 2 * (n & 1));
  if ((n & 2) != 0) turn = {-turn.y, turn.x};
  const glm::dmat2 turned(turn.x, turn.y, -turn.y, turn.x);
  const glm::dvec2 at =
      turned * on_face * std::ldexp(1.0, 2 * n) + glm::dvec2(0x9e3779b9, 0x6a09e667) * (n * 0x1p-32);
  const auto finer = static_cast<size_t>(mipmap);
  const glm::vec4 texel = weight * glm::mix(soil_texel(texture[finer], at),
                                            soil_texel(texture[finer + 1], at), glm::fract(mipmap));
  soil.skyline += glm::vec3(glm::dvec2(texel) * turned / std::sqrt(5.0), texel.z);
  soil.tone += texel.w;
  soil.variance += weight * weight * 0.72F;
}

}  // namespace

float Soil::light_gain(float cos_light, const glm::vec3& to_light, const glm::vec3& to_eye) const {
  const float shown = std::min(0.12F + 1.3F * glm::distance(to_light, to_eye), 1.0F);
  const float level = glm::length(glm::vec2(to_light));
  const float spread = shown * std::sqrt(variance) * level + 1e-5F;
  const float ratio = std::max(cos_light, 0.0F) / spread;
  return std::max(ratio - shown * glm::dot(skyline, {to_light.x, to_light.y, level}) / spread, 0.0F) /
         (ratio + 0.399F * std::exp(-ratio * (1.253F + 0.32F * ratio)));
}

Soil soil_at(const SoilTexture& texture, const TileKey& key, glm::dvec2 point, float log_pixel) {
  const float scale = std::clamp(-0.5F * (log_pixel + 9.6F), 1.0F, 12.6F);
  const float part = glm::fract(scale);
  const glm::vec3 layers = scale - part + glm::vec3(1, 0, -1);
  const glm::vec3 mipmaps = glm::vec3(2, 0, -2) - 2 * part;
  const glm::vec3 weights = glm::sqrt(glm::vec3(part, 1, 1 - part)) *
                            glm::mix(0.055F * glm::smoothstep(-3.5F, 0.0F, mipmaps), 0.1F + 0.012F * mipmaps,
                                     glm::smoothstep(8.0F, 10.0F, layers));
  Soil soil;
  for (int i = 0; i < 3; ++i)
    add_soil(soil, texture, (glm::dvec2(key.x, key.y) + point) * std::ldexp(1.0, -key.level),
             static_cast<int>(layers[i]), std::max(mipmaps[i], 0.0F), weights[i]);
  return soil;
}

}  // namespace earthrise::terrain
