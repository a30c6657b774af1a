// One draw's material; the twin of MeshConstants in model_pass.cpp.
layout(push_constant) uniform Mesh {
  // As model::Material has them.
  vec3 emissive;
  // -1 if it is opaque, -2 if it is blended, and -3 if it is glass.
  float cutoff;
  vec3 specular;
  float bumpiness;
  float metallic;
  float roughness;
  uint shading;
  // A bit for each that may shade it.
  uint shadow_windows;
  uint style;
  // A lit model's backs are drawn by themselves.
  bool is_back;
#ifdef CUSTOM
  float time;
  vec4 values[4];
#endif
} mesh;

// As look.h has them.
const uint picture = 1;
const uint lettering = 2;
const uint wire_squares = 3;
const uint wire_triangles = 4;
