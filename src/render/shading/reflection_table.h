#pragma once

#include "render/texture.h"

namespace earthrise::render {

/// The share of light that the lobe of reflection.glsl returns, by the cosine of the eye's angle (columns)
/// and by roughness (rows), from texel centre to texel centre. Red is to be multiplied by the reflectance
/// head on, and green by that at a grazing angle (Karis 2013, "Real Shading in Unreal Engine 4").
[[nodiscard]] gpu::Image upload_reflection_table(const gpu::Device& device, gpu::Commands& commands);

}  // namespace earthrise::render
