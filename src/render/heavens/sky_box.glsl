// The user's sky box. Needs view.glsl. Directions are along the planet's axes.

// Multiplied by its alpha. Its axes are east, up and north.
layout(binding = 5) uniform samplerCube sky_box;

vec3 on_sky_box(vec3 direction) {
  return vec3(dot(direction, view.east), dot(direction, cross(view.east, view.north)), dot(direction, view.north));
}

// Blurred over an angle.
vec4 sky_box_texel(vec3 direction, float angle) {
  return textureLod(sky_box, on_sky_box(direction), log2(max(0.5 * angle * float(textureSize(sky_box, 0).x), 1.0)));
}

vec3 paint_of(vec4 texel) { return texel.rgb / max(texel.a, 1e-4); }

vec3 sky_box_radiance(vec3 paint) {
  return view.sky_box_white < 0.0 ? radiance_shown_as(paint) : paint * view.sky_box_white;
}

vec3 behind_sky_box(vec3 sky, vec3 direction, float angle) {
  if (!with_sky_box) return sky;
  vec4 texel = sky_box_texel(direction, angle);
  return sky * (1.0 - texel.a) + sky_box_radiance(paint_of(texel)) * texel.a;
}
