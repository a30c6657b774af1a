// Terrain shadows, from the *clearance* of the key light: the degrees by which its centre stands over the skyline.
// Needs view.glsl.

// The share of its disc that shows, within 0.06 of the true segment. It is spread over at least a pixel.
float share_over_skyline(float clearance) {
  float across = 1.15 * length(vec2(degrees(view.key.radius), 0.7 * fwidth(clearance)));
  return smoothstep(-across, across, clearance);
}
