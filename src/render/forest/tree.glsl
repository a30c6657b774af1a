// What the shaders of trees share. Define VARYING as `in` or `out` first.

layout(location = 0) VARYING vec3 in_atlas;
// Radiances as they come to the eye: of a leaf square to the key light, of one under the whole sky, and of the air.
layout(location = 2) flat VARYING vec3 key;
layout(location = 3) flat VARYING vec3 sky;
layout(location = 4) flat VARYING vec3 glow;
// The key light's direction along the atlas's right and up and towards the eye, and what the crown's own slope adds.
layout(location = 5) flat VARYING vec4 to_key;
// How many times brighter snow makes what faces up.
layout(location = 1) flat VARYING vec3 snow;
