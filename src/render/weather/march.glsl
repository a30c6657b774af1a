// Gathers a ray's cloud into a texel of the veil. Needs view.glsl, air.glsl and daylight.glsl.

struct Gathered {
  // Multiplied by opacity.
  vec3 radiance;
  float depth;
  // At which `veil_depths` are reached, and the last that had any cloud.
  vec4 ranges;
  float last;
};

// Beyond this optical depth, nothing more is seen.
const float opaque_depth = 5.0;

// Adds an even stretch, and returns the opacity that it adds.
float add_stretch(inout Gathered sum, float from, float to, float depth) {
  if (depth < 1e-5) return 0.0;
  vec4 reached = from + (veil_depths - sum.depth) * ((to - from) / depth);
  sum.ranges = mix(sum.ranges, reached, greaterThanEqual(veil_depths, vec4(sum.depth)));
  float opacity = exp(-sum.depth) * (1.0 - exp(-depth));
  sum.depth += depth;
  sum.last = to;
  return opacity;
}

// The mean range from which the light of such a stretch comes.
float middle_of_stretch(float from, float to, float depth) { return mix(from, to, centre_of_weight(depth)); }

uvec4 texel_of(Gathered sum) {
  vec3 mean = min(sum.radiance / max(1.0 - exp(-sum.depth), 1e-4), 6e4);
  // Depths that were never reached lie on the line through the first and the last cloud.
  vec4 beyond = mix(vec4(sum.ranges.x), vec4(sum.last), veil_depths / max(sum.depth, 1e-3));
  vec4 ranges = min(mix(sum.ranges, beyond, greaterThan(veil_depths, vec4(sum.depth))) / veil_unit, 6e4);
  float depth = sum.depth < opaque_depth ? sum.depth : 80.0;
  return uvec4(packHalf2x16(mean.rg), packHalf2x16(vec2(mean.b, depth)), packHalf2x16(ranges.xy), packHalf2x16(ranges.zw));
}

// Droplets scatter mostly forwards.
float cloud_phase(float cos_angle) {
  const vec3 g = vec3(0.88, 0.5, -0.25);
  vec3 spread = inversesqrt(1.0 + g * g - 2.0 * g * cos_angle);
  return dot(vec3(0.3, 0.5, 0.2) / (4.0 * pi), (1.0 - g * g) * spread * spread * spread);
}

// What comes to the eye of a radiance at an offset.
vec3 through_haze(vec3 radiance, vec3 offset) {
  Haze haze = haze_before(offset * view.air_from_offset);
  return radiance * haze.transmittance + haze.glow;
}
