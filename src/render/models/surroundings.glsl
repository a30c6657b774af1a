// What an entity has around it: the sky above the horizon, and the lit ground below. Needs daylight.glsl.
#include "render/heavens/sky_box.glsl"
#include "render/studio/studio_light.glsl"

struct Surroundings {
  vec3 point;
  Level level;
  // Mean radiances.
  vec3 sky;
  vec3 ground;
};

Surroundings surroundings_at(vec3 point, Daylight light) {
  Level level = level_of(point);
  // From high up, the ground is seen through bright air and clouds.
  vec3 albedo = has_air ? mix(vec3(0.12, 0.13, 0.11), vec3(0.17, 0.22, 0.32), 1.0 - exp(-level.height / 8.0))
                        : vec3(0.12);
  return Surroundings(point, level, light.sky / pi,
                      albedo / pi * (light.key * max(dot(level.up, view.key.in_air), 0.0) + light.sky));
}

// The mean radiance that a matte surface sees.
vec3 diffuse_surroundings(Surroundings around, vec3 normal) {
  if (in_studio()) return diffuse_studio(normal) + view.ambient / pi;
  float ground_share = (0.5 - 0.5 * dot(normal, around.level.up)) *
                       (1.0 - around.level.sine_of_dip * around.level.sine_of_dip);
  return mix(around.sky, around.ground, ground_share) + view.ambient / pi;
}

// The mean radiance over a glossy lobe.
vec3 mirrored_surroundings(Surroundings around, vec3 direction, float alpha) {
  if (in_studio()) return behind_sky_box(mirrored_studio(direction, alpha), direction, 2.0 * alpha) + view.ambient / pi;
  float rise = dot(direction, around.level.up) + around.level.sine_of_dip;
  vec3 sky = has_air ? around.sky * mix(1.6, 0.75, sqrt(clamp(rise, 0.0, 1.0))) : vec3(0.0);
  if (air_per_pixel && has_air) {
    Haze haze = sky_along(around.point, direction, haze_steps);
    sky = haze.glow + haze.forward_glow * min(haze_phase(dot(direction, view.key.in_air)), 0.03 / alpha);
    sky = mix(around.sky, sky, overcast_at(1000.0 * around.level.height).x);
  }
  sky = behind_sky_box(sky, direction, 2.0 * alpha);
  // Far ground fades into the sky.
  float blur = 0.02 + 1.5 * alpha;
  vec3 sharp =
      mix(around.ground, sky, smoothstep(-blur - (has_air ? 0.08 : 0.0), blur, rise)) + view.ambient / pi;
  return mix(sharp, diffuse_surroundings(around, direction), smoothstep(0.1, 0.7, alpha));
}
