#version 450
#include "render/overlay/ply.glsl"

layout(binding = 1) uniform sampler2D feed;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() { colour = vec4(textureLod(feed, uv, 0.0).rgb, 1.0) * ply.opacity; }
