// The light and the air at a point of the ground. Needs view.glsl.
#include "render/shading/air.glsl"
#include "render/shading/daylight.glsl"

struct Setting {
  // Illuminances, times the haze's transmittance and the 1/pi of a Lambert surface.
  vec3 key;
  vec3 sky;
  vec3 glow;
  // The sky's reflection in calm water, as a multiple of `sky`.
  float sheen;
  vec3 transmittance;
  // In the tangent frame. The second is not of unit length.
  vec3 to_key;
  vec3 to_eye;
};

// `way` leads from the eye to the point, in air space.
Setting setting_at(vec3 way, mat3 frame) {
  Haze haze = haze_before(way);
  Daylight light = unshaded_daylight_at(view.eye_in_air + way);
  vec3 to_eye = (-way / view.air_from_offset) * frame;
  float grazing = clamp(1.0 - normalize(to_eye).z, 1e-4, 1.0);
  vec3 passed = haze.transmittance / pi;
  return Setting(light.key * passed, (light.sky + view.ambient) * passed, haze.glow,
                 0.02 + 0.75 * pow(grazing, 6.0), haze.transmittance, view.key.direction * frame, to_eye);
}
