// The twin of Glare in discs.h, which explains it.

layout(push_constant) uniform Glare {
  vec4 planet_from_glare;
  vec3 radiance;
  float source_radius;
  float ceiling;
  float in_sight;
  float width;
  float reach;
  bool over_all;
} glare;
