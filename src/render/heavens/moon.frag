#version 450
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/heavens/beyond.glsl"
#include "render/heavens/disc.glsl"
#include "render/heavens/globe.glsl"

// Lommel and Seeliger's law, by which a full Moon is as bright at the limb as in the middle.
vec3 radiance_of(Spot spot, GlobeLight light) {
  float lit = max(spot.cos_sun, 0.0);
  float scattering = 2.0 * lit / (lit + spot.cos_eye);
  // The umbra is darkest at its centre.
  float depth = distance(spot.normal - disc.to_sun * spot.cos_sun, disc.shadow) / disc.umbra;
  vec3 sunlight = mix(light.eclipsed * (0.4 + 1.2 * min(depth * depth, 1.0)), light.sunlit, spot.uneclipsed);
  return spot.albedo * (sunlight * scattering + light.shine) * covered_share(1.0 - spot.radius, spot.width);
}

void main() { draw_globe(vec3(2.4, 0.7, 0.06)); }
