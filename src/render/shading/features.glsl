// The constants that ScenePipeline sets; pass.h and quality.h explain them.

layout(constant_id = 0) const int features = 0;
// 0 where there is no air.
layout(constant_id = 1) const int haze_steps = 4;
layout(constant_id = 2) const bool air_per_pixel = false;
layout(constant_id = 3) const bool linear_output = false;
layout(constant_id = 4) const int detail_scales = 1;
layout(constant_id = 5) const int shadow_taps = 4;
// No feature is on without need.
layout(constant_id = 6) const bool is_lean = false;

const bool has_air = haze_steps > 0;
const bool with_fill_light = (features & 1) != 0;
const bool with_entity_shadows = (features & 2) != 0 && shadow_taps > 0;
const bool with_terrain_shadows = (features & 4) != 0;
const bool with_material_maps = (features & 8) != 0;
const bool with_sky_box = (features & 16) != 0;
const bool with_towns = (features & 32) != 0;
const bool with_tracks = (features & 1048576) != 0;
const bool with_local_lights = (features & 64) != 0;
const bool with_directional_lights = (features & 128) != 0;
const bool with_beams = (features & 256) != 0 && shadow_taps > 0;
const bool with_joints = (features & 512) != 0;
const bool with_skins = (features & 1024) != 0;
const bool with_paint_map = (features & 2048) != 0;
const bool with_own_air = (features & 4096) != 0;
const bool with_studio = (features & 8192) != 0;
const bool with_looks = (features & 16384) != 0;
const bool with_patches = (features & 32768) != 0;
const bool with_baked_light = (features & 65536) != 0;
const bool with_ground_light = (features & 131072) != 0;
const bool with_weather = (features & 2097152) != 0;
const bool with_waves = (features & 4194304) != 0;
const bool with_runways = (features & 8388608) != 0;
const bool with_wakes = (features & 16777216) != 0;
const bool with_weathered_ground = (features & 33554432) != 0;
const bool with_patchy_cloud = (features & 67108864) != 0;
const bool with_more_patchy_cloud = (features & 134217728) != 0;
const bool with_water = (features & 268435456) != 0;
const bool with_near_water = (features & 536870912) != 0;
