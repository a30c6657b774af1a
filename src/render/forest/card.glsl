// Places a corner of a card. Needs view.glsl.

// The twin of Card in tree_pass.cpp.
struct Card {
  vec3 centre;
  float cell;
  vec3 upright;
  float half_width;
  vec3 albedo;
  float openness;
  vec3 outward;
  uint place;
};
layout(binding = 24, std430) readonly buffer Cards { Card cards[]; };

struct Corner {
  vec3 offset;
  // In the atlas of tree_shapes.h, and the mipmap.
  vec3 in_atlas;
  // The atlas's right and up, and the way to the eye.
  mat3 axes;
};

Corner corner_of(Card card) {
  vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1 & 1) * 2.0 - 1.0;
  float range = length(card.centre);
  vec3 to_eye = -card.centre / range;
  vec3 up = normalize(card.upright);
  vec3 right = normalize(cross(up, to_eye));
  vec2 place = (vec2(mod(card.cell, 4.0), floor(card.cell / 4.0)) + 0.5 + vec2(0.485, -0.485) * corner) / vec2(4.0, 5.0);
  float width = abs(card.half_width);
  float pixels = 2.0 * sqrt(width * min(length(card.upright), 3.0 * width)) / (range * view.pixel_angle);
  return Corner(card.centre + right * (corner.x * card.half_width) + card.upright * corner.y,
                vec3(place, min(log2(256.0 / pixels) - 0.4, 5.5)), mat3(right * sign(card.half_width), up, to_eye));
}
