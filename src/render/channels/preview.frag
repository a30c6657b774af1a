#version 450
// The light that a projector gives for its picture.
#include "render/develop/resample.glsl"

layout(push_constant) uniform Projector { float gamma; } projector;
layout(binding = 1) uniform sampler2D picture;
layout(location = 0) in vec2 place;
layout(location = 0) out vec4 light;

void main() {
  vec3 squared = light_at(picture, place * vec2(textureSize(picture, 0)), true);
  light = vec4(pow(max(squared, 1e-20), vec3(0.5 * projector.gamma)), 1.0);
}
