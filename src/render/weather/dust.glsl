// Marches through the dust that rotors raise. Needs march.glsl and layers.glsl.
//
// The wash spreads as a sheet over the ground, rolls up into a ring, and at last is drawn down through the rotor again.
// Lengths are in rotor diameters, from the ground under the hub.

layout(constant_id = 17) const bool with_dust = false;

// The twin of Dust in veil_pass.cpp, after DustCloud.
struct Dust {
  mat3x4 own_from_offset;
  vec3 albedo;
  // For each diameter, at its thickest.
  float extinction;
  vec2 lean;
  float growth;
  // From 0 to 1, over and over.
  float phase;
};
layout(binding = 24, std430) readonly buffer Dusts { Dust dusts[]; };

const float dust_reach = 3.6;

// The radius and the height of the ring's core, and its thickness.
vec3 ring_of(Dust dust) { return vec3(1.3, 0.06, 0.2) + vec3(0.4, 0.5, 0.55) * dust.growth; }

// Its density without eddies, as a field that is 0 at its edge.
float dust_field(Dust dust, vec2 section) {
  vec3 ring = ring_of(dust);
  float roll = 1.2 - 1.2 * length(section - ring.xy) / ring.z;
  float sheet = min(0.6 - section.y / (0.08 + 0.3 * dust.growth), (ring.x + 0.7 + 0.6 * dust.growth - section.x) * 0.35);
  sheet = min(sheet, (section.x - 0.75 * (1.0 - dust.growth)) * 1.5 + 0.6 * dust.growth * dust.growth);
  return max(roll, sheet);
}

// Two copies of the noise are carried outwards and round the ring, and each fades before it starts again.
float dust_eddies(Dust dust, vec3 point, vec2 section) {
  vec2 arm = section - ring_of(dust).xy;
  vec2 flow = vec2(-arm.y, arm.x) * (1.1 / (0.55 + dot(arm, arm)));
  vec3 way = vec3(point.xy * (flow.x / (section.x + 0.15)), flow.y);
  vec2 ages = fract(dust.phase + vec2(0.0, 0.5)) - 0.5;
  vec2 weights = sqrt(1.0 - 2.0 * abs(ages));
  return weights.x * noise_at(0.42 * (point - way * ages.x)) + weights.y * noise_at(0.42 * (point - way * ages.y) + 0.43);
}

// `stagger` is where in each step it is sampled, from 0 to 1. `end` is cut short if the ray meets the ground behind the
// dust: a texel has too few ranges to keep that apart from a layer further on.
void march_dust(inout Gathered sum, inout float end, Dust dust, vec3 direction, float stagger) {
  vec3 eye = vec4(0.0, 0.0, 0.0, 1.0) * dust.own_from_offset;
  vec3 along = vec4(direction, 0.0) * dust.own_from_offset;
  float per_metre = length(along);
  vec3 to_key = vec4(view.key.direction, 0.0) * dust.own_from_offset / per_metre;

  vec3 ring = ring_of(dust);
  float reach = dust_reach + length(dust.lean) - (1.0 - dust.growth);
  float nearest = -dot(eye, along) / (per_metre * per_metre);
  vec3 miss = eye + along * nearest;
  float half_chord = sqrt(max(reach * reach - dot(miss, miss), 0.0)) / per_metre;
  vec2 levels = (vec2(-0.05, ring.y + 1.45 * ring.z) - eye.z) / (abs(along.z) > 1e-9 ? along.z : 1e-9);
  vec2 span = vec2(max(max(nearest - half_chord, min(levels.x, levels.y)), 0.0), min(nearest + half_chord, max(levels.x, levels.y)));
  if (span.y <= span.x) return;

  const float steps = float(cloud_steps / 2 + 4);
  float fill = 0.17 * pow(dust.growth, 4.0);
  // Sums by opacity: of the key light's share, of the sky's, of the range, and of 1.
  vec4 seen = vec4(0.0);
  float step = 0.0;
  do {
    vec2 shares = vec2(step, step + 1.0) / steps;
    vec2 ends = mix(span.xx, span.yy, shares * (0.4 + 0.6 * shares));
    vec3 point = eye + along * mix(ends.x, ends.y, stagger);
    point.xy -= dust.lean * smoothstep(-0.3, 1.0, point.z);
    vec2 section = vec2(length(point.xy), point.z);
    float inside = dust_field(dust, section);
    float eddies = dust_eddies(dust, point, section);
    float density = smoothstep(-0.1, 0.9, inside + 0.24 * eddies * smoothstep(-0.55, -0.1, inside));
    density += fill * smoothstep(ring.y + ring.z, ring.y, section.y) * smoothstep(ring.x + 0.3, ring.x - 0.3, section.x) * max(1.0 + 0.6 * eddies, 0.0);

    vec3 ahead = point + 0.16 * to_key;
    vec2 section_ahead = vec2(length(ahead.xy), ahead.z);
    float buried = dust_field(dust, section_ahead) + 0.24 * (has_wisps ? dust_eddies(dust, ahead, section_ahead) : 0.0);
    buried = max(buried + 0.1, 0.0) * min(dust.extinction * 0.25, 3.5);
    float opacity = add_stretch(sum, ends.x, ends.y, density * dust.extinction * per_metre * (ends.y - ends.x));
    seen += opacity * vec4((0.55 + 0.65 * smoothstep(0.0, 0.5, section.y)) / (1.0 + buried), 0.5 + 0.5 * min(section.y, 1.0), ends.x, 1.0);
  } while (++step < steps && sum.depth < opaque_depth);

  if (seen.w > 0.01 && along.z < 0.0 && (levels.x - nearest) * per_metre < 3.0 * dust_reach) end = min(end, levels.x);

  vec3 offset = direction * (seen.w > 0.0 ? seen.z / seen.w : span.x);
  Daylight light = Daylight(view.key.illuminance, view.key.illuminance * 0.5);
  if (!in_studio()) light = daylight_at(in_air(offset));
  float forward = cloud_phase(0.85 * dot(direction, view.key.direction));
  vec3 radiance = dust.albedo * (light.key * (seen.x * (0.62 / pi + 0.5 * forward)) + (light.sky + view.ambient) * (seen.y / pi));
  sum.radiance += seen.w * through_haze(radiance / max(seen.w, 1e-9), offset);
}
