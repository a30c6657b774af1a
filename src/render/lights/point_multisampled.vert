#version 450

layout(binding = 7) uniform sampler2DMS depths;
// The first of four, in the standard pattern.
const vec2 sample_from_centre = vec2(-0.125, -0.375);

ivec2 depth_size() { return textureSize(depths); }
float depth_at(ivec2 pixel) { return texelFetch(depths, pixel, 0).r; }

#include "render/lights/point_vertex.glsl"
