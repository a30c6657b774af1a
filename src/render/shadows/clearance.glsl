// Terrain shadows, from the *clearance* of the key light: the degrees by which its centre stands over the skyline.
// Needs view.glsl.

// The share of its disc that shows, within 0.06 of the true segment, where the clearance strays by `blur` either way.
float share_across(float clearance, float blur) {
  float across = 1.15 * length(vec2(degrees(view.key.radius), blur));
  return smoothstep(-across, across, clearance);
}

// The same over a pixel.
float share_over_skyline(float clearance) { return share_across(clearance, 0.7 * fwidth(clearance)); }
