// One mesh's draw; the twin of MeshConstants in model_pass.cpp.
layout(push_constant) uniform Mesh {
  // Its rows.
  mat3x4 offset_from_mesh;
  vec4 colour;
  vec3 emissive;
  float cutoff;
  float metallic;
  float roughness;
  uint label;
} mesh;
