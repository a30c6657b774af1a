#version 450
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/terrain/tile.glsl"
#include "render/terrain/textures.glsl"
#include "render/moon/hapke.glsl"
#include "render/moon/light_maps.glsl"
#include "render/moon/rock_vertex.glsl"
#define VARYING out
#include "render/moon/rock_varyings.glsl"

layout(location = 2) in vec3 rock_normal;
layout(location = 3) in vec2 in_tile;

// The radiance that the ground at its foot gives a rock, for a key light and albedos of 1. Ground that lies
// away from the light shows its bright side, but part of that is in the rock's own shadow.
float from_ground(vec3 slope, vec3 facing, vec3 to_key, vec3 to_eye) {
  vec3 from = normalize(facing - slope * (dot(facing, slope) + 0.6));
  float seen = 0.5 - 0.5 * dot(facing, slope);
  float unshaded = 1.0 - 0.6 * max(-dot(from.xy, to_key.xy), 0.0);
  float returned = mix(rough_response(facing, normalize(from + facing), to_eye), 0.13, 0.5);
  return rough_response(slope, to_key, -from) * seen * unshaded * 1.6 * pi * returned;
}

void main() {
  own = own_and_diameter;
  offset = base_and_tone.xyz + own.xyz;
  // A rock of a pixel or two would twinkle if that showed any one side, so it shows their mean.
  vec3 mean_normal = 0.6 * (up_at(in_air(offset)) + view.key.direction) - normalize(offset);
  normal = normalize(mix(mean_normal, rock_normal, smoothstep(1.0, 4.0, own.w / (length(offset) * view.pixel_angle))));
  gl_Position = view.clip_from_offset * vec4(offset, 1.0);

  mat3 frame = tangent_frame(base_and_tone.xyz);
  vec3 to_key = view.key.direction * frame;
  vec3 to_eye = normalize(-offset) * frame;
  vec3 facing = normal * frame;
  vec2 uv = tile.to_texture.xy + in_tile * tile.to_texture.z;
  vec3 ground = albedo_at(uv, 3.0);
  albedo = ground * base_and_tone.w;

  Shade shade = shade_at(uv, 0.0);
  float height = max(dot(own.xyz, normalize(frame[2] - view.key.direction * (to_key.z * 0.999))), 0.0);
  clearances = shade.over_terrain < 0.0 ? vec2(shade.over_terrain * (1.0 - min(height / (shade.depth + 1e-3), 20.0)), 1.0)
                                        : vec2(shade.over_terrain, (height - shade.depth) / own.w + 0.06);
  if (key_risen(to_key, in_air(offset)) == 0.0) clearances.x = -16.0;

  Surround around = surround_at(uv, 0.0);
  vec3 slope = normal_at(uv, 3.0);
  float sunlit = smoothstep(-1.5, 1.5, shade_at(uv, 3.0).over_terrain);
  ambient = view.key.illuminance * (bounced(around, slope, facing, 1e-3, to_key, to_eye) + ground * sunlit * from_ground(slope, facing, to_key, to_eye)) +
            view.ambient * (around.openness * (0.55 + 0.45 * facing.z) / pi);
  if (with_fill_light) {
    vec3 to_fill = view.fill.direction * frame;
    ambient += view.fill.illuminance * (fill_share(around, to_fill, in_air(offset)) * rough_response(facing, to_fill, to_eye));
  }
}
