#version 450
#include "render/shading/view.glsl"
#include "render/terrain/setting.glsl"
#include "render/terrain/vertex.glsl"
#include "render/water/swell.glsl"

#define VARYING out
#include "render/terrain/varyings.glsl"

void main() {
  mat3 frame;
  offset_and_one = vec4(place_vertex(frame), 1.0);
  offset_and_one.xyz += frame[2] * swell_at(offset_and_one.xyz);
  gl_Position = view.clip_from_offset * offset_and_one;
  in_facet = offset_and_one.xyz;
  uv = tile.to_texture.xy + vec2(grid.xy) * (tile.to_texture.z / mesh_cells);
  detail_uv = tile.to_detail.xy + vec2(grid.xy) * (tile.to_detail.z / mesh_cells);

  // A morphing vertex can lie kilometres under the surface, when seen from orbit, so the light is that of its
  // true place.
  vec3 way = (tile.origin + own.xyz) * view.air_from_offset;
  true_height = length(view.eye_in_air + way) - view.planet_radius;
  if (air_per_pixel) return;
  Setting setting = setting_at(way, frame);
  vertex_key = setting.key;
  vertex_sky = setting.sky;
  vertex_glow_and_sheen = vec4(setting.glow, setting.sheen);
  vertex_transmittance = setting.transmittance;
  vertex_to_key = setting.to_key;
  vertex_to_eye = setting.to_eye;
}
