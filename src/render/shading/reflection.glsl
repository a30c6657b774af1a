// Terms of glossy reflection; reflection_table.cpp integrates the same. Needs view.glsl.

// Schlick 1994.
vec3 fresnel(vec3 head_on, float cos_angle) {
  float m = 1.0 - clamp(cos_angle, 0.0, 1.0);
  return head_on + (clamp(50.0 * head_on.g, 0.0, 1.0) - head_on) * (m * m * m * m * m);
}

// The GGX lobe (Walter et al. 2007) with height-correlated masking (Heitz 2014), times the cosine of the
// light.
vec3 highlight(vec3 normal, vec3 to_eye, vec3 to_light, float alpha, vec3 head_on) {
  vec3 halfway = normalize(to_eye + to_light);
  vec3 across = cross(normal, halfway);
  float cos_half = dot(normal, halfway);
  float alpha2 = alpha * alpha;
  float spread = dot(across, across) + cos_half * cos_half * alpha2;
  float lobe = alpha2 / (pi * spread * spread);
  vec2 cosines = max(vec2(dot(normal, to_light), dot(normal, to_eye)), vec2(0.0, 1e-3));
  float masking = 0.5 / dot(cosines.yx, sqrt(cosines * cosines * (1.0 - alpha2) + alpha2));
  return fresnel(head_on, dot(to_light, halfway)) * (lobe * masking * cosines.x);
}
