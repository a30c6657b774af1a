// Point, spot and directional lights on a surface, from the buffers of lamps.h. Needs view.glsl and air.glsl,
// and a Material, a Response and a response_to like those of models/material.glsl.

layout(binding = 20) readonly buffer Lights { Light lights[]; };
// As clusters.h has them, but with each start beside its end: a software driver pays dearly for every read.
layout(binding = 21) readonly buffer Tiles { uvec4 light_tiles[]; };
layout(binding = 22) readonly buffer Lists { uvec2 cluster_lists[]; };
layout(binding = 23) readonly buffer Indices { uint light_indices[]; };

layout(binding = 6) uniform sampler2DArrayShadow beam_maps;

const float lamp_radius = 0.05;

struct Arrival {
  vec3 to_light;
  float distance;
  // Square to the light, and not yet exposed.
  vec3 lux;
  // Radians.
  float radius;
};

// The light vector of a matte disc for each candela, from the form factors to a parallel and an upright surface.
// `ray` goes to its middle. It fades out close to its plane, which may cut through other surfaces.
vec3 disc_light(vec3 ray, vec3 axis, float radius2) {
  float along = dot(ray, axis);
  vec3 aside = ray - axis * along;
  float aside2 = dot(aside, aside);
  float height2 = along * along + 0.04 * radius2;
  float beyond = height2 + aside2 - radius2;
  float root = sqrt(beyond * beyond + 4.0 * height2 * radius2);
  return (aside / (root + beyond + 2.0 * radius2) - axis * (sqrt(height2) / (root + beyond))) * (2.0 * max(-along, 0.0) / root);
}

// The twin of illuminance_from, times what haze of this extinction lets through. `shares` are what the surface takes
// of the lights that bakes know of: lamps, patches outside, and patches that they hold.
Arrival arrival_from(Light light, vec3 offset, float extinction, vec3 shares) {
  vec3 ray = light.offset_and_inverse_range2.xyz - offset;
  float squared = max(dot(ray, ray), 1e-12);
  float inverse = inversesqrt(squared);
  float reach = squared * light.offset_and_inverse_range2.w;
  float window = max(1.0 - reach * reach, 0.0);
  vec3 to_light = ray * inverse;
  float chord = length(to_light + light.axis_and_edge_sharpness.xyz);
  float share = smoothstep(0.0, 1.0, (light.candela_and_outer_chord.w - chord) * light.axis_and_edge_sharpness.w) /
                max(squared, lamp_radius * lamp_radius);
  float radius = min(lamp_radius * inverse, 1.0);
  float taken = shares.x;
  if (with_patches && light.axis_and_edge_sharpness.w < 0.0) {
    float radius2 = -light.axis_and_edge_sharpness.w;
    vec3 arriving = disc_light(ray, light.axis_and_edge_sharpness.xyz, radius2);
    share = length(arriving);
    to_light = share > 1e-15 ? arriving / share : to_light;
    radius = sqrt(radius2 / (squared + radius2));
    taken = mix(shares.z, shares.y, light.candela_and_outer_chord.w);
  }
  if (with_baked_light && reach < 0.0) share *= taken;
  share *= window * window * exp(-extinction * squared * inverse);
  return Arrival(to_light, squared * inverse, light.candela_and_outer_chord.rgb * share, radius);
}

// The point is lifted off its surface by more than the filter reaches, so no slant can make it shade itself.
float unshaded_in_beam(int layer, vec3 offset, vec3 outward, Arrival arrival) {
  const int across = shadow_taps > 4 ? 3 : 2;
  const float lift = 0.75 * float(across) + 1.0;
  float texel = view.lamps.beams[layer].texel * arrival.distance;
  vec4 clip = view.lamps.beams[layer].clip_from_offset * vec4(offset + (outward + arrival.to_light) * (lift * texel), 1.0);
  vec3 at = clip.xyz / max(clip.w, 1e-6);
  float spacing = 1.0 / float(textureSize(beam_maps, 0).x);
  float lit = 0.0;
  for (int i = 0; i < across * across; ++i) {
    vec2 aside = (vec2(i % across, i / across) - 0.5 * float(across - 1)) * spacing;
    lit += textureGrad(beam_maps, vec4(0.5 * at.xy + 0.5 + aside, layer, at.z), vec2(0.0), vec2(0.0));
  }
  return clip.w > 0.0 && max(abs(at.x), abs(at.y)) < 1.0 ? lit / float(across * across) : 1.0;
}

// The twin of LightClusters::at: where this pixel's list starts and ends.
uvec2 cluster_at(float range) {
  ivec2 place = ivec2(gl_FragCoord.xy) >> view.lamps.tile_shift;
  uvec4 tile = light_tiles[place.y * view.lamps.columns + place.x];
  float slice = sqrt(range) * uintBitsToFloat(tile.x) + uintBitsToFloat(tile.y);
  if (!(slice >= 0.0 && slice < float(tile.w))) return uvec2(0);
  return cluster_lists[tile.z + uint(slice)];
}

struct Lamplight {
  Response response;
  float lux;
};

void add_light(inout Lamplight sum, Material material, Arrival arrival) {
  Response response = response_to(material, arrival.to_light, arrival.radius);
  sum.response.matte += response.matte * arrival.lux;
  sum.response.glossy += response.glossy * arrival.lux;
  sum.lux += luminance(arrival.lux) * max(dot(material.normal, arrival.to_light), 0.0);
}

void add_point_and_spot_light(inout Lamplight sum, Material material, vec3 offset, vec3 outward, vec3 shares) {
  float extinction = has_air ? 1e-3 * view.haze.g * exp(-level_of(in_air(offset)).height / scale_heights.y) : 0.0;
  if (with_weather) extinction += view.weather.extinction_at_eye;
  if (with_beams) {
    for (int i = 0; i < view.lamps.beam_count; ++i) {
      Arrival arrival = arrival_from(view.lamps.beams[i].light, offset, extinction, shares);
      if (arrival.lux == vec3(0.0)) continue;
      arrival.lux *= unshaded_in_beam(i, offset, outward, arrival);
      add_light(sum, material, arrival);
    }
  }
  if (with_local_lights) {
    uvec2 list = cluster_at(length(offset));
    // With its test at the top, a software driver would run the loop once more for nothing.
    if (list.x < list.y) {
      do {
        add_light(sum, material, arrival_from(lights[light_indices[list.x]], offset, extinction, shares));
      } while (++list.x < list.y);
    }
  }
}

// The exposed radiance that leaves a point, with a `sum` that was baked. `outward` is the normal of its mesh.
Response lamplight_with(Lamplight sum, vec3 shares, Material material, vec3 offset, vec3 outward) {
  if (!with_local_lights && !with_directional_lights && !with_beams && !with_baked_light) return sum.response;
  if (with_local_lights || with_beams || with_baked_light) {
    if (with_local_lights || with_beams) add_point_and_spot_light(sum, material, offset, outward, shares);
    float kept = inversesqrt(1.0 + sum.lux * view.exposure * view.lamps.adaptation);
    sum.response.matte *= kept * sqrt(kept);
    sum.response.glossy *= kept * sqrt(kept);
  }
  if (with_directional_lights) {
    for (int i = view.lamps.first_directional; i < view.lamps.light_count; ++i) {
      Light light = lights[i];
      add_light(sum, material, Arrival(-light.axis_and_edge_sharpness.xyz, 1e9, light.candela_and_outer_chord.rgb, 0.0));
    }
  }
  return Response(min(sum.response.matte * view.exposure, view.lamps.brightest),
                  min(sum.response.glossy * view.exposure, view.lamps.brightest));
}

Response lamplight(Material material, vec3 offset, vec3 outward) {
  return lamplight_with(Lamplight(Response(vec3(0.0), vec3(0.0)), 0.0), vec3(1.0), material, offset, outward);
}
