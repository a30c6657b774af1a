#version 450
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/terrain/tile.glsl"
#include "render/terrain/mipmap.glsl"
#include "render/terrain/textures.glsl"

layout(binding = 7) uniform sampler2D drape_texture;

layout(location = 0) in vec3 offset;
layout(location = 1) in vec2 in_tile;
layout(location = 2) in vec3 place;

layout(location = 0) out vec4 colour;

void main() {
  vec4 paint = texture(drape_texture, place.xy + 0.5);
  // A light of its own from the north-west keeps the relief, also in the dark.
  vec2 uv = tile.to_texture.xy + in_tile * tile.to_texture.z;
  vec3 normal = normal_at(uv, max(mipmap_for(uv), tile.least_mipmap));
  float relief = clamp(0.9 + 0.6 * dot(tangent_frame(offset) * vec3(normal.xy, 0.0), view.north - view.east), 0.4, 1.15);
  colour = vec4(recorded(radiance_shown_as(min(paint.rgb * relief, 0.92))), place.z > 0.0 && max(abs(place.x), abs(place.y)) < 0.5 ? paint.a : 0.0);
}
