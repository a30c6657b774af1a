// The light that the Moon's ground throws on an entity, from a probe of bounce/ground_light.h. It takes the place of
// the likely values in surroundings.glsl, which it needs.

// Takes out a share of those, and leaves the fill light.
void drop_likely_ground(inout Surroundings around, float share) {
  float cos_fill = dot(around.level.up, view.fill.in_air);
  vec3 fill = with_fill_light ? direct_light(view.fill, around.level, cos_fill) * max(cos_fill, 0.0) : vec3(0.0);
  around.sky = mix(around.sky, fill / pi, share);
  around.ground = mix(around.ground, 0.12 / pi * fill, share);
}

// The mean radiance that a matte surface sees.
vec3 diffuse_ground(mat3x4 probe, vec3 normal) {
  return view.key.illuminance * (max(dot(vec4(normal, 1.0) * probe, normal), 0.0) / pi);
}

// The mean radiance over a glossy lobe. A sharp one sees the horizon, and under it the mean of the ground that way.
vec3 mirrored_ground(mat3x4 probe, Surroundings around, vec3 direction, float alpha) {
  float rise = dot(direction, around.level.up) + around.level.sine_of_dip;
  float blur = 0.02 + 1.5 * alpha;
  float sharp = (1.0 - smoothstep(-blur, blur, rise)) / clamp(0.5 - 0.5 * rise, 0.5, 1.0);
  return diffuse_ground(probe, direction) * mix(sharp, 1.0, smoothstep(0.1, 0.7, alpha));
}
