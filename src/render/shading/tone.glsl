// Between exposed radiance and the display's values.

// Hejl and Burgess-Dawson's filmic curve, which includes the gamma. It reaches white at 4.6.
vec3 to_display(vec3 radiance) {
  vec3 x = clamp(radiance, 0.0, 1000.0);
  return 1.04 * x * (6.2 * x + 0.5) / (x * (6.2 * x + 1.7) + 0.06);
}

vec3 from_display(vec3 value) {
  vec3 y = clamp(value, 0.0, 1.0) / 1.04;
  vec3 a = 6.2 * (1.0 - y);
  vec3 b = 0.5 - 1.7 * y;
  return (sqrt(b * b + 0.24 * a * y) - b) / (2.0 * a);
}

// Up to half a step of the display either way, which breaks up bands: Roberts's R2 sequence, in whole
// numbers.
float dither(vec2 from_principal_point) {
  uvec2 pixel = uvec2(ivec2(floor(from_principal_point + 0.25)));
  return (float((pixel.x * 3242174889u + pixel.y * 2447445414u) >> 8) / 16777216.0 - 0.5) * (0.98 / 255.0);
}
