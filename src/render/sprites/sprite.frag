#version 450

#include "render/shading/view.glsl"
#include "render/weather/clouds.glsl"
#define VARYING in
#include "render/sprites/sprite.glsl"

layout(constant_id = 17) const bool has_picture = false;
layout(binding = 7) uniform sampler2D picture_texture;

// Multiplied by its alpha.
layout(location = 0) out vec4 colour;

void main() {
  vec2 squares = min(place.xy * place.xy, 1.0);
  float cover = (1.0 - squares.x) * (1.0 - squares.x) * (shape == tail ? (1.0 - place.y) * (1.0 - place.y) * min(8.0 + 8.0 * place.y, 1.0) * 0.25 : 1.0 - squares.y);
  float lit = 1.0;
  vec3 paint = vec3(1.0);
  if (has_picture) {
    vec4 texel = texture(picture_texture, vec2(0.5, -0.5) * place.xy + 0.5);
    paint = texel.rgb;
    cover = texel.a;
  } else if (shape == puff) {
    float billow = noise_at(vec3(0.3 * place.xy + to_key_and_seed.zw, 7.0 * to_key_and_seed.z));
    float inside = max(1.0 - squares.x - squares.y, 0.0);
    cover = smoothstep(0.0, 1.15, inside * (0.85 + 0.3 * billow));
    lit = max(1.0 + 0.7 * dot(place.xy, to_key_and_seed.xy) + 0.13 * billow, 0.0);
  }
  cover *= smoothstep(0.0, 0.6, place.z);

  float alpha = cover * key_and_opacity.a;
  colour = key_and_opacity.a > 0.0 ? vec4(recorded(paint * (key_and_opacity.rgb * lit + even) + glow), 1.0) * alpha
                                   : vec4(recorded(even * cover), 0.0);
}
