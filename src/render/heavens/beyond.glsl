// What is common to all that lies beyond the air. Needs view.glsl and air.glsl.
// Directions are unit vectors along the planet's axes.

// A corner, from -1 to 1, of a square of six vertices.
vec2 square_corner(int vertex) { return vec2(ivec2(0x16 >> vertex, 0x34 >> vertex) & 1) * 2.0 - 1.0; }

vec3 turned(vec4 quaternion, vec3 way) {
  return way + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, way) + quaternion.w * way);
}

// Behind all that has depth.
vec4 clip_of_sky(vec3 way) { return view.clip_from_offset * vec4(way, 1e-20); }

// The share of a source's light that the air and the smooth planet let through to the eye.
vec3 share_reaching_eye(vec3 direction, float radius) {
  Level level = level_of(view.eye_in_air);
  float cos_zenith = dot(level.up, normalize(direction * view.air_from_offset));
  float risen = risen_share(level, cos_zenith, radius) * through_clouds(vec3(0.0), direction, 0.3) *
                (1.0 - plain_fog_before(sky_range));
  return has_air ? risen * transmittance_to_any(level, cos_zenith) : vec3(risen);
}

// For a point of the sky. The terrain draws the horizon, so the smooth planet need not be sharp.
vec3 share_reaching_eye(vec3 direction) {
  const float leeway = 0.002;
  Level level = level_of(view.eye_in_air);
  float cos_zenith = dot(level.up, normalize(direction * view.air_from_offset));
  float risen = risen_share(level, cos_zenith + 2.0 * leeway, leeway) * unveiled_share(direction * sky_range);
  return has_air ? risen * transmittance_to_any(level, cos_zenith) : vec3(risen);
}

// Roughly what the sky pass has drawn there.
vec3 sky_behind(vec3 direction) {
  if (!has_air) return vec3(0.0);
  vec3 way = normalize(direction * view.air_from_offset);
  return veiled(glow_of(sky_along(view.eye_in_air, way, 2 * haze_steps), way), film_pixel_of(direction), sky_range);
}

float peak_of(vec3 colour) { return max(colour.r, max(colour.g, colour.b)); }

// The factor that keeps a light's hue, and holds it under a ceiling.
float compression(vec3 light, float ceiling) { return 1.0 / (1.0 + peak_of(light) / ceiling); }

// The same applied. A red that is far too bright spills into green, as it does on film, or it would turn pink.
vec3 dazzling(vec3 light, float ceiling) {
  float kept = compression(light, ceiling);
  return vec3(light.r, max(light.g, 0.6 * (1.0 - kept) * light.r), light.b) * kept;
}

// What to write, in a pipeline from adding_light.h, so that light is added to a background.
vec3 added(vec3 light, vec3 background) {
  if (linear_output) return light;
  vec3 before = min(to_display(background), 0.99);
  return max(to_display(background + light) - before, 0.0) / (1.0 - before);
}
