// What a material's own code is given; docs/textures.md describes it. model_pass.cpp has the same bindings.

layout(binding = 8) uniform sampler2D texture0;
layout(binding = 9) uniform sampler2D texture1;
layout(binding = 10) uniform sampler2D texture2;
layout(binding = 11) uniform sampler2D texture3;
layout(binding = 12) uniform sampler2D texture4;
layout(binding = 13) uniform sampler2D texture5;
layout(binding = 14) uniform sampler2D texture6;
layout(binding = 18) uniform sampler2D texture7;
layout(binding = 19) uniform sampler2D texture8;
layout(binding = 25) uniform sampler2D texture9;
layout(binding = 26) uniform sampler2D texture10;
layout(binding = 27) uniform sampler2D texture11;
layout(binding = 28) uniform sampler2D texture12;
layout(binding = 29) uniform sampler2D texture13;
layout(binding = 30) uniform sampler2D texture14;
layout(binding = 31) uniform sampler2D texture15;

layout(location = 15) in vec3 own_position;

struct Surface {
  vec2 uv;
  vec3 position;
  vec3 to_eye;
  float time;
  float values[16];

  vec3 colour;
  float opacity;
  vec3 normal;
  float metallic;
  float roughness;
  vec3 emissive;
  bool unlit;
};

void surface(inout Surface it);

void describe_surface(vec3 to_eye, inout vec4 paint, inout vec3 facing, inout Finish finish, inout vec3 emitted, out bool is_unlit) {
  mat3 planet_from_level = mat3(view.east, view.north, cross(view.east, view.north));
  float values[16];
  for (int i = 0; i < 16; ++i) values[i] = mesh.values[i / 4][i % 4];
  Surface it = Surface(uv, own_position, to_eye * planet_from_level, mesh.time, values, paint.rgb, paint.a, facing * planet_from_level,
                       finish.metallic, finish.roughness, mesh.emissive, mesh.shading == unlit);
  surface(it);
  paint = clamp(vec4(it.colour, it.opacity), 0.0, 1.0);
  facing = normalize(planet_from_level * it.normal);
  finish.metallic = clamp(it.metallic, 0.0, 1.0);
  finish.roughness = it.roughness;
  emitted = it.emissive * view.exposure;
  is_unlit = it.unlit;
}
