#version 450
#include "render/shading/view.glsl"
#include "render/heavens/sky_box.glsl"

layout(push_constant) uniform Film { mat4 way_from_clip; } film;

layout(location = 0) out vec3 on_cube;

void main() {
  gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0, 0.0, 1.0);
  on_cube = on_sky_box((film.way_from_clip * gl_Position).xyz);
}
