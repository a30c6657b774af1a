// Where clouds are, and what they leave of the light. Needs view.glsl.

// Billowing, with a deviation of 1.
layout(binding = 15) uniform sampler3D noise_volume;

float noise_at(vec3 place) { return textureLod(noise_volume, place, 0.0).r; }

int layer_count() { return with_weather ? view.weather.layer_count : 0; }

// The noise that says where clouds stand, and its finer part alone. `place` lies on the layer's base.
vec2 cloud_plan(vec3 place) {
  float clouds = noise_at(5.0 * place);
  return vec2(0.45 * noise_at(place) + 0.893 * clouds, clouds);
}

// Of an offset, in metres above sea level. It takes differences from the eye, which keeps centimetres nearby.
float height_of(vec3 offset) {
  vec3 way = offset * view.air_from_offset;
  vec3 point = view.eye_in_air + way;
  return view.weather.eye_height + 1000.0 * dot(view.eye_in_air + point, way) / (length(view.eye_in_air) + length(point));
}

float share_above(Layer layer, float height) { return clamp((layer.top - height) * layer.per_thickness, 0.0, 1.0); }

// As features::Overcast, at a height in metres. Here and below the loop has a fixed length, so that it is unrolled: a
// software driver is slow to read uniforms by an index that varies.
vec3 overcast_at(float height) {
  vec3 left = vec3(1.0, 1.0, 0.0);
  if (!with_weather) return left;
  for (int i = 0; i < view.weather.layers.length(); ++i) {
    float below = 1.0 - share_above(view.weather.layers[i], height);
    below *= below;
    left += view.weather.layers[i].shade * (1.0 - below * below);
  }
  return max(left, 0.0);
}

// The share of a ray up from a height that a layer stops, where it has cloud. `rise` is the sine of the ray's elevation.
float stopped_by(Layer layer, float height, float rise) {
  float above = share_above(layer, height);
  return 1.0 - exp(-layer.optical_depth * above * above * (0.4 + 0.1 / rise));
}

float through_patches(Layer layer, vec3 offset, vec3 direction, float softness) {
  vec3 up = up_at(in_air(offset));
  float height = height_of(offset);
  float rise = max(dot(direction, up), 0.04);
  float thickness = layer.top - layer.base;
  float climb = max(layer.base + 0.2 * thickness - height, 0.0);
  vec3 met = offset + direction * (climb / rise) + up * (layer.base - height - climb);
  float blur = softness + 2.0 * view.pixel_angle * length(offset) / layer.scale;
  // A slanting ray meets the clouds' sides too.
  float wider = min(0.1 * thickness / (layer.scale * rise), 1.0) - 0.2;
  float low = max(0.8 - share_above(layer, height), 0.0);
  float within = cloud_plan(vec4(met, 1.0) * layer.noise_from_offset).x - layer.threshold + wider - 1.5 * layer.taper * low * low;
  return 1.0 - smoothstep(-blur, blur, within) * stopped_by(layer, height, rise);
}

// The share of the light from a direction that the clouds let straight through to an offset. Their edges are blurred
// by `softness`, in units of the noise.
float through_clouds(vec3 offset, vec3 direction, float softness) {
  if (!with_weather) return 1.0;
  float height = height_of(offset);
  float rise = max(dot(direction, up_at(in_air(offset))), 0.04);
  float passed = 1.0;
  for (int i = 0; i < view.weather.layers.length(); ++i)
    passed *= 1.0 - view.weather.layers[i].even_cover * stopped_by(view.weather.layers[i], height, rise);
  if (with_patchy_cloud && view.weather.patchy_count > 0) passed *= through_patches(view.weather.patchy[0], offset, direction, softness);
  if (with_more_patchy_cloud && view.weather.patchy_count > 1) passed *= through_patches(view.weather.patchy[1], offset, direction, softness);
  return passed;
}
