// Reads a tile's textures, which tile.h describes, and those of detail_textures.h. Needs tile.glsl and
// varyings.glsl.
#include "render/terrain/mipmap.glsl"
#include "render/terrain/textures.glsl"

layout(binding = 7) uniform sampler2D canopy_texture;
layout(binding = 8) uniform sampler2D grit_texture;

vec3 centred(vec4 texel) { return (texel.xyz * 255.0 - 128.0) / 127.0; }

// Each scale is turned against the last by a whole-numbered matrix, which keeps it seamless from tile to
// tile.
vec3 grit_at(vec2 turn, float mipmap) {
  mat2 turned = mat2(turn.x, turn.y, -turn.y, turn.x);
  vec3 grit = centred(textureLod(grit_texture, turned * detail_uv, mipmap + log2(length(turn))));
  return vec3(grit.xy * turned / length(turn), grit.z);
}

struct Ground {
  vec3 albedo;
  float water;
  // In the tangent frame.
  vec3 normal;
  vec2 ripples;
  // The mipmap that the tile's textures were read at.
  float mipmap;
  // The level part of the normal, without fine detail.
  vec2 tilt;
  // From 0 to 1, as are the rest.
  float shallowness;
  float forest;
  float paved;
  float puddles;
  // No town is built there.
  float unsettled;
};

Ground read_ground() {
  float tile_mipmap = max(mipmap_for(uv), tile.least_mipmap);
  vec4 paint = textureLod(colour_texture, uv, tile_mipmap);
  vec4 surface = textureLod(surface_texture, uv, tile_mipmap);
  vec3 normal = normal_of(surface);
  Ground ground = Ground(paint.rgb * paint.rgb, paint.a, normal, vec2(0.0), tile_mipmap, normal.xy,
                         max(2.0 * surface.z - 1.0, 0.0), max(1.0 - 2.0 * surface.z, 0.0), 0.0, 0.0, 0.0);
  if (detail_scales == 0) return ground;

  float mipmap = mipmap_for(detail_uv);
  float forest = max(1.0 - 2.0 * surface.z, 0.0) * surface.w;
  float rock = max(2.0 * surface.z - 1.0, 0.0);
  // Tilt, then tone.
  vec3 grit = grit_at(vec2(2.0, 1.0), mipmap);
  if (detail_scales > 1) grit += 0.9 * grit_at(vec2(17.0, -12.0), mipmap);
  if (detail_scales > 2) grit += 0.8 * grit_at(vec2(97.0, 163.0), mipmap);
  vec3 detail = grit * mix(vec3(0.24, 0.24, 0.4), vec3(0.6, 0.6, 0.55), rock) * surface.w +
                centred(textureLod(canopy_texture, detail_uv, mipmap)) * vec3(0.62, 0.62, 0.85) * forest;
  ground.albedo *= max(1.0 + detail.z, 0.1);
  ground.normal = normalize(ground.normal + vec3(detail.xy, 0.0));
  ground.ripples = grit.xy;
  return ground;
}

// Wet ground is darker, and pavement mirrors. Snow lies where it is level, and runways are swept. Returns the share
// that mirrors.
float weather_ground(inout Ground ground) {
  if (!with_weathered_ground) return 0.0;
  float dry_land = 1.0 - ground.water;
  float lying = view.weather.snow_cover * (1.0 - 0.62 * ground.paved) * 2.2 - 0.5 - 3.0 * (1.0 - ground.normal.z);
  float snow = smoothstep(0.0, 1.0, lying + 0.5 * (ground.puddles - 0.5) * ground.paved) * step(1e-6, view.weather.snow_cover);
  ground.albedo *= 1.0 - view.weather.wetness * dry_land * (0.25 + 0.25 * ground.paved);
  ground.albedo = mix(ground.albedo, vec3(0.76, 0.78, 0.82), snow * dry_land * (1.0 - 0.8 * ground.forest));
  ground.normal = normalize(mix(ground.normal, vec3(ground.tilt, 1.0), 0.6 * snow * (1.0 - ground.forest)));
  return view.weather.wetness * ground.paved * (0.55 + 0.45 * ground.puddles) * (1.0 - snow);
}
