#version 450
// Test patterns, which are fixed to the viewer's axes.

// As PatternConstants in pattern_pass.cpp, and command::Pattern.
layout(push_constant) uniform Pattern {
  mat3 way_from_pixel;
  vec4 label_from_pixel;
  vec3 tint;
  // Degrees.
  float line_width;
  float bar;
  int kind;
} pattern;
const int grid = 1, greys = 2, names = 3, bar = 4;

layout(binding = 1) uniform sampler2D label;
layout(location = 0) out vec4 colour;

// Of lines at multiples of `step`, in linear light. A degree of `angle` spans `scale` degrees of arc.
float lines(float angle, float step, float scale) {
  return 1.0 - smoothstep(0.0, pattern.line_width, abs(angle - step * round(angle / step)) * scale);
}

vec3 grid_at(vec2 angles, vec3 ground) {
  float round_pole = cos(radians(angles.y));
  float fine = max(lines(angles.x, 5.0, round_pole) * step(abs(angles.y), 80.0), lines(angles.y, 5.0, 1.0));
  float coarse = max(lines(angles.x, 30.0, round_pole), lines(angles.y, 30.0, 1.0));
  float axes = max(lines(angles.x, 360.0, round_pole), lines(angles.y, 360.0, 1.0));
  return mix(ground, vec3(1.0), vec3(max(fine, coarse) - 0.9 * axes, max(fine, coarse), max(fine - coarse, 0.0)));
}

void main() {
  vec3 way = normalize(pattern.way_from_pixel * vec3(gl_FragCoord.xy, 1.0));
  // The device's own arctangent may be a hundredth of a degree off, so each gets a step of Newton's method.
  float level = length(way.xy);
  vec2 turns = vec2(atan(way.y, way.x), atan(-way.z, level));
  turns += vec2((way.y * cos(turns.x) - way.x * sin(turns.x)) / max(level, 1e-6), -way.z * cos(turns.y) - level * sin(turns.y));
  vec2 angles = degrees(turns);

  vec3 light = pattern.tint;
  if (pattern.kind == grid || pattern.kind == names) light = grid_at(angles, pattern.tint);
  if (pattern.kind == names) {
    vec2 place = gl_FragCoord.xy * pattern.label_from_pixel.xy + pattern.label_from_pixel.zw;
    vec4 letter = texture(label, place);
    light = mix(0.5 * light, letter.rgb, place == clamp(place, 0.0, 1.0) ? letter.a : 0.0);
  }
  if (pattern.kind == greys) {
    float level = mod(floor(angles.x / 5.0), 12.0) / 11.0;
    light = vec3(pow(mod(angles.y, 30.0) < 15.0 ? level : 1.0 - level, 2.2));
  }
  if (pattern.kind == bar) {
    float from_middle = abs(mod(angles.x - pattern.bar + 30.0, 60.0) - 30.0);
    light = mix(0.15 * grid_at(angles, pattern.tint), vec3(1.0), 1.0 - smoothstep(-0.5, 0.5, (from_middle - 1.0) / pattern.line_width));
  }
  colour = vec4(pow(max(light, 1e-12), vec3(1.0 / 2.2)), 1.0);
}
