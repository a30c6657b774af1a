// Reads and shades a tile's textures, which tile.h describes.
#include "render/shading/view.glsl"
#include "render/terrain/tile.glsl"

layout(binding = 1) uniform sampler2D colour_texture;
layout(binding = 2) uniform sampler2D surface_texture;

#define VARYING in
#include "render/terrain/lit_varyings.glsl"

layout(location = 0) out vec4 colour;

// The mipmap of a 256-texel texture. It lies between those of the pixel's long and short sides, which keeps ground
// seen at a slant sharp without anisotropic filtering, which software drivers cannot afford.
float mipmap_for(vec2 at) {
  vec2 across = dFdx(at) * 256.0;
  vec2 down = dFdy(at) * 256.0;
  float area = abs(across.x * down.y - across.y * down.x);
  return 0.5 * log2(area + 0.08 * (dot(across, across) + dot(down, down)));
}

struct Ground {
  vec3 albedo;
  float water;
  vec2 tilt;
  float kind;
  float strength;
};

Ground read_ground() {
  float mipmap = max(mipmap_for(uv), tile.least_mipmap);
  vec4 paint = textureLod(colour_texture, uv, mipmap);
  vec4 surface = textureLod(surface_texture, uv, mipmap);
  return Ground(paint.rgb * paint.rgb, paint.a, (surface.xy * 1023.0 - 512.0) / 511.0, surface.z, surface.w);
}

vec3 normal_of(vec2 tilt) { return vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0))); }

vec3 way_to_sun() { return to_sun_and_one.xyz / to_sun_and_one.w; }

float sheen() { return glow_and_sheen.w / to_sun_and_one.w; }

vec4 finished(vec3 radiance) { return vec4(to_display(radiance / to_sun_and_one.w), 1.0); }

// Lambert, the sky in water, and haze.
vec3 matte_radiance(Ground ground, vec3 normal) {
  vec3 to_sun = way_to_sun();
  // A slope sees less of the sky, and more of the sunlit ground around it.
  float sunlit = max(dot(normal, to_sun), 0.0) + (1.0 - normal.z) * 0.15 * max(to_sun.z, 0.0);
  vec3 light = sunlight * sunlit + sky_light * (0.3 + 0.7 * normal.z);
  return ground.albedo * light + sky_light * (ground.water * sheen()) + glow_and_sheen.rgb;
}
