// What the shaders of sprites share. Define VARYING as `in` or `out` first.

// As Sprite::Shape.
const uint puff = 0u;
const uint picture = 1u;
const uint streak = 2u;
const uint tail = 3u;

// From -1 to 1; and its height over the ground, in radii.
layout(location = 0) VARYING vec3 place;
// Radiances as they come to the eye: of its side that faces the key light, of all that is the same on every side, and
// of the air before it.
layout(location = 1) flat VARYING vec4 key_and_opacity;
layout(location = 2) flat VARYING vec3 even;
layout(location = 3) flat VARYING vec3 glow;
// The key light's direction across it, and where it lies in the noise.
layout(location = 4) flat VARYING vec4 to_key_and_seed;
layout(location = 5) flat VARYING uint shape;
