#version 450

#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/shading/daylight.glsl"
#include "render/weather/march.glsl"
#include "render/weather/layers.glsl"
#include "render/weather/dust.glsl"

layout(push_constant) uniform Rays {
  // From a place among the veil's texels, and 1.
  mat3 direction_from_texel;
  int dust_count;
} rays;

layout(location = 0) out uvec4 texel;

void main() {
  vec3 direction = normalize(rays.direction_from_texel * vec3(gl_FragCoord.xy, 1.0));
  Gathered sum = Gathered(vec3(0.0), 0.0, vec4(0.0), 0.0);
  float end = sky_range;
  if (with_dust) {
    vec2 principal = view.weather.to_veil.xy + view.principal_point * view.weather.to_veil.z;
    float stagger = 0.5 + (cloud_steps > 40 ? 200.0 : 40.0) * dither(gl_FragCoord.xy - principal);
    int next = 0;
    do {
      march_dust(sum, end, dusts[next], direction, stagger);
    } while (++next < rays.dust_count);
  }
  if (has_air && sum.depth < opaque_depth) march_layers(sum, direction, end, view.pixel_angle / view.weather.to_veil.z);
  texel = texel_of(sum);
}
