// The part of the view's uniforms that lamps.glsl reads; lamp_uniforms.h is its twin.

// As local_light.h has it. A directional light has lux for `candela`, and only `axis` besides.
// A patch has minus the square of its radius for `edge_sharpness`, and for `outer_chord` 0 if bakes hold its light,
// or else 1. `inverse_range2` is negative if bakes know of the light.
struct Light {
  vec4 offset_and_inverse_range2;
  vec4 candela_and_outer_chord;
  vec4 axis_and_edge_sharpness;
};

// As beams.h has it.
struct Beam {
  mat4 clip_from_offset;
  Light light;
  float texel;
};

struct Lamps {
  // Of the clusters' tiles.
  int tile_shift;
  int columns;
  int beam_count;
  // The directional lights come last.
  int first_directional;
  int light_count;
  // The exposed radiance that the film can hold.
  float brightest;
  // An eye that is set for the night still adapts to a pool of light, from one over this exposed illuminance.
  float adaptation;
  Beam beams[6];
};
