#version 450
#include "render/terrain/lit_fragment.glsl"
#include "render/shading/reflection.glsl"

layout(constant_id = 1) const int detail_scales = 1;

// Both as detail_textures.h describes them.
layout(binding = 3) uniform sampler2D canopy_texture;
layout(binding = 4) uniform sampler2D grit_texture;

layout(location = 5) centroid in vec3 to_eye;
layout(location = 6) in vec2 detail_uv;

vec3 centred(vec4 texel) { return (texel.xyz * 255.0 - 128.0) / 127.0; }

// Each scale is turned against the last by a whole-numbered matrix, which keeps it seamless from tile to tile.
vec3 grit_at(vec2 turn, float mipmap) {
  mat2 turned = mat2(turn.x, turn.y, -turn.y, turn.x);
  vec3 grit = centred(textureLod(grit_texture, turned * detail_uv, mipmap + log2(length(turn))));
  return vec3(grit.xy * turned / length(turn), grit.z);
}

void main() {
  Ground ground = read_ground();
  float mipmap = mipmap_for(detail_uv);
  float forest = max(1.0 - 2.0 * ground.kind, 0.0) * ground.strength;
  float rock = max(2.0 * ground.kind - 1.0, 0.0);

  // Tilt, then tone.
  vec3 grit = grit_at(vec2(2.0, 1.0), mipmap);
  if (detail_scales > 1) grit += 0.9 * grit_at(vec2(17.0, -12.0), mipmap);
  if (detail_scales > 2) grit += 0.8 * grit_at(vec2(97.0, 163.0), mipmap);
  vec3 detail = grit * mix(vec3(0.24, 0.24, 0.4), vec3(0.6, 0.6, 0.55), rock) * ground.strength +
                centred(textureLod(canopy_texture, detail_uv, mipmap)) * vec3(0.62, 0.62, 0.85) * forest;
  ground.albedo *= max(1.0 + detail.z, 0.1);
  vec3 normal = normalize(normal_of(ground.tilt) + vec3(detail.xy, 0.0));

  // Ripples too small to see still widen the Sun's glitter.
  vec3 ripples = normalize(vec3(0.16 * grit.xy, 1.0));
  vec3 way_to_eye = normalize(to_eye / to_sun_and_one.w);
  vec3 glitter = highlight(ripples, way_to_eye, way_to_sun(), 0.17, vec3(0.02)) * pi * sunlight +
                 sky_light * (sheen() * -0.6 * dot(grit.xy, way_to_eye.xy));
  colour = finished(matte_radiance(ground, normal) + glitter * ground.water);
}
