// Makes a triangle for each light point. Needs `depth_at`, `depth_size` and `sample_from_centre`, which
// describe the film's depths.
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#define VARYING out
#include "render/lights/point.glsl"

// As SeenPoint in gather.h.
struct Point {
  vec4 offset_and_size;
  vec4 candela_and_range;
};
layout(binding = 20) readonly buffer Seen { Point seen[]; };

vec2 pixel_of(vec4 clip) { return (0.5 * clip.xy / clip.w + 0.5) * vec2(depth_size()) - sample_from_centre; }

// How many times nearer than `depth` the four surfaces around a place on the film are. Beyond its edge the
// nearest pixels stand in, less what level ground would gain over the distance.
vec4 nearness_around(vec2 pixel, float depth, float gain_per_pixel) {
  ivec2 last = depth_size() - 1;
  vec2 corner = floor(pixel - 0.5);
  ivec2 low = clamp(ivec2(corner), ivec2(0), last);
  ivec2 high = clamp(ivec2(corner) + 1, ivec2(0), last);
  float beyond = distance(corner, clamp(corner, vec2(0.0), vec2(last - 1)));
  return vec4(depth_at(low), depth_at(ivec2(high.x, low.y)), depth_at(ivec2(low.x, high.y)), depth_at(high)) /
         (depth * (1.0 + min(beyond * gain_per_pixel, 1.0)));
}

// A lamp is in sight if little lies before it. It also is if what lies before it could be level ground drawn
// a few pixels too high, and the way to a place that much above the lamp is clear.
float share_in_sight(vec3 offset, float range, float size) {
  vec3 up = up_at(in_air(offset));
  float stray = points.mesh_pixels + 1.5;
  float gain_per_pixel = view.pixel_angle / max(abs(dot(up, offset)) / range, view.pixel_angle);
  float close = 1.0 + stray * view.pixel_angle + 1.5 * size / range;
  vec4 clip = view.clip_from_offset * vec4(offset, 1.0);
  vec4 raised = view.clip_from_offset * vec4(offset + up * (stray * view.pixel_angle * range), 1.0);
  float depth = clip.z / clip.w;
  vec2 pixel = pixel_of(clip);
  vec4 middle = nearness_around(pixel, depth, gain_per_pixel);
  vec4 above = nearness_around(pixel_of(raised), depth, gain_per_pixel);
  vec2 part = fract(pixel - 0.5);
  vec2 raised_part = fract(pixel_of(raised) - 0.5);
  vec4 clear = step(above, vec4(close));
  vec2 rows = mix(clear.xz, clear.yw, raised_part.x);
  vec4 seen_by = max(step(middle, vec4(close)),
                     step(middle, vec4(close + stray * gain_per_pixel)) * mix(rows.x, rows.y, raised_part.y));
  rows = mix(seen_by.xz, seen_by.yw, part.x);
  return clip.w > 0.0 ? mix(rows.x, rows.y, part.y) : 0.0;
}

float peak_of(vec3 colour) { return max(max(colour.r, colour.g), max(colour.b, 1e-30)); }

// Returns its radius, which grows a little once the display can give no more. Nearly white lamps burn white,
// and signal colours never do.
float shape_core(float radiance, vec3 hue, float radius) {
  float light = radiance * pow(1.0 + radiance / (0.3 + 8.0 * points.veil), -0.66);
  float palest = min(min(hue.r, hue.g), hue.b);
  shape = vec3(min(1.08 * cover_of(light), 1.0), min(1.6 * palest * palest, 1.0), 0.0);
  return max(radius, core_blur + 0.55 * smoothstep(1.0, 12.0, light));
}

// Returns how far it reaches. `flux` is as it would be with no air, and `depth` is the optical depth.
float shape_glare(float flux, float depth, float extinction, float lamp, float radius) {
  const float halo_share = 4e-4;
  float arriving = flux * exp(-depth);
  float glare = points.glare_slope * arriving * inversesqrt(1.0 + arriving / points.glare_knee) * radius;
  // Fog scatters forwards, so its halo outlasts the lamp.
  float fog = smoothstep(5e-4, 5e-3, extinction) * min(depth, 1.0);
  float halo = halo_share * fog * sqrt(flux * exp(-0.8 * depth));
  float beyond = max(pow(glare / points.veil, 1.0 / 3.0), points.widest_glare * halo / (halo + 6.0 * points.veil));
  // Glare that the core would hide is left out.
  float reach = lamp + min(beyond, points.widest_glare);
  shape = vec3(vec2(glare, halo / (1.0 + 2.0 * halo)) * smoothstep(1.5, 2.5, beyond), 1.0 / (reach * reach));
  return beyond > 1.5 ? reach : 0.0;
}

void main() {
  Point point = seen[gl_VertexIndex / 3];
  vec3 offset = point.offset_and_size.xyz;
  float size = point.offset_and_size.w;
  float range = point.candela_and_range.w;
  float metres_per_pixel = range * view.pixel_angle;

  // Allard's law.
  vec3 transmittance = haze_before(offset * view.air_from_offset).transmittance * unveiled_share(offset);
  float in_sight = share_in_sight(offset, range, size);
  // Exposed radiance times pixels.
  vec3 flux = point.candela_and_range.rgb * (in_sight * view.exposure / (metres_per_pixel * metres_per_pixel));

  float lamp = 0.5 * size / metres_per_pixel;
  float radius = max(lamp, core_blur);
  float area = pi * (radius * radius + 0.2 * core_blur * core_blur);
  flux *= 1.0 + (points.gain - 1.0) / (1.0 + lamp * lamp);
  vec3 arriving = flux * transmittance;
  vec3 hue = pow(max(arriving / peak_of(arriving) - 0.015, 1e-9) / 0.985, vec3(0.45));
  hue_and_radius = vec4(points.measuring ? arriving / area : hue, radius);
  float reach = radius + core_blur;
  if (draws_glare) {
    float depth = -log(max(transmittance.g, 1e-20));
    reach = shape_glare(peak_of(flux), depth, depth / range, lamp, radius);
  } else if (!points.measuring) {
    hue_and_radius.w = shape_core(peak_of(arriving) / area, hue, radius);
    reach = hue_and_radius.w + core_blur;
  }

  vec3 ahead = offset / range;
  vec3 right = normalize(cross(ahead, abs(ahead.z) < 0.7 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0)));
  int corner = gl_VertexIndex % 3;
  from_middle = reach * (corner == 0 ? vec2(0.0, 2.0) : vec2(corner == 1 ? -1.7321 : 1.7321, -1.0));
  vec3 aside = right * from_middle.x + cross(ahead, right) * from_middle.y;
  vec4 clip = view.clip_from_offset * vec4(ahead + aside * view.pixel_angle, 0.0);
  gl_Position = in_sight > 0.0 ? vec4(clip.xy, 1e-3, clip.w) : vec4(0.0, 0.0, -1.0, 1.0);
}
