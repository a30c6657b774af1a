// Reads a finished picture as light. The root stands for the display's gamma.

vec3 light_of(sampler2D picture, ivec2 texel, bool is_encoded) {
  vec3 value = texelFetch(picture, clamp(texel, ivec2(0), textureSize(picture, 0) - 1), 0).rgb;
  return is_encoded ? value * value : value;
}

// By hand, since not every device filters the floats of radiance. `place` is in pixels.
vec3 light_at(sampler2D picture, vec2 place, bool is_encoded) {
  ivec2 texel = ivec2(floor(place - 0.5));
  vec2 share = place - 0.5 - vec2(texel);
  return mix(mix(light_of(picture, texel, is_encoded), light_of(picture, texel + ivec2(1, 0), is_encoded), share.x),
             mix(light_of(picture, texel + ivec2(0, 1), is_encoded), light_of(picture, texel + 1, is_encoded), share.x),
             share.y);
}
