#version 450
// Blurs along edges, and never across them: after Lottes 2009, "FXAA".
#include "render/develop/framing.glsl"

layout(binding = 1) uniform sampler2D film;
layout(location = 0) out vec4 colour;

vec3 read(vec2 pixel) { return textureLod(film, pixel / vec2(textureSize(film, 0)), 0.0).rgb; }

float tone_of(vec3 value) { return dot(value, vec3(0.3, 0.55, 0.15)); }

float tone_at(vec2 pixel) { return tone_of(read(pixel)); }

void main() {
  vec2 pixel = gl_FragCoord.xy + framing.corner;
  vec4 corners = vec4(tone_at(pixel + vec2(-0.5, -0.5)), tone_at(pixel + vec2(0.5, -0.5)),
                      tone_at(pixel + vec2(-0.5, 0.5)), tone_at(pixel + vec2(0.5, 0.5)));
  vec2 along = vec2(dot(corners, vec4(1.0, 1.0, -1.0, -1.0)), dot(corners, vec4(-1.0, 1.0, -1.0, 1.0)));
  float contrast = length(along);
  along /= contrast + 1e-6;
  // An edge that is nearly level has long steps.
  float reach = min(0.4 / (min(abs(along.x), abs(along.y)) + 0.1), 1.4) * smoothstep(0.04, 0.16, contrast);
  vec3 smoothed = 0.5 * (read(pixel + along * reach) + read(pixel - along * reach));
  // The side of a small spot, such as a lamp, is no edge: along it lies what is darker than all around.
  vec2 darker = min(corners.xy, corners.zw);
  float spot = smoothstep(0.0, 0.03, min(darker.x, darker.y) - tone_of(smoothed));
  colour = vec4(mix(smoothed, texelFetch(film, ivec2(pixel), 0).rgb, spot), 1.0);
}
