#version 450
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/heavens/beyond.glsl"
#include "render/heavens/glare.glsl"
#include "render/heavens/sky_box.glsl"

// Tangents from the source.
layout(location = 0) out vec2 place;
layout(location = 1) flat out vec3 strength;
layout(location = 2) flat out vec3 background;

void main() {
  place = square_corner(gl_VertexIndex) * glare.reach;
  gl_Position = clip_of_sky(turned(glare.planet_from_glare, vec3(place, -1.0)));
  if (glare.over_all) gl_Position.z = 0.999 * gl_Position.w;

  vec3 source = turned(glare.planet_from_glare, vec3(0.0, 0.0, -1.0));
  vec3 light = glare.radiance * share_reaching_eye(source, glare.source_radius);
  strength = dazzling(light, glare.ceiling) * glare.in_sight;
  if (with_sky_box && glare.over_all) strength *= 1.0 - sky_box_texel(source, 2.0 * glare.source_radius).a;
  // What the glare falls on is not known, so it is taken to be like the sky overhead.
  background = linear_output ? vec3(0.0) : vec3(luminance(sky_behind(up_at(view.eye_in_air))));
}
