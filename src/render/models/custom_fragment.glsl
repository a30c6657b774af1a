// What a material's own code follows. The program holds it as text.
#version 450
#define CUSTOM
#include "render/models/model_fragment.glsl"
