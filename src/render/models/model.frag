#version 450
#include "render/shading/view.glsl"
#include "render/shading/reflection.glsl"
#include "render/models/mesh.glsl"

layout(binding = 1) uniform sampler2D colour_texture;

layout(location = 0) in vec3 offset;
layout(location = 1) in vec2 uv;
layout(location = 2) centroid in vec4 tint;
layout(location = 3) centroid in vec3 normal;
layout(location = 4) in vec3 sun;
layout(location = 5) in vec3 sky;
layout(location = 6) in vec4 glow_and_transmittance;

layout(location = 0) out vec4 colour;

// The radiance from one direction: the sky above, and below it the sunlit ground, blurred together over `blur`.
vec3 surroundings(vec3 direction, vec3 up, float blur) {
  const vec3 ground_albedo = vec3(0.12, 0.13, 0.12);
  vec3 ground = ground_albedo * (sun * max(dot(up, view.to_sun), 0.0) + sky);
  return mix(ground, 1.3 * sky, smoothstep(-blur, blur, dot(direction, up))) / pi;
}

void main() {
  vec4 paint = tint * texture(colour_texture, uv, -0.5);
  if (paint.a < mesh.cutoff) discard;
  vec3 facing = normalize(gl_FrontFacing ? normal : -normal);
  vec3 to_eye = normalize(-offset);
  vec3 up = up_at(in_air(offset));

  vec3 head_on = mix(vec3(0.04), paint.rgb, mesh.metallic);
  vec3 mirrored = mix(fresnel(head_on, dot(facing, to_eye)), head_on, mesh.roughness);
  vec3 matte = paint.rgb * (1.0 - mesh.metallic) * (1.0 - mirrored);
  float alpha = max(mesh.roughness * mesh.roughness, 0.02);
  vec3 radiance = matte * (sun * max(dot(facing, view.to_sun), 0.0) / pi + surroundings(facing, up, 1.0)) +
                  sun * highlight(facing, to_eye, view.to_sun, alpha, head_on) +
                  mirrored * surroundings(reflect(-to_eye, facing), up, 0.05 + alpha) +
                  mesh.emissive * glow_and_transmittance.a + glow_and_transmittance.rgb;
  colour = vec4(to_display(radiance), paint.a);
}
