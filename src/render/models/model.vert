#version 450
#include "render/models/model_vertex.glsl"
