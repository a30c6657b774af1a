#version 450
#define CUSTOM
#include "render/models/model_vertex.glsl"
