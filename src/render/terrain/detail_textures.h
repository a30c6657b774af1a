#pragma once

#include "media/image.h"

// Repeating textures of 256 texels for the ground near the eye, with all their mipmaps. Red and green tilt
// the normal, and blue changes the tone. 128 changes nothing and is their mean, so they fade out with
// distance by themselves.
namespace earthrise::render {

/// Tree crowns, for a texture some 300 m wide.
[[nodiscard]] std::vector<media::Image> canopy_mipmaps();
/// Broken ground, at any scale.
[[nodiscard]] std::vector<media::Image> grit_mipmaps();
/// The Moon's, which is of another kind: see terrain/moonscape/soil.h.
[[nodiscard]] std::vector<media::Image> soil_mipmaps();

}  // namespace earthrise::render
