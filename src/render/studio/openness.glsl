// How much of the soft light from above reaches a point in the studio. Needs shadows.glsl.

// Points on a spiral just off the surface look for something near above them, in the overhead window.
float openness_at(vec3 offset, vec3 normal) {
  float reach = -view.windows[0].spread;
  if (shadow_taps <= 4 || !in_studio() || reach <= 0.0) return 1.0;
  mat4 map_from_offset = view.windows[0].map_from_offset;
  vec3 start = (map_from_offset * vec4(offset + normal * (2.0 * view.windows[0].texel), 1.0)).xyz;
  if (max(abs(start.x - 0.5), abs(start.y - 0.5)) > 0.5) return 1.0;
  float rise = (map_from_offset * vec4(view.studio_up * reach, 0.0)).z;
  float jitter = 0.5 + 260.0 * dither(gl_FragCoord.xy - view.principal_point);
  float covered = 0.0;
  for (int i = 0; i < shadow_taps; ++i) {
    float angle = 2.39996323 * float(i) + 2.0 * pi * jitter;
    vec3 aside = view.east * cos(angle) + view.north * sin(angle);
    aside += normal * (0.2 - 2.0 * min(dot(aside, normal), 0.0));
    vec3 at = start + mat3(map_from_offset) * aside * (reach * (float(i) + jitter) / float(shadow_taps));
    float too_high = at.z + rise * (2.0 + 4.0 * fract(0.618 * float(i) + jitter));
    covered += textureGrad(shadow_maps, vec4(at.xy, 0.0, max(too_high, 1e-6)), vec2(0.0), vec2(0.0)) -
               textureGrad(shadow_maps, vec4(at.xy, 0.0, max(at.z, 1e-6)), vec2(0.0), vec2(0.0));
  }
  return 1.0 - 0.7 * smoothstep(-0.8, 0.6, dot(normal, view.studio_up)) * covered / float(shadow_taps);
}
