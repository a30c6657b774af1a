// The fragment shader of models. With CUSTOM, a material describes the surface.
#include "render/shading/view.glsl"
#include "render/shading/air.glsl"
#include "render/shading/daylight.glsl"
#include "render/shadows/clearance.glsl"
#include "render/shadows/shadows.glsl"
#include "render/models/entity_air.glsl"
#include "render/models/mesh.glsl"
#include "render/models/material.glsl"
#include "render/models/surroundings.glsl"
#include "render/models/ground_light.glsl"
#include "render/lights/lamps.glsl"
#include "render/studio/openness.glsl"

// As model::Material describes them.
layout(binding = 8) uniform sampler2D colour_texture;
layout(binding = 9) uniform sampler2D surface_texture;
layout(binding = 10) uniform sampler2D normal_texture;
layout(binding = 11) uniform sampler2D specular_texture;
layout(binding = 12) uniform sampler2D emissive_texture;

layout(location = 0) in vec3 offset;
layout(location = 1) in vec2 uv;
layout(location = 2) centroid in vec4 tint;
layout(location = 3) centroid in vec3 normal;
layout(location = 4) in vec3 key;
layout(location = 5) in vec3 sky;
layout(location = 6) in vec3 glow;
layout(location = 7) in vec3 transmittance;
layout(location = 8) in float clearance;
layout(location = 9) flat in vec4 look;
layout(location = 10) centroid in vec4 lamps_and_openness;
layout(location = 11) centroid in vec4 key_and_lamp_share;
layout(location = 12) centroid in mat3x4 probe;
#ifndef CUSTOM
layout(location = 15) flat in uvec4 tabled_air;
#endif

// Multiplied by its alpha.
layout(location = 0) out vec4 colour;

const uint lambert = 1;
const uint unlit = 2;

vec3 mapped(sampler2D map) { return with_material_maps ? texture(map, uv).rgb : vec3(1.0); }

// A round filter would smear small bright windows far across a surface that is seen at a slant.
vec3 glow_map() {
  if (!with_material_maps) return vec3(1.0);
  vec2 size = vec2(textureSize(emissive_texture, 0));
  vec2 sides = vec2(length(dFdx(uv) * size), length(dFdy(uv) * size));
  vec2 along = sides.x > sides.y ? dFdx(uv) : dFdy(uv);
  float shorter = abs(determinant(mat2(dFdx(uv) * size, dFdy(uv) * size))) / max(max(sides.x, sides.y), 1e-6);
  float mipmap = log2(max(shorter, max(max(sides.x, sides.y) / 12.0, 1e-3))) - 0.5;
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 4; ++i) sum += textureLod(emissive_texture, uv + along * (0.25 * float(i) - 0.375), mipmap).rgb;
  return 0.25 * sum;
}

// The texture's axes on the surface follow from how both change across the screen (Schüler 2013).
vec3 bumped(vec3 outward) {
  vec3 lean = (mapped(normal_texture) * 255.0 - 128.0) / 127.0;
  vec3 across = cross(dFdy(offset), outward);
  vec3 down = cross(outward, dFdx(offset));
  float handed = sign(dot(dFdx(offset), across));
  vec3 right = across * dFdx(uv).x + down * dFdy(uv).x;
  vec3 top = -across * dFdx(uv).y - down * dFdy(uv).y;
  vec3 aside = right * (lean.x / (length(right) + 1e-30)) + top * (lean.y / (length(top) + 1e-30));
  return normalize(aside * (handed * mesh.bumpiness) + outward * max(lean.z, 0.05));
}

// Where the normal turns much within a pixel, a highlight would sparkle (Tokuyoshi and Kaplanyan 2019).
float filtered_roughness(float roughness, vec3 facing) {
  float variance = 0.3 * (dot(dFdx(facing), dFdx(facing)) + dot(dFdy(facing), dFdy(facing)));
  return sqrt(sqrt(roughness * roughness * roughness * roughness + min(variance, 0.1)));
}

// Wires are some 2 pixels wide, and thinner where they crowd.
float wire_cover() {
  vec3 place = vec3(uv, uv.x + uv.y);
  vec3 pixel = sqrt(dFdx(place) * dFdx(place) + dFdy(place) * dFdy(place)) + 1e-9;
  vec3 cover = clamp(1.45 - abs(place - round(place)) / pixel, 0.0, 1.0) / max(6.0 * min(pixel, 0.5), 1.0);
  return max(max(cover.x, cover.y), mesh.style == wire_triangles ? cover.z : 0.0);
}

vec4 paint_here() {
  if (!with_paint_map) return tint;
  vec4 texel = texture(colour_texture, uv, -0.5);
  if (with_looks && mesh.style == picture) return texel;
  if (!with_looks) return tint * texel;
  // Dark letters get a light halo.
  vec3 halo = vec3(luminance(tint.rgb) < 0.25 ? 0.8 : 0.01);
  vec3 root = mix(sqrt(halo), sqrt(tint.rgb), texel.r);
  if (mesh.style == lettering) return vec4(root * root, texel.a);
  return tint * vec4(mix(texel.rgb, vec3(1.0), look.z), texel.a);
}

struct Finish {
  float metallic;
  float roughness;
  vec3 specular;
};

// `surface` is the texel of that map. A coat is no metal, and at no gloss it mirrors nothing.
Finish finish_here(vec3 surface) {
  Finish finish = Finish(mesh.metallic * surface.b, mesh.roughness * surface.g, mesh.specular * mapped(specular_texture));
  if (!with_looks) return finish;
  finish.metallic *= 1.0 - look.z;
  if (mesh.style >= wire_squares) return Finish(0.0, 1.0, vec3(0.0));
  if (look.y < 0.0) return finish;
  return Finish(finish.metallic, mix(0.6, 0.1, sqrt(look.y)), vec3(min(3.0 * look.y, 0.8) + 0.7 * look.y * look.y));
}

// The mean radiances that the matte and the glossy part see, but for the key light and lamps. `key_lux` is before any
// entity shades it.
Response surrounding_light(Surroundings around, Material material, vec3 key_lux, float in_studio_open) {
  vec3 mirrored = reflect(-material.to_eye, material.normal);
  if (with_ground_light && !has_air) drop_likely_ground(around, look.w);
  Response seen = Response(diffuse_surroundings(around, material.normal), mirrored_surroundings(around, mirrored, material.alpha));
  if (with_ground_light && !has_air) {
    seen.matte += diffuse_ground(probe, material.normal);
    seen.glossy += mirrored_ground(probe, around, mirrored, material.alpha);
  }
  if (!with_baked_light) return Response(seen.matte * in_studio_open, seen.glossy * in_studio_open);
  // An ambient light falls on every surface alike, even in a closed room.
  float open = min(lamps_and_openness.w, in_studio_open);
  vec3 added = (view.ambient * (in_studio_open - open) + key_lux * key_and_lamp_share.rgb) / pi;
  return Response(seen.matte * open + added, seen.glossy * open + added);
}

// `arriving` is the share of bounced light that the material's own map lets in.
Response lamplight_here(Material material, vec3 outward, float arriving) {
  if (!with_baked_light) return lamplight(material, offset, outward);
  vec3 lux = lamps_and_openness.rgb * arriving;
  vec3 shares = key_and_lamp_share.w > 1.5 ? vec3(1.0) : vec3(key_and_lamp_share.w, lamps_and_openness.w, 0.0);
  return lamplight_with(Lamplight(Response(material.matte * lux / pi, material.glossy * lux / pi), luminance(lux)),
                        shares, material, offset, outward);
}

#ifdef CUSTOM
#include "render/models/custom.glsl"
#endif

void main() {
  vec4 paint = paint_here();
  float opacity = with_looks ? look.x * mix(1.0, wire_cover(), mesh.style >= wire_squares) : 1.0;
  float side = gl_FrontFacing ? 1.0 : -1.0;
  vec3 smooth_normal = side * normalize(normal);
  vec3 facing = with_material_maps ? side * bumped(normalize(normal)) : smooth_normal;
  vec3 surface = mapped(surface_texture);
  vec3 to_eye = normalize(-offset);
  float plain = mesh.shading == lambert ? 0.0 : 1.0;
  Finish finish = finish_here(surface);
  vec3 emitted = mesh.emissive * view.exposure * glow_map();
  bool is_unlit = with_material_maps && mesh.shading == unlit;
#ifdef CUSTOM
  describe_surface(to_eye, paint, facing, finish, emitted, is_unlit);
#endif
  Material material = material_of(paint.rgb, plain * finish.metallic, filtered_roughness(finish.roughness, facing),
                                  plain * finish.specular, facing, to_eye);
  float over_terrain = 1.0;
  if (shadow_taps > 0) over_terrain = share_over_skyline(clearance);
  if (with_paint_map) {
    if (paint.a < mesh.cutoff) discard;
  }

  Haze haze = Haze(transmittance, glow, vec3(0.0));
  Daylight light = Daylight(key, sky);
#ifndef CUSTOM
  if (!with_own_air) {
    haze = haze_in(tabled_air);
    light = daylight_in(tabled_air);
  }
#endif
  if (air_per_pixel) {
    haze = haze_before(offset * view.air_from_offset);
    light = daylight_at(in_air(offset));
  }
  light.key *= over_terrain;
  Response around = surrounding_light(surroundings_at(in_air(offset), light), material, light.key,
                                      openness_at(offset, smooth_normal));
  light.key *= unshaded_share(mesh.shadow_windows, offset, smooth_normal);
  Response direct = response_to(material, view.key.direction, view.key.radius);
  vec3 matte = direct.matte * light.key + material.matte * surface.r * around.matte;
  vec3 glossy = emitted + direct.glossy * light.key + material.glossy * surface.r * around.glossy;
  Response lamplit = lamplight_here(material, smooth_normal, surface.r);
  matte += lamplit.matte;
  glossy += lamplit.glossy;
  if (is_unlit) {
    matte = radiance_shown_as(paint.rgb);
    glossy = vec3(0.0);
    material.glossy = vec3(0.0);
  }

  // Glass mirrors however clear it is, and hides what is behind it by as much.
  float cover = mesh.cutoff < -1.5 ? paint.a : 1.0;
  float gloss = mesh.cutoff < -2.5 ? step(0.002, cover) : cover;
  cover *= opacity;
  gloss *= with_looks && mesh.style == 0 ? min(4.0 * opacity, 1.0) : opacity;
  float alpha = cover + (1.0 - cover) * gloss * luminance(material.glossy);
  vec3 radiance = (matte * cover + glossy * gloss) * haze.transmittance / max(alpha, 1e-4) + haze.glow;
  colour = vec4(recorded(veiled(radiance, gl_FragCoord.xy, length(offset))) * alpha, alpha);
}
