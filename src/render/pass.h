#pragma once

#include "gpu/commands.h"
#include "render/shadows/shadow_windows.h"

namespace earthrise::render {

class Lamps;

/// `depth` is a shadow map, `developed` is the picture once the film has become it, and a `table` holds
/// numbers for a later pass, as the `veil` of weather/veil.glsl does.
enum class Output { picture, survey, depth, developed, table };
inline constexpr vk::Format table_format = vk::Format::eR32G32B32A32Uint;

/// Bits for the parts of shaders that many draws can do without; features.glsl is the twin. A feature that is
/// on without need must change nothing.
using Features = uint32_t;
namespace feature {
inline constexpr Features fill_light = 1;
inline constexpr Features entity_shadows = 2;
inline constexpr Features terrain_shadows = 4;
/// And unlit materials.
inline constexpr Features material_maps = 8;
inline constexpr Features sky_box = 16;
inline constexpr Features towns = 32;
inline constexpr Features tracks = 1048576;
inline constexpr Features local_lights = 64;
inline constexpr Features directional_lights = 128;
inline constexpr Features beams = 256;
/// Vertices follow one joint; or several.
inline constexpr Features joints = 512;
inline constexpr Features skins = 1024;
/// A colour texture, or a cutout. Without it, depths can be tested before the shader runs.
inline constexpr Features paint_map = 2048;
/// Haze and daylight are worked out for each vertex of a model, and not read from EntityAir's table.
inline constexpr Features own_air = 4096;
/// There is no planet.
inline constexpr Features studio = 8192;
/// An entity has a Look, or is stretched.
inline constexpr Features looks = 16384;
/// Some of the local lights are patches.
inline constexpr Features patches = 32768;
/// A model's vertices hold light.
inline constexpr Features baked_light = 65536;
/// An entity has probes of the ground's light.
inline constexpr Features ground_light = 131072;
/// Cloud, fog or dust is in the air. Every pipeline knows of it.
inline constexpr Features weather = 2097152;
inline constexpr Features waves = 4194304;
inline constexpr Features runways = 8388608;
inline constexpr Features wakes = 16777216;
/// The ground is wet, or has snow on it.
inline constexpr Features weathered_ground = 33554432;
/// Clouds cast patches of shadow, and so do those of a second layer.
inline constexpr Features patchy_cloud = 67108864;
inline constexpr Features more_patchy_cloud = 134217728;
inline constexpr Features water = 268435456;
/// A pixel may be under 3 m across on the water, so that its chop and the lace of its foam show.
inline constexpr Features near_water = 536870912;
inline constexpr Features any_weather = weather | patchy_cloud | more_patchy_cloud;
inline constexpr Features lamps = local_lights | directional_lights | beams | patches;
}  // namespace feature

/// Textures from binding 1 are the same for all passes; a pass binds its own from here.
inline constexpr uint32_t first_own_binding = 7;

/// After those come the weather's, which are again the same for all.
inline constexpr uint32_t first_weather_binding = 15;
inline constexpr uint32_t weather_bindings = 3;
/// The same for storage buffers, counted from the first.
inline constexpr uint32_t first_own_storage = 4;

/// What each pass is given to draw one view.
struct PassContext {
  gpu::Commands& commands;
  const Outlook& outlook;
  std::span<const ShadowWindow> shadow_windows;
  Output output;
  /// Those that all draws of this view need.
  Features features;
  /// Its ViewUniforms.
  gpu::Slice uniforms;
  std::vector<gpu::Texture> textures;
  std::vector<gpu::Slice> storage;
  /// Null unless the picture is being drawn.
  const Lamps* lamps = nullptr;
  std::vector<gpu::Texture> weather_textures{};
};

}  // namespace earthrise::render
