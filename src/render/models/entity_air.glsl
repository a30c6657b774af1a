// EntityAir's table. A texel holds an entity's four colours, each in a word. Needs air.glsl and daylight.glsl.

const uint entities_in_row = 256;

// A byte for each channel, and one for an exponent that they share (Ward 1991).
uint word_of(vec3 colour) {
  uint exponent = (floatBitsToUint(max(max(colour.r, colour.g), max(colour.b, 1e-30))) >> 23) + 1u;
  return packUnorm4x8(vec4(colour / uintBitsToFloat(exponent << 23), 0.0)) | exponent << 24;
}

vec3 colour_in(uint word) { return unpackUnorm4x8(word).rgb * uintBitsToFloat(word >> 24 << 23); }

// Clear air must pass all light, so it is the share that is lost which is rounded.
uvec4 texel_of(Haze haze, Daylight light) {
  return uvec4(word_of(1.0 - haze.transmittance), word_of(haze.glow), word_of(light.key), word_of(light.sky));
}

Haze haze_in(uvec4 texel) { return Haze(max(1.0 - colour_in(texel.x), 0.0), colour_in(texel.y), vec3(0.0)); }

Daylight daylight_in(uvec4 texel) { return Daylight(colour_in(texel.z), colour_in(texel.w)); }
