#version 450

layout(binding = 7) uniform sampler2D depths;
const vec2 sample_from_centre = vec2(0.0);

ivec2 depth_size() { return textureSize(depths, 0); }
float depth_at(ivec2 pixel) { return texelFetch(depths, pixel, 0).r; }

#include "render/lights/point_vertex.glsl"
