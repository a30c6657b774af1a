#version 450

#include "render/shading/view.glsl"
#define VARYING in
#include "render/forest/tree.glsl"

layout(constant_id = 16) const int film_samples = 1;
layout(binding = 7) uniform sampler2D atlas;

layout(location = 0) out vec4 colour;

void main() {
  vec4 texel = textureLod(atlas, in_atlas.xy, in_atlas.z);
  // Gaps between leaves close with distance.
  int covered = int(min(texel.a * 1.25, 1.0) * float(film_samples) + 0.5);
  if (covered == 0) discard;
  gl_SampleMask[0] = (1 << covered) - 1;

  vec3 leaf = texel.rgb / texel.a;
  vec2 tilt = 2.0 * leaf.xy - 1.0;
  float facing = dot(vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0))), to_key.xyz);
  facing = to_key.w == 0.0 ? facing : 0.55 * facing + 0.65 * to_key.w;
  // Leaves let light through, and neighbours shade all but a crown's top.
  float lit = (1.7 * max(facing + 0.15, 0.0) + 0.45) * leaf.z * (0.35 + leaf.z);
  vec3 whitened = mix(vec3(1.0), max(snow, 1.0), smoothstep(0.15, 0.6, tilt.y));
  colour = vec4(recorded((key * lit + sky * (0.3 + 1.6 * leaf.z)) * whitened + glow), 1.0);
}
