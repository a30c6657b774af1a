// Reads the waves of features/waves.h. Needs view.glsl and tile.glsl.

// For each cascade: the slope northwards and eastwards, the height, and how far the water crowds together.
layout(binding = 17) uniform sampler2DArray wave_maps;

const vec4 cascade_sides = vec4(1531.0, 211.0, 29.3, 4.07);

bool has_waves() { return with_waves && view.sea.height >= 0.0; }

// Metres north and east of the eye.
vec2 on_sea_chart(vec3 offset) { return vec2(dot(offset, view.sea.north), dot(offset, view.sea.east)); }

// Averaged over so many metres.
vec4 cascade_at(int cascade, vec2 place, float blur) {
  vec2 at = vec2(view.sea.northings[cascade], view.sea.eastings[cascade]) + place / cascade_sides[cascade];
  return textureLod(wave_maps, vec3(at, cascade), log2(blur * (128.0 / cascade_sides[cascade])));
}

vec4 trains_at(vec2 place, float blur) {
  vec4 sum = vec4(0.0);
  for (int i = 0; i < 4 && view.sea.trains[i].w > 0.0; ++i) {
    vec4 train = view.sea.trains[i];
    float phase = 2.0 * pi * fract(dot(train.xy, place) + train.z);
    float amplitude = train.w * (1.0 - smoothstep(0.15, 0.5, blur * length(train.xy)));
    sum += amplitude * vec4(-2.0 * pi * sin(phase) * train.xy, vec2(1.0, 2.0 * pi * length(train.xy)) * cos(phase));
  }
  return sum;
}
