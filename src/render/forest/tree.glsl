// What the shaders of trees share. Define VARYING as `in` or `out` first.

layout(constant_id = 16) const int film_samples = 1;

// In the atlas of tree_shapes.h.
layout(location = 0) VARYING vec2 in_atlas;
layout(location = 1) VARYING vec3 offset;
// Radiances as they come to the eye: of a leaf square to the key light, of one under the whole sky, and of the air.
layout(location = 2) flat VARYING vec3 key;
layout(location = 3) flat VARYING vec3 sky;
layout(location = 4) flat VARYING vec3 glow;
// The key light's direction along the atlas's right and up and towards the eye, and what the crown's own slope adds.
layout(location = 5) flat VARYING vec4 to_key;
// The mipmap; and how many times brighter snow makes what faces up.
layout(location = 6) flat VARYING vec4 mipmap_and_snow;
