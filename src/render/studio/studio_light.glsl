// What surrounds things in a world with no planet: pale walls and floor, and three soft boxes. Needs view.glsl.

// Level, and a quarter turn from the key light.
vec3 studio_aside() { return normalize(cross(view.studio_up, view.key.direction)); }

// Low, on the side that the key light leaves dark.
vec3 studio_fill() {
  vec3 aside = studio_aside();
  return 0.9 * aside - 0.25 * cross(aside, view.studio_up) + 0.357 * view.studio_up;
}

// The mean radiance that a matte surface sees.
vec3 diffuse_studio(vec3 normal) {
  float filled = 0.5 + 0.5 * dot(normal, studio_fill());
  return view.studio_light * (0.33 + 0.11 * dot(normal, view.studio_up) + 0.36 * filled * filled) * vec3(0.985, 1.0, 1.025);
}

// The share of a lobe that meets an upright box. `halves` are tangents, and `blur` is the lobe's.
float soft_box(vec3 direction, vec3 middle, vec2 halves, float blur) {
  vec3 right = normalize(cross(view.studio_up, middle));
  vec2 at = abs(vec2(dot(direction, right), dot(direction, cross(middle, right)))) / max(dot(direction, middle), 1e-3);
  vec2 within = smoothstep(-blur, blur, halves - at) - smoothstep(-blur, blur, -halves - at);
  return within.x * within.y;
}

// The mean radiance over a glossy lobe. The boxes are brighter than the diffuse light accounts for.
vec3 mirrored_studio(vec3 direction, float alpha) {
  float blur = 0.04 + 2.5 * alpha;
  float rise = dot(direction, view.studio_up);
  float room = mix(0.5 + 0.25 * rise, 0.2 + 0.3 * rise, smoothstep(-blur, blur, rise));
  vec3 behind = reflect(-view.key.direction, view.studio_up);
  float boxes = 4.0 * soft_box(direction, view.key.direction, vec2(0.4, 0.3), blur) +
                4.0 * soft_box(direction, studio_fill(), vec2(0.16, 0.42), blur) +
                2.0 * soft_box(direction, behind, vec2(0.7, 0.12), blur);
  return vec3(view.studio_light * (room + boxes));
}
