#version 450
#include "render/terrain/lit_vertex.glsl"

void main() { light_vertex(); }
