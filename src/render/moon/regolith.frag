#version 450
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/shadows/clearance.glsl"
#include "render/shadows/shadows.glsl"
#include "render/terrain/tile.glsl"
#include "render/terrain/mipmap.glsl"
#include "render/terrain/textures.glsl"
#include "render/moon/face.glsl"
#include "render/moon/hapke.glsl"
#include "render/moon/light_maps.glsl"
#include "render/moon/lamplight.glsl"
#include "render/moon/soil.glsl"
#include "render/moon/ruts.glsl"

layout(location = 0) in vec2 in_tile;
layout(location = 1) centroid in vec4 offset_and_one;
// A pixel's middle may lie far beyond a triangle that is seen edge on, on ground with another light.
layout(location = 2) centroid in vec2 on_triangle;

layout(location = 0) out vec4 colour;

// At a slant a mipmap averages away some octaves of craters, of which the eye sees mostly the sides that face it.
vec3 seen_normal(vec3 normal, vec3 to_eye, float octaves) {
  float variance = view.crater_slopes * clamp(octaves, 0.0, 4.0);
  float facing = dot(normal, to_eye);
  float lean = variance / (max(facing, 0.0) + 0.8 * sqrt(variance) + 1e-3);
  return normalize(normal + (to_eye - normal * facing) * (lean + max(0.02 - facing, 0.0)));
}

// The share of the key light's disc that shows, over a pixel. On a crest the clearance turns back before it reaches
// a shadow's edge, so its gradient alone would scatter sparks through the dark: this looks where it points.
float share_over_ground(float clearance, vec2 uv, float mipmap) {
  vec2 to_edge = -sign(clearance) * vec2(dFdx(clearance), dFdy(clearance));
  to_edge *= 0.7 / (max(abs(to_edge.x), abs(to_edge.y)) + 1e-9);
  vec2 aside = (dFdx(in_tile) * to_edge.x + dFdy(in_tile) * to_edge.y) * tile.to_texture.z;
  float beside = clearance_of(shade_at(uv + aside / max(32.0 * length(aside), 1.0), mipmap));
  return share_across(clearance, max(sign(clearance) * (clearance - beside), 0.0));
}

void main() {
  vec3 offset = offset_and_one.xyz / offset_and_one.w;
  vec3 point = in_air(offset);
  mat3 frame = tangent_frame(offset);
  vec3 to_eye = normalize(-offset) * frame;
  vec3 to_key = view.key.direction * frame;
  vec2 uv = tile.to_texture.xy + on_triangle * tile.to_texture.z;
  float pixel_mipmap = mipmap_for(in_tile * tile.to_texture.z);
  float mipmap = max(pixel_mipmap, tile.least_mipmap);
  vec3 albedo = albedo_at(uv, mipmap);
  vec3 normal = normal_at(uv, mipmap);

  Soil soil = Soil(vec3(0.0), 0.0, 0.0);
  float log_pixel = pixel_mipmap + log2(tile.to_detail.z / (256.0 * tile.to_texture.z));
  if (detail_scales > 0 && !view.is_matte) soil = soil_at(in_tile * tile.to_detail.z, log_pixel);

  Shade shade = shade_at(uv, mipmap);
  float sunlit = share_over_ground(clearance_of(shade), uv, mipmap) * shade.left *
                 unshaded_share(tile.shadow_windows, offset, vec3(0.0)) * key_risen(to_key, point);
  float pixel = exp2(log_pixel) * face_metres;
  if (with_tracks) {
    sunlit *= press_rut(rut_at(offset, frame[2], pixel), frame, pixel, to_key, soil, normal);
  }
  normal = seen_normal(normal, to_eye, log2(pixel / (length(offset) * view.pixel_angle)) + mipmap - pixel_mipmap);
  vec3 grainy = normal - vec3(soil.skyline.xy, 0.0);
  // Grains that face away are hidden by those that do not.
  grainy = normalize(grainy + to_eye * max(0.5 * dot(normal, to_eye) - dot(grainy, to_eye), 0.0));
  vec3 light = view.key.illuminance * (sunlit * regolith_response(normal, to_key, to_eye) * soil_gain(soil, normal, to_key, to_eye));

  Surround around = surround_at(uv, mipmap);
  // Octaves of craters that show here but not in the bounce map. None is finer than a texel of 8 cm can hold.
  float octaves = max(surround_mipmap() - max(mipmap, pixel_mipmap + log2(0.08 / pixel)), 0.0);
  float roughness = sqrt(view.crater_slopes * octaves + 0.12 * soil.variance + 1e-6);
  light += view.key.illuminance * bounced(around, normal_at(uv, surround_mipmap()), mix(normal, grainy, 0.5), roughness, to_key, to_eye);
  light += view.ambient * (around.openness * (1.0 - soil.skyline.z) / pi);
  if (with_fill_light) {
    vec3 to_fill = view.fill.direction * frame;
    light += view.fill.illuminance * (fill_share(around, to_fill, point) * rough_response(grainy, to_fill, to_eye));
  }
  light += lamplight(Material(frame * grainy, normalize(-offset)), offset, frame[2]).matte;
  colour = vec4(recorded(albedo * light * max(1.0 + 0.55 * soil.tone, 0.1)), 1.0);
}
