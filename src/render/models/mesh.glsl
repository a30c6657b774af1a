// One mesh's draw; the twin of MeshConstants in model_pass.cpp.
layout(push_constant) uniform Mesh {
  // Its rows.
  mat3x4 offset_from_mesh;
  // As model::Material has them.
  vec4 colour;
  vec3 emissive;
  // -1 if it is opaque, -2 if it is blended, and -3 if it is glass.
  float cutoff;
  vec3 specular;
  float bumpiness;
  float metallic;
  float roughness;
  uint shading;
  uint label;
  // A bit for each that may shade it.
  uint shadow_windows;
  // As terrain_shadows.h has it.
  float clearance;
  float clearance_per_metre;
} mesh;
