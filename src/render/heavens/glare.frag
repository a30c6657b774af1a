#version 450
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/heavens/beyond.glsl"
#include "render/heavens/glare.glsl"

layout(location = 0) in vec2 place;
layout(location = 1) flat in vec3 strength;
layout(location = 2) flat in vec3 background;

layout(location = 0) out vec4 colour;

// As in the eye (Vos 1984), a core falls with the cube of the angle, and a veil with its square.
void main() {
  float angle2 = dot(place, place);
  float widths2 = angle2 / (glare.width * glare.width);
  float core = inversesqrt(1.0 + widths2);
  float fade = max(1.0 - angle2 / (glare.reach * glare.reach), 0.0);
  float spread = (core * core * core + 2.0 / (36.0 + widths2)) * fade * fade;
  vec3 light = added(strength * spread, background);
  // The film rounds what is under the glare a second time.
  if (!linear_output) light += min(light, dither(gl_FragCoord.yx - view.principal_point.yx));
  colour = vec4(light, 0.0);
}
