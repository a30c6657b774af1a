// Between exposed radiance and the display's values. trace/tone.cpp is the twin.

// The response of one layer of film, gamma included. It reaches white at 4.
float film_response(float x) { return 1.04 * x / (x + 0.16); }
vec3 film_response(vec3 x) { return 1.04 * x / (x + 0.16); }

// On its own, that would turn a bright orange to yellow. So this share of a colour keeps its hue.
float kept_share(float peak) { return 0.6 * peak / (peak + 0.6); }

vec3 to_display(vec3 radiance) {
  vec3 x = clamp(radiance, 1e-9, 6e4);
  float peak = max(max(x.r, x.g), x.b);
  float beyond = max(peak - 3.0, 0.0);
  float bleached = beyond * beyond / (beyond * (beyond + 9.0) + 27.0);
  return mix(film_response(x), film_response(peak) * mix(sqrt(x / peak), vec3(1.0), bleached), kept_share(peak));
}

// By Newton's method, on the roots of the shares of the peak.
vec3 from_display(vec3 value) {
  vec3 y = clamp(value, 1e-6, 1.0);
  vec3 plain = 0.16 * y / (1.04 - y);
  float peak = max(max(plain.r, plain.g), plain.b);
  float kept = kept_share(peak);
  vec3 root = sqrt(plain / peak);
  for (int i = 0; i < 2; ++i) {
    vec3 x = root * root * peak;
    vec3 slope = mix(0.3328 * root * peak / ((x + 0.16) * (x + 0.16)), vec3(film_response(peak)), kept);
    root -= (mix(film_response(x), film_response(peak) * root, kept) - y) / slope;
  }
  return root * root * peak;
}

vec3 srgb_of(vec3 paint) { return mix(12.92 * paint, 1.055 * pow(paint, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, paint)); }

// The studio's curve leaves colours as they are, up to 0.8. It reaches white at 3.
vec3 to_plain_display(vec3 radiance) {
  vec3 x = clamp(radiance, 1e-9, 6e4);
  float peak = max(max(x.r, x.g), x.b);
  float shown = min(peak, 1.02 - 0.0484 / (max(peak, 0.8) - 0.58));
  float beyond = max(peak - 3.0, 0.0);
  return srgb_of(shown * mix(x / peak, vec3(1.0), beyond / (beyond + 6.0)));
}

// From a linear colour.
vec3 from_plain_display(vec3 paint) {
  float peak = clamp(max(max(paint.r, paint.g), paint.b), 0.8, 1.0);
  return paint * ((0.58 + 0.0484 / (1.02 - peak)) / peak);
}

// Up to half a step of the display either way, which breaks up bands: Roberts's R2 sequence, in whole numbers.
float dither(vec2 from_principal_point) {
  uvec2 pixel = uvec2(ivec2(floor(from_principal_point + 0.25)));
  return (float((pixel.x * 3242174889u + pixel.y * 2447445414u) >> 8) / 16777216.0 - 0.5) * (0.98 / 255.0);
}
