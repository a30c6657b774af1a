// The twin of DevelopConstants in darkroom.cpp.
layout(push_constant) uniform Framing {
  // In pixels of the film: the picture's top left corner, and the principal point.
  vec2 corner;
  vec2 principal_point;
} framing;
