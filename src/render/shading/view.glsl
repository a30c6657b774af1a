// What every pass knows of the view; view_uniforms.h is its twin.
// An *offset* is metres from the eye along the planet's axes. Light is multiplied by the exposure already.
// *Air space* is the planet frame in kilometres, stretched along the axis so that the planet is a sphere.

layout(binding = 0) uniform View {
  mat4 clip_from_offset;
  vec3 eye_in_air;
  float planet_radius;
  vec3 air_from_offset;
  float air_density;
  vec3 to_sun;
  float sun_illuminance;
  float sun_radius;
  float pixel_angle;
  float night_illuminance;
} view;

const float pi = 3.14159265;

vec3 in_air(vec3 offset) { return view.eye_in_air + offset * view.air_from_offset; }

// The ellipsoid's normal under a point of air space.
vec3 up_at(vec3 point) { return normalize(point * view.air_from_offset); }

// From exposed radiance to the display's values: Hejl and Burgess-Dawson's filmic curve, which includes the gamma.
vec3 to_display(vec3 radiance) {
  vec3 x = clamp(radiance, 0.0, 1000.0);
  return 1.04 * x * (6.2 * x + 0.5) / (x * (6.2 * x + 1.7) + 0.06);
}
