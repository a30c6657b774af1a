// The twin of the constants in laminator.cpp.
layout(push_constant) uniform Ply {
  // Pixels.
  vec2 corner;
  vec2 top;
  vec2 left;
  vec2 sheet;
  float opacity;
} ply;
