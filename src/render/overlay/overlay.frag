#version 450

layout(binding = 1) uniform sampler2D atlas;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 tint;

layout(location = 0) out vec4 colour;

void main() { colour = tint * textureLod(atlas, uv, 0.0); }
