#version 450

layout(location = 0) in vec3 offset;
layout(location = 0) out uvec2 range_and_label;

const uint terrain_label = 1;

void main() { range_and_label = uvec2(floatBitsToUint(length(offset)), terrain_label); }
