// The natural light that arrives at a point of air space. Needs view.glsl and air.glsl.

struct Daylight {
  // Illuminance: square to the key light, and from all else in the sky on a level surface.
  vec3 key;
  vec3 sky;
};

vec3 direct_light(Luminary source, Level level, float cos_zenith) {
  vec3 light = source.illuminance * risen_share(level, cos_zenith, source.radius);
  return has_air ? light * transmittance_to_any(level, cos_zenith) : light;
}

vec3 diffuse_light(Luminary source, Level level, float cos_zenith) {
  // With no air, only the lit ground around brightens a shadow.
  if (!has_air)
    return source.illuminance * (0.016 * smoothstep(-0.03, 0.01, cos_zenith) * (max(cos_zenith, 0.0) + 0.015));
  return source.illuminance * read_light(skylight_table, level, cos_zenith);
}

// As if there were no cloud.
Daylight open_daylight_at(vec3 point) {
  Level level = level_of(point);
  float cos_key = dot(level.up, view.key.in_air);
  vec3 key = direct_light(view.key, level, cos_key);
  vec3 sky = diffuse_light(view.key, level, cos_key) +
             key * ((1.0 - view.key.directness) * max(cos_key, 0.0)) + view.night_glow;
  if (with_fill_light) {
    float cos_fill = dot(level.up, view.fill.in_air);
    sky += diffuse_light(view.fill, level, cos_fill) +
           direct_light(view.fill, level, cos_fill) * max(cos_fill, 0.0);
  }
  return Daylight(key * view.key.directness, sky);
}

// The key light is still to be multiplied by `cloud_shadow`.
Daylight unshaded_daylight_at(vec3 point) {
  Daylight light = open_daylight_at(point);
  if (!with_weather) return light;
  Level level = level_of(point);
  vec3 left = overcast_at(1000.0 * level.height);
  return Daylight(light.key, light.sky * left.y + light.key * (left.z * max(dot(level.up, view.key.in_air), 0.0)));
}

float cloud_shadow(vec3 offset) { return through_clouds(offset, view.key.direction, 0.22); }

Daylight daylight_at(vec3 point) {
  Daylight light = unshaded_daylight_at(point);
  light.key *= cloud_shadow((point - view.eye_in_air) / view.air_from_offset);
  return light;
}
