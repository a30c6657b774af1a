// What every pass knows of the view; view_uniforms.h is its twin.
// An *offset* is metres from the eye along the planet's axes. Light is multiplied by the exposure already.
// *Air space* is the planet frame in kilometres, stretched along the axis so that the planet is a sphere.
#include "render/lights/lamp_uniforms.glsl"
#include "render/shading/features.glsl"
#include "render/shading/tone.glsl"
#include "render/weather/weather_uniforms.glsl"

struct Luminary {
  vec3 direction;
  // Radians.
  float radius;
  vec3 in_air;
  // The share of its light that is shaded as coming from it. The rest is ambient.
  float directness;
  // Above the air.
  vec3 illuminance;
  // The share of its disc that the terrain leaves in sight of the eye.
  float at_eye;
};

// As shadow_windows.h has it.
struct ShadowWindow {
  mat4 map_from_offset;
  // Metres across a texel.
  float texel;
  // The penumbra's half width in the map, for each unit of its depth behind the middle. 0 in a shared window.
  float spread;
  // The share of a shared window's map, around its edge, over which it gives way to the next.
  float edge;
};

layout(binding = 0) uniform View {
  mat4 clip_from_offset;
  Lamps lamps;
  vec3 eye_in_air;
  // Sea level under the eye. With no air, it is below all ground.
  float planet_radius;
  vec3 air_from_offset;
  // Radians by which the horizon lies below level.
  float dip;
  // The haze's extinction at sea level, per kilometre.
  vec3 haze;
  // The variance that each octave of a moonscape adds to a slope.
  float crater_slopes;
  // The Sun and the companion body, in the order of sky::Daylight.
  Luminary key;
  Luminary fill;
  // The illuminance from the night sky.
  vec3 night_glow;
  // The factor from candela per square metre.
  float exposure;
  // Level directions at the eye.
  vec3 north;
  // The radiance of white in the sky box. Negative if that is shown as it is.
  float sky_box_white;
  vec3 east;
  // The Moon's ground follows Lambert's law, and not Hapke's.
  bool is_matte;
  // An illuminance that is the same on every side.
  vec3 ambient;
  float pixel_angle;
  // The pixel straight ahead. Patterns are anchored there, so that a part of a view equals the whole.
  vec2 principal_point;
  // An eye adapts to each part of its view, so it sees the ground under a bright dusk, and through the air from orbit.
  // As these go from 0 to 1, a picture shows less of the air's glow instead.
  float dusk;
  float aloft;
  // With no planet: up, and the radiance of white square to the key light. Otherwise that is negative.
  vec3 studio_up;
  float studio_light;
  ShadowWindow windows[16];
  Weather weather;
  Sea sea;
} view;

const float pi = 3.14159265;

vec3 in_air(vec3 offset) { return view.eye_in_air + offset * view.air_from_offset; }

// The ellipsoid's normal under a point of air space.
vec3 up_at(vec3 point) { return normalize(point * view.air_from_offset); }

float luminance(vec3 colour) { return dot(colour, vec3(0.2126, 0.7152, 0.0722)); }

bool in_studio() { return with_studio && (is_lean || view.studio_light >= 0.0); }

// What a fragment shader writes for an exposed radiance.
vec3 recorded(vec3 radiance) {
  return linear_output ? max(radiance, 0.0) : in_studio() ? to_plain_display(radiance) : to_display(radiance);
}

// The exposed radiance that the display shows as a linear colour.
vec3 radiance_shown_as(vec3 paint) { return in_studio() ? from_plain_display(paint) : from_display(srgb_of(paint)); }
