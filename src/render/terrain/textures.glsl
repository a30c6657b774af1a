// A tile's textures, which tile.h describes.

layout(binding = 9) uniform sampler2D colour_texture;
layout(binding = 10) uniform sampler2D surface_texture;

vec3 normal_of(vec4 surface) {
  vec2 tilt = (surface.xy * 1023.0 - 512.0) / 511.0;
  return vec3(tilt, sqrt(max(1.0 - dot(tilt, tilt), 0.0)));
}

// In the tangent frame.
vec3 normal_at(vec2 at, float mipmap) { return normal_of(textureLod(surface_texture, at, mipmap)); }

vec3 albedo_at(vec2 at, float mipmap) {
  vec3 root = textureLod(colour_texture, at, mipmap).rgb;
  return root * root;
}
