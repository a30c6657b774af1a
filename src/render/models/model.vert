#version 450
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/models/mesh.glsl"

layout(constant_id = 0) const int haze_steps = 4;

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 mesh_uv;
layout(location = 2) in vec4 mesh_tint;
layout(location = 3) in vec3 mesh_normal;

layout(location = 0) out vec3 offset;
layout(location = 1) out vec2 uv;
layout(location = 2) out vec4 tint;
layout(location = 3) out vec3 normal;
// The light has passed through the haze already.
layout(location = 4) out vec3 sun;
layout(location = 5) out vec3 sky;
layout(location = 6) out vec4 glow_and_transmittance;

void main() {
  offset = vec4(position, 1.0) * mesh.offset_from_mesh;
  gl_Position = view.clip_from_offset * vec4(offset, 1.0);
  uv = mesh_uv;
  tint = mesh_tint * mesh.colour;
  normal = normalize(inverse(mat3(mesh.offset_from_mesh)) * mesh_normal);

  Haze haze = haze_before(offset, haze_steps);
  Lighting lighting = lighting_at(in_air(offset), up_at(in_air(offset)));
  sun = lighting.sun * haze.transmittance;
  sky = lighting.sky * haze.transmittance;
  glow_and_transmittance = vec4(haze.glow, haze.transmittance.g);
}
