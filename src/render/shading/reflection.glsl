// Terms of glossy reflection. Needs view.glsl.

// Schlick 1994.
vec3 fresnel(vec3 head_on, float cos_angle) {
  float m = 1.0 - clamp(cos_angle, 0.0, 1.0);
  return head_on + (1.0 - head_on) * (m * m * m * m * m);
}

// The GGX lobe (Walter et al. 2007) with Kelemen's visibility term, times the cosine of the light.
vec3 highlight(vec3 normal, vec3 to_eye, vec3 to_light, float alpha, vec3 head_on) {
  vec3 halfway = normalize(to_eye + to_light);
  float cos_normal = max(dot(normal, halfway), 0.0);
  float cos_light = max(dot(to_light, halfway), 0.1);
  float spread = cos_normal * cos_normal * (alpha * alpha - 1.0) + 1.0;
  float lobe = alpha * alpha / (pi * spread * spread);
  return fresnel(head_on, cos_light) * (lobe * 0.25 / (cos_light * cos_light) * max(dot(normal, to_light), 0.0));
}
