// The shadows of entities, through the windows of shadow_windows.h. Needs view.glsl.

layout(binding = 4) uniform sampler2DArrayShadow shadow_maps;

// The share of a disc in a map that is in shadow, sampled on Vogel's spiral. `slope` is how the surface's own
// depth changes across the map.
float shaded_share(int layer, vec3 at, float radius, vec2 slope) {
  // So few would lie to one side, so they make a square.
  bool few = shadow_taps == 4;
  float angle = few ? 0.5 * pi : 2.39996323;
  mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
  vec2 spoke = radius * vec2(0.9, 0.436);
  float lit = 0.0;
  for (int i = 0; i < shadow_taps; ++i) {
    vec2 aside = spoke * sqrt(few ? 0.5 : (float(i) + 0.5) / float(shadow_taps));
    lit += textureGrad(shadow_maps, vec4(at.xy + aside, layer, max(at.z + dot(aside, slope), 1e-6)),
                       vec2(0.0), vec2(0.0));
    spoke = turn * spoke;
  }
  return 1.0 - lit / float(shadow_taps);
}

// The share of the key light that the entities in some windows leave to a point. `normal` is that of an
// entity's own surface, which must not shade itself, and otherwise 0.
float unshaded_share(uint windows, vec3 offset, vec3 normal) {
  const float room = 1.0 / 6.0;
  if (!with_entity_shadows) return 1.0;
  float texel = 1.0 / float(textureSize(shadow_maps, 0).x);
  float cos_light = dot(normal, view.key.direction);
  vec3 tilt = (normal - view.key.direction * cos_light) / -max(cos_light, 0.25);
  float lit = 1.0;
  float shared_shade = 0.0;
  float uncovered = 1.0;
  for (; windows != 0u; windows &= windows - 1u) {
    int i = findLSB(windows);
    ShadowWindow window = view.windows[i];
    vec3 at = (window.map_from_offset * vec4(offset + normal * (2.0 * window.texel), 1.0)).xyz;
    float inside = 0.5 - max(abs(at.x - 0.5), abs(at.y - 0.5));
    if (inside <= 0.0 || at.z > 1.0) continue;
    float penumbra = window.spread * max(0.5 - at.z, 0.0);
    float depth_per_metre = (window.map_from_offset * vec4(view.key.direction, 0.0)).z;
    float width = window.texel / texel;
    vec2 slope = (window.map_from_offset * vec4(tilt, 0.0)).xy * (width * width * depth_per_metre);
    float shade = shaded_share(i, at, clamp(penumbra, (shadow_taps > 4 ? 1.8 : 1.0) * texel, room), slope);
    if (window.spread > 0.0) {
      float thinned = room / max(penumbra, room);
      lit *= 1.0 - shade * thinned * thinned * (1.0 - smoothstep(0.4, 0.6, penumbra));
    } else {
      float weight = uncovered * smoothstep(0.0, window.edge, inside);
      shared_shade += weight * shade;
      uncovered -= weight;
    }
  }
  return lit * (1.0 - shared_shade);
}
