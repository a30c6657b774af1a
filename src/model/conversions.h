#pragma once

#include "model/maps.h"
#include "model/model.h"

// Other descriptions of a surface, restated as metallic-roughness.
namespace earthrise::model {

/// What a non-metal mirrors head on, where `Material::specular` is 1.
inline constexpr float plain_reflectance = 0.04F;

/// Takes the material's colour and texture as the diffuse part of KHR_materials_pbrSpecularGlossiness.
/// `gloss` is the linear specular colour, then the glossiness; `gloss_map` multiplies it.
void apply_specular_glossiness(Material& material, const glm::vec4& gloss, const Map& gloss_map,
                               MapMaker& maps);

/// Makes blended glass of a material whose non-metal part lets `transmission` of its light through, times the
/// red of `transmission_map`.
void apply_transmission(Material& material, float transmission, const Map& transmission_map, MapMaker& maps);

/// Brings each factor into the range that shading can use, whatever the file said.
[[nodiscard]] Material within_range(Material material);

}  // namespace earthrise::model
