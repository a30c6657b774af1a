// What the shaders of light points share. Define VARYING as `in` or `out` first.
// A sprite faces the eye and is measured in pixel angles, so it is the same wherever the eye looks.

// The twin of PointConstants in point_pass.cpp.
layout(push_constant) uniform Points {
  // By which a lamp smaller than a pixel is shown brighter than it is.
  float gain;
  // The exposed radiance below which glare is lost in the background.
  float veil;
  // The display's value at which the glare of many lamps stops adding up.
  float glare_ceiling;
  // Glare grows with a lamp's flux up to the knee, and then with its root.
  float glare_slope;
  float glare_knee;
  float widest_glare;
  // By which the terrain's mesh may stray.
  float mesh_pixels;
  // The picture holds radiance.
  bool measuring;
} points;

// Glare and halos are drawn first, and then all the cores, so that no lamp takes a neighbour's colour.
layout(constant_id = 16) const bool draws_glare = false;

layout(location = 0) VARYING vec2 from_middle;
// The display's colour at full strength, or else the radiance of the core. Then the core's radius.
layout(location = 1) flat VARYING vec4 hue_and_radius;
// Of a core: the cover at its middle, and how far it burns to white. Otherwise the strengths of the glare and of the
// halo, and one over the square of their reach.
layout(location = 2) flat VARYING vec3 shape;

// The core fades over this far on each side of its radius, which is never less. At this width, its sum over
// the pixels hardly depends on where it lies among them.
const float core_blur = 0.8;

// From an exposed radiance to the display: a gamma of 2, between a straight toe and a shoulder.
float cover_of(float light) { return light * inversesqrt((light + points.veil) * (light + 0.6)); }
