// The sky and the key light, mirrored in water. Needs setting.glsl, reflection.glsl and sea.glsl.

// In the tangent frame.
struct Facets {
  // What the normal leans by, for the sky and for the key light's glitter.
  vec2 sky_tilt;
  vec2 key_tilt;
  // Ripples too small to see widen the glitter. Those of them that are not hidden lean towards the eye, so they mirror
  // the sky well above the horizon.
  float alpha;
  float lean;
};

Facets facets_of(Ground ground, Water water, mat3 frame) {
  Facets facets = Facets(0.05 * ground.ripples, 0.16 * ground.ripples, 0.17, 0.09);
  if (has_waves()) facets = Facets(vec2(0.0), water.glint * sqrt(water.unseen), 0.55 * sqrt(water.unseen) + 0.01, 1.25 * sqrt(water.unseen));
  if (with_waves || with_wakes) {
    vec2 tilt = -((view.sea.north * water.slope.x + view.sea.east * water.slope.y) * frame).xy;
    facets.sky_tilt += tilt;
    facets.key_tilt += tilt;
  }
  if (with_runways && with_weathered_ground && ground.paved > 0.0) facets = Facets(vec2(0.0), vec2(0.0), 0.2, 0.04);
  return facets;
}

// `way` leads from the eye, in air space.
vec3 mirrored_radiance(Setting setting, Facets facets, mat3 frame, vec3 way) {
  vec3 to_eye = normalize(setting.to_eye);
  vec3 facet = normalize(vec3(facets.sky_tilt + facets.lean * pow(1.0 - abs(to_eye.z), 2.0) * to_eye.xy, 1.0));
  vec3 onwards = reflect(-to_eye, facet);
  vec3 mirrored = setting.sky * setting.sheen;
  if (air_per_pixel || has_waves()) {
    // What would be mirrored downwards meets the next wave, and goes up from there.
    onwards.z = abs(onwards.z);
    vec3 sky = setting.sky * mix(vec3(2.3, 2.0, 1.65), vec3(0.7), sqrt(onwards.z));
    if (air_per_pixel) {
      vec3 direction = normalize(frame * onwards * view.air_from_offset);
      sky = (glow_of(sky_along(view.eye_in_air + way, direction, haze_steps), direction) + view.ambient / pi) * setting.transmittance;
    }
    if (with_weather) {
      float open = overcast_at(height_of(way / view.air_from_offset)).x;
      float clear = air_per_pixel && (with_water || with_runways) ? through_clouds(way / view.air_from_offset, frame * onwards, 0.6 + 6.0 * facets.alpha) : open;
      sky = mix(setting.sky * (1.0 + 0.9 * open), sky, mix(open, clear, smoothstep(0.03, 0.2, onwards.z)));
    }
    mirrored = sky * fresnel(vec3(0.02), max(dot(to_eye, facet), 0.25 * facets.lean));
  } else if (detail_scales > 0) {
    mirrored *= max(1.0 - 12.0 * dot(facets.sky_tilt, to_eye.xy), 0.0);
  }
  if (detail_scales == 0) return mirrored;
  return mirrored + highlight(normalize(vec3(facets.key_tilt, 1.0)), to_eye, setting.to_key, facets.alpha, vec3(0.02)) * pi * setting.key;
}
