#version 450
#include "render/shading/view.glsl"
#include "render/shading/reflection.glsl"
#include "render/shadows/clearance.glsl"
#include "render/shadows/shadows.glsl"
#include "render/terrain/setting.glsl"
#include "render/terrain/tile.glsl"
#define VARYING in
#include "render/terrain/varyings.glsl"
#include "render/terrain/ground.glsl"
#include "render/towns/towns.glsl"
#include "render/terrain/lamplight.glsl"
#include "render/terrain/marks.glsl"
#include "render/terrain/runway.glsl"
#include "render/water/sea.glsl"
#include "render/water/mirror.glsl"

// As terrain/shadows/clearance_map.h describes it.
layout(binding = 11) uniform sampler2D clearance_map;

layout(location = 0) out vec4 colour;

float share_over_terrain(float tile_mipmap) {
  if (!with_terrain_shadows) return 1.0;
  float mipmap = max(tile_mipmap + tile.to_clearance.w, tile.least_mipmap);
  float texel = textureLod(clearance_map, tile.to_clearance.xy + uv * tile.to_clearance.z, mipmap).x;
  return share_over_skyline(32.0 * texel - 16.0 + tile.clearance_shift);
}

// From the eye to the ground that this pixel stands for, in air space. Nearby, rounding would outweigh the
// sag.
vec3 way_to_ground(vec3 offset, float height) {
  vec3 way = offset * view.air_from_offset;
  vec3 point = view.eye_in_air + way;
  return way +
         point * (((view.planet_radius + height) / length(point) - 1.0) * smoothstep(5.0, 20.0, length(way)));
}

void main() {
  float one = air_per_pixel ? offset_and_one.w : 1.0;
  vec3 offset = offset_and_one.xyz / one;
  mat3 frame = tangent_frame(offset);
  vec3 way = way_to_ground(offset, true_height / one);
  Setting setting = Setting(vertex_key, vertex_sky, vertex_glow_and_sheen.rgb, vertex_glow_and_sheen.w,
                            vertex_transmittance, vertex_to_key, vertex_to_eye);
  if (air_per_pixel) setting = setting_at(way, frame);
  Ground ground = read_ground();
  vec3 across = dFdx(in_facet);
  vec3 down = dFdy(in_facet);
  pave(ground, in_facet, across, down);
  float wet = weather_ground(ground);
  Water water = water_at(ground, offset, sqrt(length(cross(across, down)) + 0.03 * (dot(across, across) + dot(down, down))));
  if (with_waves || with_wakes)
    ground.albedo = mix(ground.albedo + vec3(0.25, 0.85, 0.8) * (water.milk * ground.water), vec3(0.7), water.foam * ground.water);
  setting.key *= cloud_shadow(offset);

  // A slope sees less of the sky, and more of the lit ground around it.
  vec3 light = setting.sky * (0.3 + 0.7 * ground.normal.z) +
               setting.key * ((1.0 - ground.normal.z) * 0.15 * max(setting.to_key.z, 0.0));
  setting.key *= share_over_terrain(ground.mipmap) * unshaded_share(tile.shadow_windows, offset, vec3(0.0));
  light += setting.key * max(dot(ground.normal, setting.to_key), 0.0);
  vec3 radiance = ground.albedo * light + setting.glow;
  if (has_air && with_towns)
    radiance += town_radiance(ground, offset, way, true_height / one) * setting.transmittance;
  float mirroring = ground.water * (1.0 - water.foam) + wet;
  radiance += lamplit_radiance(ground, mirroring, offset, frame) * setting.transmittance;
  if (has_air && (with_water || (with_runways && with_weathered_ground)) && mirroring > 0.0)
    radiance += mirroring * mirrored_radiance(setting, facets_of(ground, water, frame), frame, way);
  colour = vec4(recorded(veiled(radiance, gl_FragCoord.xy, length(offset))), 1.0);
}
