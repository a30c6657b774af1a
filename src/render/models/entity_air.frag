#version 450
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/shading/daylight.glsl"
#include "render/models/entity_air.glsl"

layout(binding = 24, std430) readonly buffer Entities { vec4 offsets[]; };

layout(location = 0) out vec4 texel;

void main() {
  uvec2 at = uvec2(gl_FragCoord.xy);
  vec3 offset = offsets[at.y * entities_in_row + at.x / texels_for_each].xyz;
  Haze haze = haze_before(offset * view.air_from_offset);
  Daylight light = daylight_at(in_air(offset));
  uint part = at.x % texels_for_each;
  texel = vec4(part == 0 ? light.key : part == 1 ? light.sky : haze.glow, haze.transmittance[part]);
}
