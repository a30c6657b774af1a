#version 450
#include "render/shading/view.glsl"
#include "render/heavens/sky_box.glsl"

layout(push_constant) uniform Film { layout(offset = 64) float brightest; } film;

layout(location = 0) in vec3 on_cube;

// Multiplied by its alpha.
layout(location = 0) out vec4 colour;

void main() {
  vec4 texel = texture(sky_box, on_cube);
  vec3 paint = paint_of(texel);
  vec3 value = view.sky_box_white < 0.0 ? srgb_of(paint) : to_display(paint * view.sky_box_white);
  colour = vec4(min(linear_output ? sky_box_radiance(paint) : value, film.brightest), 1.0) * texel.a;
}
