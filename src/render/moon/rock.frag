#version 450
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/shadows/clearance.glsl"
#include "render/shadows/shadows.glsl"
#include "render/terrain/tile.glsl"
#include "render/moon/hapke.glsl"
#include "render/moon/lamplight.glsl"
#include "render/moon/soil.glsl"
#define VARYING in
#include "render/moon/rock_varyings.glsl"

layout(location = 0) out vec4 colour;

// The grain at one scale, laid on from three sides: what tilts the normal, and the tone.
vec4 grain_at(vec3 weights, float repeats, float pixel) {
  vec3 at = own.xyz * repeats + 97.0 * own.w;
  float mipmap = log2(pixel * repeats * 512.0);
  vec4 x = soil_texel(at.yz, mipmap) * weights.x;
  vec4 y = soil_texel(at.zx, mipmap) * weights.y;
  vec4 z = soil_texel(at.xy, mipmap) * weights.z;
  return vec4(y.y + z.x, x.x + z.y, x.y + y.x, x.w + y.w + z.w - x.z - y.z - z.z) * (1.0 - smoothstep(0.5, 3.0, mipmap));
}

// What shows faces the eye, whatever smooth normals and grain say near an outline.
vec3 turned_to(vec3 to_eye, vec3 way) { return normalize(way + to_eye * max(0.2 - dot(way, to_eye), 0.0)); }

void main() {
  vec3 to_eye = normalize(-offset);
  vec3 outward = turned_to(to_eye, normalize(normal));
  vec3 facing = outward;
  vec3 paint = albedo;
  if (with_material_maps && detail_scales > 0 && !view.is_matte) {
    float pixel = length(offset) * view.pixel_angle;
    vec3 weights = normalize(outward * outward * outward * outward);
    vec4 grain = 0.13 * grain_at(weights, 0.16 / own.w, pixel) + 0.12 * grain_at(weights, 0.7 / own.w, pixel);
    facing = turned_to(to_eye, normalize(outward - grain.xyz + outward * dot(grain.xyz, outward)));
    paint *= max(1.0 + 0.5 * grain.w, 0.2);
  }
  float sunlit = share_over_skyline(clearances.x) * smoothstep(0.0, 0.05, clearances.y) *
                 smoothstep(-0.15, 0.05, dot(outward, view.key.direction)) * unshaded_share(tile.shadow_windows, offset, vec3(0.0));
  float response = with_material_maps ? regolith_response(facing, view.key.direction, to_eye)
                                      : rough_response(facing, view.key.direction, to_eye);
  vec3 light = ambient + view.key.illuminance * (sunlit * response) +
               lamplight(Material(facing, to_eye), offset, outward).matte;
  colour = vec4(recorded(paint * light), 1.0);
}
