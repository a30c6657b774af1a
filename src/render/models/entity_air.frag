#version 450
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/shading/daylight.glsl"
#include "render/models/entity_air.glsl"

layout(binding = 24, std430) readonly buffer Entities { vec4 offsets[]; };

layout(location = 0) out uvec4 texel;

void main() {
  uvec2 at = uvec2(gl_FragCoord.xy);
  vec3 offset = offsets[at.y * entities_in_row + at.x].xyz;
  texel = texel_of(haze_before(offset * view.air_from_offset), daylight_at(in_air(offset)));
}
