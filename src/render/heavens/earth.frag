#version 450
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/heavens/beyond.glsl"
#include "render/heavens/disc.glsl"
#include "render/heavens/globe.glsl"

// Radii of air that show beyond the limb.
const float rim = 0.007;
const vec3 vertical_depth = rayleigh * scale_heights.x;

// Rozenberg's formula.
float air_mass(float cos_zenith) { return 1.0 / (cos_zenith + 0.025 * exp(-11.0 * cos_zenith)); }

// The Sun in a sea of Gaussian slopes (Cox and Munk 1954), as a share of a white surface square to it.
float glint(Spot spot) {
  const float slope_variance = 0.04;
  vec3 halfway = normalize(disc.to_sun - spot.ray + 1e-6);
  float cos2 = max(pow(max(dot(halfway, spot.normal), 0.0), 2.0), 0.01);
  float fresnel = 0.02 + 0.98 * pow(1.0 - clamp(dot(halfway, disc.to_sun), 0.0, 1.0), 5.0);
  return fresnel * exp((1.0 - 1.0 / cos2) / slope_variance) * smoothstep(0.0, 0.15, spot.cos_sun) /
         (4.0 * slope_variance * cos2 * cos2 * (spot.cos_eye + 0.15));
}

vec3 radiance_of(Spot spot, GlobeLight light) {
  float sun_mass = air_mass(max(spot.cos_sun, 0.0));
  float eye_mass = air_mass(spot.cos_eye);
  // About half of what the air scatters goes on forwards. White stays white under a high Sun.
  vec3 through = exp(-vertical_depth * (0.6 * sun_mass + 0.45 * eye_mass - 1.05));
  vec3 past_ozone = exp(-15.0 * ozone * min(sun_mass - 1.0, 12.0));
  // Clouds are lit a little beyond the terminator.
  float lit = 0.04 * log(1.0 + exp(spot.cos_sun / 0.04)) * smoothstep(-0.12, 0.0, spot.cos_sun);
  float open_sea = (1.0 - smoothstep(0.01, 0.25, spot.albedo.r)) * smoothstep(0.0, 0.008, spot.albedo.b - spot.albedo.g);
  vec3 ground = through * (spot.albedo * lit + open_sea * glint(spot));

  // Single scattering in a flat layer, and a third more for the rest. Away from the limb, the eye sees
  // down to air that only red light reaches at sunset.
  vec3 air = 1.33 * pi * rayleigh_phase(dot(spot.ray, disc.to_sun)) * eye_mass / (sun_mass + eye_mass) *
             (1.0 - exp(-vertical_depth * (sun_mass + eye_mass))) * smoothstep(-0.12, 0.03, spot.cos_sun);
  air *= exp(-0.12 * vertical_depth * sun_mass * spot.cos_eye);
  float inside = covered_share(1.0 - spot.radius, spot.width);
  float ring = covered_share(1.0 + rim - spot.radius, spot.width) - inside;
  float thinning = clamp(1.0 - (spot.radius - 1.0 - 0.5 * spot.width) / rim, 0.0, 1.0);
  vec3 day = inside * (ground + air) * past_ozone + ring * air * thinning * vec3(0.3, 0.55, 1.0);

  // With the Sun behind it, the air bends the light of all its sunsets towards the eye.
  float bent = 2.2 * exp(-distance(spot.ray, disc.to_sun) / 0.02);
  return light.sunlit * spot.uneclipsed * day + light.eclipsed * (ring * bent) + light.shine * spot.albedo * inside;
}

void main() { draw_globe(vec3(1.35, 2.0, 0.01)); }
