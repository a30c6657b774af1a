#include "model/conversions.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/luminance.h"

namespace earthrise::model {
namespace {

std::string recipe_part(const glm::vec4& v) { return fmt::format(" {} {} {} {}", v.x, v.y, v.z, v.w); }

struct Alloy {
  glm::vec4 colour;
  float metallic;
};

/// Solves `diffuse = 0.96 (1 - metallic) colour` and `specular = mix(0.04, colour, metallic)`. Both hold in
/// brightness; the hue comes from the part that shows more.
Alloy alloy_of(const glm::vec4& diffuse, const glm::vec3& specular) {
  constexpr float a = plain_reflectance;
  const glm::vec3 scattered =
      glm::vec3(diffuse) * (1 - std::max({specular.r, specular.g, specular.b})) / (1 - a);
  const float mirrored = luminance(specular);
  const float b = luminance(scattered) + mirrored - 2 * a;
  const float metallic =
      mirrored > a ? std::min((std::sqrt(b * b + 4 * a * (mirrored - a)) - b) / (2 * a), 1.0F) : 0;
  const glm::vec3 colour =
      glm::mix(scattered / std::max(1 - metallic, 1e-4F),
               (specular - a * (1 - metallic)) / std::max(metallic, 1e-4F), metallic * metallic);
  return {{colour, diffuse.a}, metallic};
}

/// Blending cannot tint what lies behind, so the grey part of the colour becomes clear, and the rest stays as
/// paint.
glm::vec4 glass_of(const glm::vec4& colour, float transmission) {
  constexpr float past_both_faces = 1 - 2 * plain_reflectance;
  const float cover =
      1 - past_both_faces * transmission * std::min((colour.r + colour.g + colour.b) / 3, 1.0F);
  const glm::vec3 paint = glm::vec3(colour) - transmission * std::min({colour.r, colour.g, colour.b});
  return {paint / cover, colour.a * cover};
}

}  // namespace

void apply_specular_glossiness(Material& material, const glm::vec4& gloss, const Map& gloss_map,
                               MapMaker& maps) {
  material.specular = glm::min(glm::vec3(gloss) / plain_reflectance, 1.0F);
  // With one gloss all over and no metal, the diffuse map serves as it is.
  if (!gloss_map && (!material.texture || luminance(gloss) <= plain_reflectance)) {
    const Alloy alloy = alloy_of(material.colour, gloss);
    material.colour = alloy.colour;
    material.metallic = alloy.metallic;
    material.roughness = 1 - gloss.a;
    return;
  }
  const auto alloy_at = [&](const MapMaker::Texels& in) {
    return alloy_of(material.colour * light_of(in[0]), gloss * light_of(in[1]));
  };
  const std::string factors = recipe_part(material.colour) + recipe_part(gloss);
  const MapMaker::Sources sources{material.texture, gloss_map};
  material.texture = maps.combined("alloy colour" + factors, sources,
                                   [&](const auto& in) { return texel_of_light(alloy_at(in).colour); });
  material.surface_texture = maps.combined("alloy surface" + factors, sources, [&](const auto& in) {
    return texel_of_data({1, 1 - gloss.a * data_of(in[1]).a, alloy_at(in).metallic, 1});
  });
  material.colour = glm::vec4(1);
  material.metallic = material.roughness = 1;
}

void apply_transmission(Material& material, float transmission, const Map& transmission_map, MapMaker& maps) {
  transmission = std::min(transmission, 1.0F);
  const Map metal_map = material.metallic > 0 ? material.surface_texture : nullptr;
  if (transmission <= 0 || (material.metallic >= 1 && !metal_map)) return;
  const auto glass_at = [&](const MapMaker::Texels& in) {
    glm::vec4 colour = material.colour * light_of(in[0]);
    if (material.opacity == Opacity::opaque) colour.a = 1;
    if (material.opacity == Opacity::cutout) colour.a = colour.a >= material.cutoff ? 1 : 0;
    return glass_of(colour, transmission * data_of(in[1]).r * (1 - material.metallic * data_of(in[2]).b));
  };
  material.texture = maps.combined(
      "glass" + recipe_part(material.colour) +
          recipe_part({transmission, material.metallic, material.cutoff, static_cast<int>(material.opacity)}),
      {material.texture, transmission_map, metal_map},
      [&](const auto& in) { return texel_of_light(glass_at(in)); });
  material.colour = material.texture ? glm::vec4(1) : glass_at({Texel(255), Texel(255), Texel(255)});
  material.opacity = Opacity::blended;
  material.is_glass = true;
}

Material within_range(Material material) {
  const auto limit = [](float& value, float most) { value = value > 0 ? std::min(value, most) : 0; };
  constexpr float the_sun = 2e9F;
  for (int c = 0; c < 4; ++c) limit(material.colour[c], 1);
  for (int c = 0; c < 3; ++c) {
    limit(material.specular[c], 1 / plain_reflectance);
    limit(material.emissive[c], the_sun);
  }
  limit(material.metallic, 1);
  limit(material.roughness, 1);
  if (!std::isfinite(material.bumpiness)) material.bumpiness = 1;
  return material;
}

}  // namespace earthrise::model
