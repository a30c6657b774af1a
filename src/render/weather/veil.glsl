// Lays cloud, fog and dust over what is drawn. Needs view.glsl.
//
// A texel of the *veil* tells of its whole ray, whatever may lie in the way: the mean radiance of the cloud on it, its
// optical depth, and the ranges at which four smaller depths are reached. So each surface can take just the part that
// lies before it, and edges stay as smooth as they were drawn.

layout(binding = 16) uniform usampler2D veil;

const vec4 veil_depths = vec4(0.0, 0.25, 1.2, 3.5);
// Metres in the unit of its ranges, which are half floats.
const float veil_unit = 64.0;

// Radiance multiplied by opacity, and then the transmittance.
vec4 veil_texel(ivec2 place, float range) {
  uvec4 bits = texelFetch(veil, place, 0);
  vec4 look = vec4(unpackHalf2x16(bits.x), unpackHalf2x16(bits.y));
  vec4 ranges = vec4(unpackHalf2x16(bits.z), unpackHalf2x16(bits.w));
  vec3 passed = clamp((range - ranges.xyz) / max(ranges.yzw - ranges.xyz, 1e-4), vec3(0.0), vec3(1.0, 1.0, 100.0));
  float clear = exp(-min(dot(passed, veil_depths.yzw - veil_depths.xyz), look.w));
  return vec4(look.rgb * (1.0 - clear), clear);
}

// The same before a surface, at a place in the film's pixels.
vec4 veil_before(vec2 pixel, float range) {
  vec4 sum = vec4(0.0, 0.0, 0.0, 1.0);
  if (!with_weather) return sum;
  if (view.weather.to_veil.z > 0.0) {
    vec2 at = clamp(view.weather.to_veil.xy + pixel * view.weather.to_veil.z - 0.5, vec2(0.0), vec2(textureSize(veil, 0)) - 1.001);
    ivec2 corner = ivec2(at);
    vec2 part = at - vec2(corner);
    float units = range / veil_unit;
    sum = mix(mix(veil_texel(corner, units), veil_texel(corner + ivec2(1, 0), units), part.x),
              mix(veil_texel(corner + ivec2(0, 1), units), veil_texel(corner + 1, units), part.x), part.y);
  }
  return sum;
}

float plain_fog_before(float range) {
  return with_weather ? clamp((range - view.weather.fog_start) * view.weather.fog_slope, 0.0, 1.0) : 0.0;
}

vec2 film_pixel_of(vec3 offset) {
  vec4 clip = view.clip_from_offset * vec4(offset, 0.0);
  return (0.5 * clip.xy / max(clip.w, 1e-6) + 0.5) * view.weather.film_size;
}

// The share of a light's own radiance that comes through.
float unveiled_share(vec3 offset) {
  return veil_before(film_pixel_of(offset), length(offset)).a * (1.0 - plain_fog_before(length(offset)));
}

vec3 veiled(vec3 radiance, vec2 pixel, float range) {
  if (!with_weather) return radiance;
  vec4 before = veil_before(pixel, range);
  radiance = radiance * before.a + before.rgb;
  return mix(radiance, view.weather.fog_radiance, plain_fog_before(range));
}

// Of all that lies beyond the air.
const float sky_range = 1e9;
