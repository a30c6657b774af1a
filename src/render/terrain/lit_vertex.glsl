// Lights a vertex of a tile.
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/terrain/vertex.glsl"

layout(constant_id = 0) const int haze_steps = 4;

#define VARYING out
#include "render/terrain/lit_varyings.glsl"

// Returns the way to the eye, in the tangent frame.
vec3 light_vertex() {
  mat3 frame;
  gl_Position = view.clip_from_offset * vec4(place_vertex(frame), 1.0);

  // A morphing vertex can lie kilometres under the surface, when seen from orbit, so the light is that of its true place.
  vec3 offset = tile.origin + own.xyz;
  Haze haze = haze_before(offset, haze_steps);
  Lighting lighting = lighting_at(in_air(offset), frame[2]);
  uv = tile.to_texture.xy + vec2(grid.xy) * (tile.to_texture.z / mesh_cells);
  vec3 to_eye = -offset * frame;
  float grazing = clamp(1.0 - normalize(to_eye).z, 1e-4, 1.0);
  sunlight = lighting.sun * haze.transmittance / pi;
  sky_light = lighting.sky * haze.transmittance / pi;
  glow_and_sheen = vec4(haze.glow, 0.02 + 0.75 * pow(grazing, 6.0));
  to_sun_and_one = vec4(view.to_sun * frame, 1.0);
  return to_eye;
}
