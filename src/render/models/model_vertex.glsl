// The vertex shader of models.
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/shading/daylight.glsl"
#include "render/models/entity_air.glsl"
#include "render/models/instance.glsl"
#include "render/models/mesh.glsl"
#include "render/models/baked.glsl"

// A material has a texture of its own here, and so never reads the table.
#ifndef CUSTOM
layout(binding = 13) uniform usampler2D entity_air;
#endif

layout(location = 0) out vec3 offset;
layout(location = 1) out vec2 uv;
layout(location = 2) out vec4 tint;
layout(location = 3) out vec3 normal;
// Unless the air is worked out for each pixel.
layout(location = 4) out vec3 key;
layout(location = 5) out vec3 sky;
layout(location = 6) out vec3 glow;
layout(location = 7) out vec3 transmittance;
layout(location = 8) out float clearance;
// Its opacity and gloss; 1 if `tint` replaces the colours of textures; and how far `probe` has faded in.
layout(location = 9) flat out vec4 look;
layout(location = 10) out vec4 lamps_and_openness;
layout(location = 11) out vec4 key_and_lamp_share;
layout(location = 12) out mat3x4 probe;
#ifdef CUSTOM
layout(location = 15) out vec3 own_position;
#else
// In place of the four above, where no entity of the draw works out its own.
layout(location = 15) flat out uvec4 tabled_air;
#endif

void main() {
  Posed posed = posed_vertex();
  vec3 way = posed.offset;
  offset = way;
  gl_Position = view.clip_from_offset * vec4(way, 1.0);
  // Exporters often give a face's back a face of its own, and mark both two-sided. The one that faces the eye must win.
  gl_Position.z *= 1.0 + 2e-4 * clamp(20.0 * dot(posed.normal, normalize(-way)), -1.0, 0.0);
  uv = mesh_uv;
#ifdef CUSTOM
  own_position = mesh_position;
#endif
  tint = mesh_tint;
  if (with_looks) {
    vec2 gloss_and_replacing = unpackHalf2x16(instance_look.z);
    tint = vec4(coat_of_instance().rgb * mix(mesh_tint.rgb, vec3(1.0), gloss_and_replacing.y), mesh_tint.a);
  }
  float faded_in = with_ground_light && !has_air ? bounce_of_instance().y : 0.0;
  look = vec4(coat_of_instance().a, unpackHalf2x16(instance_look.z), faded_in);
  normal = posed.normal;
  if (with_baked_light) read_baked_light(lamps_and_openness, key_and_lamp_share);
  if (with_ground_light && !has_air) probe = ground_probe_at(way) * faded_in;
  clearance = uintBitsToFloat(instance.x) + uintBitsToFloat(instance.y) * dot(way, up_at(view.eye_in_air));
  if (air_per_pixel) return;
  uvec4 texel = uvec4(0u);
#ifndef CUSTOM
  uint place = max(instance.z, 1u) - 1u;
  texel = texelFetch(entity_air, ivec2(place % entities_in_row, place / entities_in_row), 0);
  tabled_air = texel;
#endif
  Haze haze = haze_in(texel);
  Daylight light = daylight_in(texel);
  if (with_own_air && instance.z == 0) {
    haze = haze_before(way * view.air_from_offset);
    light = daylight_at(in_air(way));
  }
  key = light.key;
  sky = light.sky;
  glow = haze.glow;
  transmittance = haze.transmittance;
}
