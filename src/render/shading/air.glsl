// A simple atmosphere: single scattering by air and haze that thin out exponentially, and an even glow in place of
// the light scattered more than once. Lengths are in kilometres. Needs view.glsl.

const vec3 rayleigh = vec3(5.8, 13.6, 33.1) * 1e-3;
const vec3 ozone = vec3(1.6, 2.6, 0.15) * 1e-3;
const float mie = 0.013;
const vec2 scale_heights = vec2(8.0, 1.3);
const float air_depth = 90.0;

vec2 densities(float radius) { return view.air_density * exp(-max(radius - view.planet_radius, 0.0) / scale_heights); }

vec3 extinction(vec2 amounts) { return rayleigh * amounts.x + 1.1 * mie * amounts.y; }

// The share of sunlight that reaches a point, by Schüler's form of the Chapman function (GPU Pro 3).
vec3 sun_transmittance(float radius, vec2 density, float cos_zenith) {
  vec2 level = sqrt(0.5 * pi * view.planet_radius / scale_heights);
  vec2 rising = density * level / ((level - 1.0) * abs(cos_zenith) + 1.0);
  float lowest = radius * sqrt(max(1.0 - cos_zenith * cos_zenith, 0.0)) - view.planet_radius;
  vec2 dipping = 2.0 * level * view.air_density * exp(min(-lowest / scale_heights, 20.0)) - rising;
  vec2 amounts = scale_heights * (cos_zenith >= 0.0 ? rising : dipping);
  return exp(-extinction(amounts) - ozone * min(amounts.x, 160.0));
}

// The sky's illuminance on level ground at sea level, as a share of the Sun's above the air.
vec3 skylight(float cos_zenith) {
  float day = sqrt(0.01 + max(cos_zenith, 0.0));
  return mix(vec3(0.075, 0.1, 0.165), vec3(0.085, 0.135, 0.24), day) * day * exp(40.0 * min(cos_zenith, 0.0));
}

struct Lighting {
  // Illuminance square to the Sun, and from the sky on level ground.
  vec3 sun;
  vec3 sky;
};

Lighting lighting_at(vec3 point, vec3 up) {
  float radius = length(point);
  float cos_zenith = dot(up, view.to_sun);
  vec2 density = densities(radius);
  // Summits catch the Sun after the plain has lost it. Ground below sea level keeps it a little too.
  float dip = sqrt(max(1.0 - pow(view.planet_radius / radius, 2.0), 0.0));
  float over_horizon = smoothstep(-0.03, -0.01, cos_zenith + dip);
  vec3 sun = sun_transmittance(radius, density, cos_zenith) * over_horizon;
  // With no air, only the sunlit ground around lights a shadow.
  float bounce = 0.012 * (1.0 - view.air_density) * smoothstep(-0.05, 0.0, cos_zenith) * (max(cos_zenith, 0.0) + 0.12);
  vec3 sky = skylight(cos_zenith) * sqrt(density.x) + bounce;
  return Lighting(sun * view.sun_illuminance, sky * view.sun_illuminance + view.night_illuminance * vec3(0.6, 0.8, 1.2));
}

// Henyey and Greenstein's phase function, with a broad lobe and a narrow one.
float mie_phase(float cos_angle) {
  const vec2 g = vec2(0.45, 0.84);
  vec2 spread = inversesqrt(1.0 + g * g - 2.0 * g * cos_angle);
  return dot(vec2(0.7, 0.3) / (4.0 * pi), (1.0 - g * g) * spread * spread * spread);
}

struct Haze {
  vec3 transmittance;
  // Radiance scattered towards the eye. The haze's share is still to be multiplied by mie_phase.
  vec3 glow;
  vec3 forward_glow;
};

// Along a unit direction of air space from the eye, for a distance.
Haze haze_along(vec3 direction, float distance, int steps) {
  float nearest = -dot(view.eye_in_air, direction);
  vec3 lowest_point = view.eye_in_air + direction * nearest;
  float top = view.planet_radius + air_depth;
  float half_chord = sqrt(max(top * top - dot(lowest_point, lowest_point), 0.0));
  float start = clamp(nearest - half_chord, 0.0, distance);
  float end = clamp(nearest + half_chord, start, distance);

  // Steps are shortest where the air is thickest.
  float thickest = clamp(nearest, start, end);
  float first = -sqrt(thickest - start);
  float stride = (sqrt(end - thickest) - first) / float(steps);
  float cos_angle = dot(direction, view.to_sun);
  float rayleigh_phase = 3.0 / (16.0 * pi) * (1.0 + cos_angle * cos_angle);

  Haze haze = Haze(vec3(1.0), vec3(0.0), vec3(0.0));
  for (int i = 0; i < steps; ++i) {
    vec2 ends = first + stride * (float(i) + vec2(0.0, 1.0));
    ends *= abs(ends);
    vec3 point = view.eye_in_air + direction * (thickest + 0.5 * (ends.x + ends.y));
    float radius = length(point);
    float cos_zenith = dot(point, view.to_sun) / radius;
    vec2 density = densities(radius);
    vec2 amounts = density * (ends.y - ends.x);
    vec3 depth = extinction(amounts) + 1e-4;
    vec3 through = exp(-depth);
    // Exact for a step of even air (Hillaire 2015).
    vec3 seen = haze.transmittance * (1.0 - through) / depth;
    vec3 sun = sun_transmittance(radius, density, cos_zenith);
    vec3 even = skylight(cos_zenith) * vec3(0.13, 0.17, 0.2);
    haze.glow += seen * (rayleigh * amounts.x * (sun * rayleigh_phase + even) + mie * amounts.y * even);
    haze.forward_glow += seen * sun * (mie * amounts.y);
    haze.transmittance *= through;
  }
  haze.glow *= view.sun_illuminance;
  haze.forward_glow *= view.sun_illuminance;
  return haze;
}

// To a surface, with all of its glow in `glow`.
Haze haze_before(vec3 offset, int steps) {
  vec3 way = offset * view.air_from_offset;
  float distance = max(length(way), 1e-6);
  Haze haze = haze_along(way / distance, distance, steps);
  haze.glow += haze.forward_glow * mie_phase(dot(way, view.to_sun) / distance);
  return haze;
}
