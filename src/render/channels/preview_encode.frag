#version 450

layout(push_constant) uniform Projector { float gamma; } projector;
layout(binding = 1) uniform sampler2D light;
layout(location = 0) out vec4 colour;

void main() {
  colour = vec4(pow(max(texelFetch(light, ivec2(gl_FragCoord.xy), 0).rgb, 1e-20), vec3(1.0 / projector.gamma)), 1.0);
}
