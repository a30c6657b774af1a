#pragma once

#include "render/in_view.h"
#include "render/pass.h"
#include "render/towns/chart.h"

// What the draws of a tile's ground and of its rocks share.
namespace earthrise::render {

/// The twin of the block in tile.glsl, which explains it.
struct TileConstants {
  glm::vec3 origin;
  int16_t density;
  int16_t has_sea;
  glm::vec3 face_x;
  float density_morph;
  glm::vec3 to_texture;
  float morph;
  glm::vec3 to_detail;
  float least_mipmap;
  glm::vec2 skirt;
  ChartPlace eye_on_chart;
  uint32_t shadow_windows;
  float clearance_shift;
  glm::vec4 to_clearance;
};

/// `rough` is as in InView.
[[nodiscard]] TileConstants constants_for(const Stage& stage, const PassContext& context,
                                          const TileInView& tile, bool rough);

/// Those that its shadows and the lamps need.
[[nodiscard]] Features features_for(const Stage& stage, const PassContext& context, const TileInView& tile,
                                    const TileConstants& constants);

/// Binds its textures and maps, and keeps them alive.
void bind_tile(gpu::Commands& commands, const TileInView& tile, vk::Sampler clamping, bool with_bounce);

}  // namespace earthrise::render
