// Draws the companion body. Needs disc.glsl.

layout(binding = 7) uniform sampler2D globe_map;

layout(location = 0) in vec2 place;
layout(location = 1) in vec3 background;

layout(location = 0) out vec4 colour;

// Where a ray meets the globe, or passes nearest to it. Vectors are along the disc's axes.
struct Spot {
  vec3 ray;
  vec3 normal;
  float cos_eye;
  float cos_sun;
  // Radii from the disc's centre, and the width of the sample.
  float radius;
  float width;
  vec3 albedo;
  // The share of the Sun that the eye's own planet leaves it.
  float uneclipsed;
};

// Disc's three lights, as they arrive at the eye.
struct GlobeLight {
  vec3 sunlit;
  vec3 eclipsed;
  vec3 shine;
};

Spot spot_at(vec2 at, float width) {
  float sine = disc.tan_radius * inversesqrt(1.0 + disc.tan_radius * disc.tan_radius);
  vec3 ray = ray_to(at);
  vec2 aside = ray.xy / sine;
  float aside2 = dot(aside, aside);
  // A sample on the limb stands for its inner part.
  float cos_eye = sqrt(max(1.0 - aside2, 0.25 * min(width, 0.1)));
  vec3 normal = normalize(vec3(-ray.z * aside, aside2 * sine) - ray * cos_eye);
  vec3 on_globe = turned(disc.globe_from_disc, normal);
  vec2 uv = vec2(0.5 + atan(on_globe.y, on_globe.x) / (2.0 * pi), acos(clamp(on_globe.z, -0.9995, 0.9995)) / pi);
  float cos_sun = dot(normal, disc.to_sun);
  return Spot(ray, normal, cos_eye, cos_sun, length(at), width, textureLod(globe_map, uv, disc.mipmap).rgb,
              smoothstep(disc.umbra, disc.penumbra, distance(normal - disc.to_sun * cos_sun, disc.shadow)));
}

vec3 radiance_of(Spot spot, GlobeLight light);

// `ceilings` are for the three lights.
void draw_globe(vec3 ceilings) {
  mat2 pixel = mat2(dFdx(place), dFdy(place));
  float width = sqrt(abs(determinant(pixel))) / float(disc.samples);
  vec3 through = share_reaching_eye(turned(disc.planet_from_disc, ray_to(place)));
  // A disc that is too small to show its markings may be brighter.
  ceilings.x *= 1.0 + min(4.0 * view.pixel_angle / disc.tan_radius, 2.0);
  GlobeLight light = GlobeLight(shown(disc.sunlit * through, ceilings.x), shown(disc.eclipsed * through, ceilings.y),
                                shown(disc.shine * through, ceilings.z));
  int count = disc.samples * disc.samples;
  vec3 sum = vec3(0.0);
  for (int i = 0; i < count; ++i) sum += radiance_of(spot_at(place + pixel * sample_in_pixel(i), width), light);
  colour = vec4(added(sum / float(count), background), 0.0);
}
