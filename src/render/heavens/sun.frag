#version 450
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/heavens/beyond.glsl"
#include "render/heavens/disc.glsl"

layout(location = 0) in vec2 place;
layout(location = 1) in vec3 background;

layout(location = 0) out vec4 colour;

// A power of the cosine (Hestroffer and Magnan 1998), with a mean of 1 over the disc.
vec3 limb_darkening(float radius) {
  const vec3 exponent = vec3(0.44, 0.51, 0.63);
  return (1.0 + 0.5 * exponent) * pow(vec3(max(1.0 - radius * radius, 0.02)), 0.5 * exponent);
}

// Baumbach's law, in millionths of the disc's radiance. It fades out before the square ends.
float corona(float radius) {
  const vec3 powers = vec3(-2.5, -7.0, -17.0);
  return dot(vec3(0.0532, 1.425, 2.565), pow(vec3(max(radius, 1.0)), powers)) *
         (1.0 - smoothstep(2.0, 5.0, radius));
}

void main() {
  mat2 pixel = mat2(dFdx(place), dFdy(place));
  float width = sqrt(abs(determinant(pixel))) / float(disc.samples);
  int count = disc.samples * disc.samples;
  vec3 surface = vec3(0.0);
  float cover = 0.0;
  float halo = 0.0;
  for (int i = 0; i < count; ++i) {
    vec2 at = place + pixel * sample_in_pixel(i);
    float radius = length(at);
    float clear = covered_share(distance(at, disc.shadow.xy) - disc.umbra, width);
    float share = max(covered_share(1.0 - radius, width) + clear - 1.0, 0.0) / float(count);
    surface += share * limb_darkening(radius);
    cover += share;
    halo += clear * corona(radius) / float(count);
  }

  vec3 through = share_reaching_eye(turned(disc.planet_from_disc, ray_to(place)));
  vec3 around = shown(disc.eclipsed * through, 3.0) * halo;
  colour = vec4(disc.sunlit * through * surface + around, 0.0);
  if (!disc.is_picture) return;

  // A low Sun keeps its colour.
  float ceiling = 5.0 + 8.0 * through.g + 6.0 * peak_of(background);
  vec3 face = dazzling(disc.sunlit * through, ceiling) * surface / max(cover, 1e-6);
  // The edge is smoothed in the display's values, or it would be white or nothing.
  vec3 without = min(to_display(background + around), 1.0);
  vec3 with_face = min(to_display(background + around + face), 1.0);
  vec3 edge = from_display(mix(without, with_face, cover)) - from_display(without);
  colour.rgb = added(max(edge, face * pow(cover, 8.0)) + around, background);
}
