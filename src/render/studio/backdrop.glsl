// The twin of BackdropConstants in backdrop_pass.cpp.
layout(push_constant) uniform Backdrop {
  // From the picture's x, y and 1 to a way along the planet's axes that reaches a metre ahead.
  mat3 way_from_clip;
  // The local frame's x axis.
  vec3 across;
  // Of the eye over the floor.
  float height;
  // Linear, as it is shown; negative for the usual.
  vec3 background;
  // The share of the floor's light that a shadow takes.
  float shade;
  // In the finest lines' spacings.
  vec2 eye_on_grid;
  // Metres.
  float spacing;
  float grid_reach;
  // Of every line, every tenth and every hundredth.
  vec3 strengths;
  uint shadow_windows;
} backdrop;

// Only the grid's lines are drawn, over what lies beyond the floor.
layout(constant_id = 16) const bool lines_only = false;
