#version 450
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/heavens/beyond.glsl"
#include "render/heavens/disc.glsl"

layout(location = 0) out vec2 place;
layout(location = 1) out vec3 background;

void main() {
  place = square_corner(gl_VertexIndex) * disc.reach;
  vec3 way = turned(disc.planet_from_disc, vec3(place * disc.tan_radius, -1.0));
  gl_Position = clip_of_sky(way);
  background = sky_behind(normalize(way));
}
