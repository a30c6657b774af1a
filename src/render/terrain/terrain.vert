#version 450
#include "render/shading/view.glsl"
#include "render/terrain/setting.glsl"
#include "render/terrain/vertex.glsl"
#include "render/water/swell.glsl"

#define VARYING out
#include "render/terrain/varyings.glsl"

void main() {
  mat3 frame;
  vec3 offset = place_vertex(frame);
  offset += frame[2] * swell_at(offset);
  gl_Position = view.clip_from_offset * vec4(offset, 1.0);
  offset_and_one = vec4(offset, 1.0);
  in_facet = offset;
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
