// Lights a vertex of a tile. The haze's transmittance and the 1/pi of a Lambert surface are folded into the light.
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/terrain/vertex.glsl"

layout(constant_id = 0) const int haze_steps = 4;

layout(location = 0) out vec4 sun_and_u;
layout(location = 1) out vec4 sky_and_v;
// The sheen is the sky's reflection in calm water, as a multiple of `sky`.
layout(location = 2) out vec4 glow_and_sheen;
layout(location = 3) out vec3 to_sun;

// Returns the way to the eye, in the tangent frame.
vec3 light_vertex() {
  mat3 frame;
  vec3 offset = place_vertex(frame);
  gl_Position = view.clip_from_offset * vec4(offset, 1.0);

  Haze haze = haze_before(offset, haze_steps);
  Lighting lighting = lighting_at(in_air(offset), frame[2]);
  vec2 uv = tile.to_texture.xy + vec2(grid.xy) * (tile.to_texture.z / mesh_cells);
  vec3 to_eye = -offset * frame;
  float grazing = 1.0 - max(normalize(to_eye).z, 0.0);
  sun_and_u = vec4(lighting.sun * haze.transmittance / pi, uv.x);
  sky_and_v = vec4(lighting.sky * haze.transmittance / pi, uv.y);
  glow_and_sheen = vec4(haze.glow, 0.02 + 0.75 * pow(grazing, 6.0));
  to_sun = view.to_sun * frame;
  return to_eye;
}
