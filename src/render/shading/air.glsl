// The Earth's air, from the tables of sky/atmosphere.h, which explains these constants. Needs view.glsl.
// Points and directions are in air space.

#include "render/weather/clouds.glsl"
#include "render/weather/veil.glsl"

layout(binding = 1) uniform sampler2D depth_table;
layout(binding = 2) uniform sampler2D scattered_table;
layout(binding = 3) uniform sampler2D skylight_table;

const float air_depth = 100.0;
const vec3 rayleigh = vec3(6.2, 12.0, 28.0) * 1e-3;
const vec2 scale_heights = vec2(8.4, 1.3);
const vec3 ozone = vec3(2.0, 1.85, 0.1) * 1e-3;
const float most_dust = 0.08;

// A place in the air, as the tables know it.
struct Level {
  vec3 up;
  float height;
  float row;
  float sine_of_dip;
};

Level level_of(vec3 point) {
  float radius = length(point);
  float height = max(radius - view.planet_radius, 0.0);
  return Level(point / radius, height, sqrt(min(height / air_depth, 1.0)),
               sqrt(height * (2.0 * view.planet_radius + height)) / radius);
}

vec4 read_table(sampler2D table, vec2 size, vec2 place) {
  return textureLod(table, (place * (size - 1.0) + 0.5) / size, 0.0);
}

// From space to a place, as if the planet were not in the way.
vec3 transmittance_to(Level level, float cos_zenith) {
  float column = sqrt(clamp((cos_zenith + level.sine_of_dip) / (1.0 + level.sine_of_dip), 0.0, 1.0));
  vec4 depth = read_table(depth_table, vec2(96.0, 48.0), vec2(column, level.row));
  return exp(-depth.rgb - view.haze * depth.w);
}

// The same for a place that may be above the air, where the tables end.
vec3 transmittance_to_any(Level level, float cos_zenith) {
  if (level.height > air_depth) {
    float top = view.planet_radius + air_depth;
    float ratio = (view.planet_radius + level.height) / top;
    float sine2 = ratio * ratio * (1.0 - cos_zenith * cos_zenith);
    cos_zenith = cos_zenith < 0.0 && sine2 < 1.0 ? -sqrt(1.0 - sine2) : 1.0;
    level.sine_of_dip = sqrt(air_depth * (view.planet_radius + top)) / top;
  }
  return transmittance_to(level, cos_zenith);
}

// Roughly the share of a disc that is above the smooth planet's horizon.
float risen_share(Level level, float cos_zenith, float radius) {
  return smoothstep(-radius, radius, cos_zenith + level.sine_of_dip);
}

vec3 read_light(sampler2D table, Level level, float cos_zenith) {
  float column = max(sign(cos_zenith) * sqrt(abs(cos_zenith)) + 0.65, 0.0) / 1.65;
  return exp(read_table(table, vec2(56.0, 20.0), vec2(column, level.row)).rgb);
}

// Henyey and Greenstein's phase function, with a broad lobe and a narrow one.
float haze_phase(float cos_angle) {
  const vec2 g = vec2(0.58, 0.9);
  vec2 spread = inversesqrt(1.0 + g * g - 2.0 * g * cos_angle);
  return dot(vec2(0.75, 0.25) / (4.0 * pi), (1.0 - g * g) * spread * spread * spread);
}

float rayleigh_phase(float cos_angle) { return 3.0 / (16.0 * pi) * (1.0 + cos_angle * cos_angle); }

struct Haze {
  vec3 transmittance;
  // Radiance scattered towards the start. The second is of the key light, and still to be multiplied by
  // haze_phase.
  vec3 glow;
  vec3 forward_glow;
};

// How far along a stretch the mean of a weight lies, if it falls by a factor of exp(fall) from end to end.
float centre_of_weight(float fall) {
  float share = 1.0 / (2.0 + fall * fall / (abs(fall) + 2.0));
  return fall > 0.0 ? share : 1.0 - share;
}

// Of a source's light, what comes straight to a place in the air. Hills and clouds take what grazes the ground.
vec3 beam_at(Level level, float cos_zenith) {
  float lowest = level.height + (cos_zenith < 0.0 ? -0.5 * (view.planet_radius + level.height) * cos_zenith : 80.0) * cos_zenith;
  return transmittance_to(level, cos_zenith) * smoothstep(-0.5, 4.5, lowest);
}

float beam_shown(float cos_angle) { return 1.0 - view.dusk * (0.55 + 0.13 * cos_angle); }

// For molecules and for haze. The haze is well mixed for some way over the place that the weather tells of.
vec2 thinning_heights(float height) {
  return vec2(height, height - clamp(height, view.weather.mixed_air.x, view.weather.mixed_air.y) + view.weather.mixed_air.x);
}

// Along a unit direction, for a distance. A short way takes fewer steps, or only one, and the last may be a fraction of one.
Haze haze_along(vec3 origin, vec3 direction, float distance, int most_steps) {
  float nearest = -dot(origin, direction);
  vec3 lowest_point = origin + direction * nearest;
  float missed_by2 = dot(lowest_point, lowest_point);
  float top = view.planet_radius + air_depth;
  float half_chord = sqrt(max(top * top - missed_by2, 0.0));
  float start = clamp(nearest - half_chord, 0.0, distance);
  float end = clamp(nearest + half_chord, start, distance);

  // Steps are even as far as the thickest air, and then grow, since less is seen of what lies beyond it.
  float thickest = clamp(nearest, start, end);
  float first = -2.0 * sqrt(thickest - start);
  float last = sqrt(end - thickest);
  float further = float(most_steps) * (end - start) / (distance > 1e6 ? 100.0 : 400.0);
  float steps = clamp(further + min(further, 1.0), 1.0, float(most_steps));
  float stride = (last - first) / steps;
  float cos_key_angle = dot(direction, view.key.in_air);
  float key_phase = rayleigh_phase(cos_key_angle);
  float cos_fill = dot(direction, view.fill.in_air);
  vec2 fill_phases = vec2(rayleigh_phase(cos_fill), haze_phase(cos_fill)) * beam_shown(cos_fill);
  vec3 key_shown = view.key.illuminance * beam_shown(cos_key_angle);

  // What falls on the clouds, where the air is thickest: from the key light, and from the sky.
  Level low = level_of(origin + direction * thickest);
  float cos_low = dot(low.up, view.key.in_air);
  vec3 open = view.key.illuminance * transmittance_to(low, cos_low) * max(cos_low, 0.0);
  vec3 sky = view.key.illuminance * read_light(skylight_table, low, cos_low) + view.night_glow;

  Haze haze = Haze(vec3(1.0), vec3(0.0), vec3(0.0));
  float from = start;
  float from_height = max(length(origin + direction * from) - view.planet_radius, 0.0);
  for (float i = 0.0; i < steps; ++i) {
    float root = min(first + stride * (i + 1.0), last);
    float to = thickest + root * (root < 0.0 ? -0.25 * first : root);
    float to_height = max(length(origin + direction * to) - view.planet_radius, 0.0);
    float span = max(to - from, 0.0);

    // Exact for a height that changes evenly. The planet's curve lowers the mean height by the sag.
    float sag = span * span / (12.0 * view.planet_radius);
    vec2 starts = thinning_heights(from_height);
    vec2 ends = thinning_heights(to_height);
    vec2 falls = (ends - starts) / scale_heights;
    vec2 thinning = max(abs(falls), 0.01);
    vec2 amounts = span * exp(min(sag - min(starts, ends), 0.0) / scale_heights) *
                   (1.0 - exp(-thinning)) / thinning;
    vec3 molecules = rayleigh * amounts.x;
    vec3 dust = view.haze * amounts.y;
    vec3 depth = molecules + dust +
                 ozone * (span * max(1.0 - abs(0.5 * (from_height + to_height) - 25.0) / 15.0, 0.0));
    vec3 through = exp(-depth);
    vec3 seen = haze.transmittance * mix(1.0 - 0.5 * depth, (1.0 - through) / max(depth, 0.01), step(0.01, depth));

    float fall = depth.g + mix(falls.x, falls.y, dust.g / (dust.g + molecules.g + 1e-20));
    Level level = level_of(origin + direction * (from + span * centre_of_weight(fall)));
    dust *= 1.0 - 0.06 * most_dust / max(view.haze.g, most_dust);
    float cos_key = dot(level.up, view.key.in_air);
    vec3 key = key_shown * beam_at(level, cos_key);
    // The low air near an eye that is in the shadow of terrain is in that shadow too.
    key *= mix(view.key.at_eye, 1.0,
               clamp(0.5 * (from + to) / 60.0 + 0.25 * (to_height - from_height), 0.0, 1.0));
    vec3 even = view.key.illuminance * read_light(scattered_table, level, cos_key) + view.night_glow / pi;
    vec3 left = overcast_at(1000.0 * level.height);
    if (with_weather) {
      // Under cloud, light comes from above and hardly from the ground.
      even = mix((open * left.z + sky * left.y) * (0.72 / pi), even, left.x * left.x) + open * (left.z * left.x * left.x * 0.72 / pi);
      key *= left.x;
    }
    vec3 glow = molecules * key * key_phase;
    if (with_fill_light) {
      float cos_zenith = dot(level.up, view.fill.in_air);
      even += view.fill.illuminance * read_light(scattered_table, level, cos_zenith) * left.y;
      glow += view.fill.illuminance * beam_at(level, cos_zenith) * left.x * (molecules * fill_phases.x + dust * fill_phases.y);
    }
    haze.glow += seen * (glow + (molecules + dust) * even);
    haze.forward_glow += seen * key * dust;
    haze.transmittance *= through;
    from = to;
    from_height = to_height;
  }
  float shown = 1.0 - 0.55 * view.aloft * haze.transmittance.g;
  // The nearer haze is mostly in the shadows of a low Sun.
  return Haze(haze.transmittance, haze.glow * shown, haze.forward_glow * shown * (1.0 - 0.85 * view.dusk * sqrt(haze.transmittance.g)));
}

vec3 glow_of(Haze haze, vec3 direction) {
  return haze.glow + haze.forward_glow * haze_phase(dot(direction, view.key.in_air));
}

// Between the eye and the end of a way from it, with all the glow in `glow`.
Haze haze_before(vec3 way) {
  if (!has_air) return Haze(vec3(1.0), vec3(0.0), vec3(0.0));
  float distance = max(length(way), 1e-6);
  Haze haze = haze_along(view.eye_in_air, way / distance, distance, 4 * haze_steps);
  haze.glow = glow_of(haze, way / distance);
  return haze;
}

// Out to space, with the night sky behind it. Below the horizon it is as on the horizon.
Haze sky_along(vec3 origin, vec3 direction, int steps) {
  Level level = level_of(origin);
  float rise = dot(direction, level.up);
  if (rise < -level.sine_of_dip) {
    vec3 across = normalize(direction - level.up * rise + 1e-6);
    direction = across * sqrt(1.0 - level.sine_of_dip * level.sine_of_dip) - level.up * level.sine_of_dip;
  }
  Haze haze = haze_along(origin, direction, 1e7, steps);
  haze.glow += haze.transmittance * view.night_glow * (0.5 / pi * exp(-level.height / 30.0));
  return haze;
}
