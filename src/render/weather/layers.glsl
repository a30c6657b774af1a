// Marches through the layers of cloud and fog. Needs march.glsl.
//
// A layer is a *field*: roughly the metres by which a point lies inside cloud. Rays stride by it, and its ramp is
// integrated exactly between samples, so there are no bands, and no noise to hide them.

layout(constant_id = 16) const int cloud_steps = 56;
const bool has_wisps = cloud_steps > 40;

// A ray through one layer.
struct Passage {
  Layer layer;
  // In the noise's coordinates: the eye, and what a metre along the ray, up, and towards the key light adds.
  vec3 start;
  vec3 along;
  vec3 up;
  vec3 to_key;
};

// Without billows. `place` is in the noise's coordinates.
float smooth_field(Passage passage, vec3 place, float height) {
  Layer layer = passage.layer;
  vec2 plan = cloud_plan(place - passage.up * (height - layer.base));
  float above = max((height - layer.base) / (layer.top - layer.base), 0.0) - 0.14;
  float side = (plan.x - layer.threshold - layer.taper * above * above * (above < 0.0 ? 6.0 : 1.35)) * layer.scale;
  float top = layer.top - 1.5 * layer.billows - layer.hollows * clamp(0.45 - 0.24 * plan.y, 0.0, 1.0);
  // A layer with a level top ends where the ray leaves it.
  return layer.hollows > 0.0 ? min(side, top - height) : side;
}

float field(Passage passage, vec3 place, float height, float blur) {
  float billows = passage.layer.billows;
  float bumps = noise_at(31.0 * place) * billows * (1.0 - smoothstep(1.0, 4.0, blur / (billows + 1e-3)));
  float wisps = 0.0;
  if (has_wisps) wisps = noise_at(149.0 * place) * (0.24 * billows) * (1.0 - smoothstep(0.15, 0.7, blur / (billows + 1e-3)));
  float body = smooth_field(passage, place, height) + bumps + wisps;
  // The base is where the vapour condenses, so it is nearly level.
  float over_base = height - passage.layer.floor + min(0.12 * bumps + 0.4 * wisps, 0.0);
  return billows > 0.0 ? min(body, 2.0 * over_base) : body;
}

// The integral of a ramp that rises from 0 to 1 over `edge`.
float ramp_sum(float inside, float edge) {
  float risen = clamp(inside, 0.0, edge);
  return risen * risen / (2.0 * edge) + max(inside - edge, 0.0);
}

// The weights of the key light and of the sky's in the radiance of a point. Light that is scattered many times
// diffuses, as by two streams.
vec2 lighting_at(Passage passage, vec3 place, float height, float sine, float phase, float blur) {
  Layer layer = passage.layer;
  float thickness = layer.top - layer.base;
  height = max(height, layer.base);
  float near = 1.1 * layer.billows + 0.02 * thickness;
  float far = 0.4 * thickness;
  float over = layer.hollows > 0.0 ? 1e9 : layer.top - height;
  float ahead = field(passage, place + passage.to_key * near, height + max(sine * near, 0.3 * near), blur);
  float beyond = smooth_field(passage, place + passage.to_key * far, height + sine * far);
  float skin = layer.extinction * min(clamp(0.75 * near + ahead, 0.0, 2.0 * near), over);
  float body = layer.extinction * min(clamp(beyond + 0.5 * far, 0.0, thickness), over);
  float depth = max(0.5 * skin + body, skin);
  if (layer.hollows == 0.0) depth = layer.extinction * over;

  // The folds between billows are darker, and so is a base where more stands over it.
  float billow = noise_at(31.0 * place) * min(layer.billows / (blur + 1.0), 1.0);
  float over_base = smoothstep(0.0, 0.2 * thickness, height - layer.base);
  float mottled = noise_at(5.0 * (place - passage.up * (height - layer.base))) * min(layer.billows, 1.0);
  float open = exp(mix(-0.3 * mottled - 0.13 * billow, 0.3 * min(billow - 0.5, 0.6) * min(layer.billows, 1.0), over_base));

  // A sheet gets only what falls on its top, but heaps are lit from the side too, and lose light through it.
  float heaped = 1.0 - layer.cover * layer.cover;
  float thick = 1.0 - exp(-0.4 * layer.optical_depth);
  float diffused = mix(0.8 * max(sine, 0.0), 0.42, heaped) / (1.0 + depth * mix(0.1, 0.33, heaped));
  diffused *= mix(1.0, 0.65 + 0.35 * exp(-0.3 * skin), over_base * min(layer.billows, 1.0));
  float lit = mix(0.25, 0.55, heaped) * exp(-0.33 * skin - 0.1 * body);
  float key = thick * (diffused + lit) * open / pi + phase * exp(-0.8 * depth) * (1.0 - 0.75 * thick);
  float sky = open * mix(1.0 / (1.0 + 0.11 * layer.extinction * (layer.top - height)), 0.55 + 0.4 * (height - layer.base) / thickness, heaped);
  return vec2(key, sky / pi);
}

vec3 radiance_of_layer(Layer layer, vec2 weights, vec3 offset) {
  float height = height_of(offset);
  vec3 up = up_at(in_air(offset));
  float lit_height = mix(max(height, layer.base), layer.top, layer.cover * layer.cover * layer.cover);
  Daylight light = open_daylight_at(in_air(offset + up * (lit_height - height)));
  float sine = max(dot(up, view.key.direction), 0.0);
  vec3 left = overcast_at(layer.top);
  vec3 sky = light.sky * left.y + light.key * (sine * left.z);

  vec3 under = overcast_at(layer.base);
  float low = clamp((layer.top - height) / (layer.top - layer.base), 0.0, 1.0);
  vec3 from_below = vec3(0.04, 0.052, 0.062) * (light.key * (sine * (under.x + under.z)) + light.sky * under.y) +
                    vec3(1.25, 0.95, 0.7) * layer.town_glow;
  vec3 to_flash = (offset - view.weather.flash_offset) / 1000.0;
  float apart = dot(to_flash, to_flash);
  vec3 flash = view.weather.flash * (0.25 + 3.0 * weights.x + weights.y) / ((0.6 + apart) * sqrt(1.0 + 0.1 * apart));
  return layer.albedo * (light.key * (left.x * weights.x) * vec3(0.97, 1.0, 1.05) + sky * weights.y + (from_below * low * low + view.ambient * 0.3) / pi + flash);
}

// How the ray's height follows from its range.
struct Slant {
  float radius;
  // From the eye to the ray's lowest point, which may lie behind it.
  float nearest;
};

float height_on(Slant slant, float range) {
  float gain = range * (range - 2.0 * slant.nearest);
  return view.weather.eye_height + gain / (sqrt(slant.radius * slant.radius + gain) + slant.radius);
}

// The ranges at which it passes a height on its way down and up. Both are `nearest` if it stays above that.
vec2 crossings(Slant slant, float height) {
  float climb = height - view.weather.eye_height;
  float gain = climb * (2.0 * slant.radius + climb);
  float squared = slant.nearest * slant.nearest + gain;
  if (squared <= 0.0) return vec2(slant.nearest);
  float further = slant.nearest + (slant.nearest < 0.0 ? -1.0 : 1.0) * sqrt(squared);
  return vec2(min(further, -gain / further), max(further, -gain / further));
}

void march_layer(inout Gathered sum, Layer layer, vec3 direction, Slant slant, vec2 span, float texel_angle) {
  vec3 up = up_at(in_air(direction * span.x));
  Passage passage = Passage(layer, vec4(0.0, 0.0, 0.0, 1.0) * layer.noise_from_offset, vec4(direction, 0.0) * layer.noise_from_offset,
                            vec4(up, 0.0) * layer.noise_from_offset, vec4(view.key.direction, 0.0) * layer.noise_from_offset);
  float sine = dot(up, view.key.direction);
  float phase = cloud_phase(dot(direction, view.key.direction));
  float shortest = max((0.1 * layer.billows + 0.2 * layer.edge) * (56.0 / float(cloud_steps)), 0.05 / layer.extinction);
  // From far above, a layer is no thicker for being far away.
  float growth = min(0.55 / float(cloud_steps), (span.y - span.x) / (span.x * 8.0 + 1.0));

  // Sums by opacity: of the two weights of light, of the range, and of 1.
  vec4 seen = vec4(0.0);
  float range = span.x;
  float steps = float(cloud_steps);
  bool goes_on;
  do {
    float stride;
    float gap;
    float spent = 1.0;
    do {
      spent = 4.0 - 3.0 * steps / float(cloud_steps);
      gap = -smooth_field(passage, passage.start + passage.along * range, height_on(slant, range)) - 2.0 * layer.billows;
      stride = max(shortest, range * growth * spent);
      if (gap > 0.0) range += max(0.8 * gap + 0.5 * layer.billows, stride);
      steps -= 0.5;
    } while (gap > 0.0 && range < span.y && steps > 0.0);

    // One run of cloud, which is lit once, at its middle.
    vec2 run = vec2(0.0);
    float from = range = min(range, span.y);
    float before = 0.0;
    bool is_near;
    do {
      float blur = range * texel_angle;
      float inside = field(passage, passage.start + passage.along * range, height_on(slant, range), blur);
      float edge = layer.edge + min(0.5 * blur, 0.3 * layer.billows);
      float change = inside - before;
      float density = abs(change) > 0.01 ? (ramp_sum(inside, edge) - ramp_sum(before, edge)) / change : clamp(inside / edge, 0.0, 1.0);
      float depth = layer.extinction * density * (range - from);
      float surface = mix(from, range, abs(change) > 0.01 ? clamp(-before / change, 0.0, 1.0) : 0.0);
      vec2 ends = vec2(before < 0.0 ? surface : from, inside < 0.0 ? surface : range);
      run += vec2(middle_of_stretch(ends.x, ends.y, depth), 1.0) * add_stretch(sum, ends.x, ends.y, depth);

      is_near = inside > (run.y > 0.0 ? -0.3 : -3.0) * layer.billows - 1e-3 || from == range;
      goes_on = range < span.y && sum.depth < opaque_depth && --steps > 0.0;
      from = range;
      before = inside;
      stride = max(shortest, range * growth * spent);
      if (is_near && goes_on) range = min(range + max(inside < 0.0 ? -0.6 * inside : min(inside, 1.0 / layer.extinction), stride), span.y);
    } while (is_near && goes_on);

    float middle = run.y > 0.0 ? run.x / run.y : range;
    seen += run.y * vec4(lighting_at(passage, passage.start + passage.along * middle, height_on(slant, middle), sine, phase, middle * texel_angle), middle, 1.0);
  } while (goes_on);

  // What is left when the steps run out is taken to be even.
  float closed = pow(layer.cover, 12.0);
  float depth = sum.depth < opaque_depth ? max(span.y - range, 0.0) * min(mix(0.06 * layer.cover / layer.scale, layer.extinction, closed), layer.extinction) : 0.0;
  vec2 usual = seen.w > 0.3 ? seen.xy / seen.w : vec2(mix(0.3, 0.8 * max(sine, 0.0) / (1.0 + 0.1 * layer.optical_depth), layer.cover), 0.6) / pi;
  seen += vec4(usual, middle_of_stretch(range, span.y, depth), 1.0) * add_stretch(sum, range, span.y, depth);

  vec3 offset = direction * (seen.w > 0.0 ? seen.z / seen.w : span.x);
  sum.radiance += seen.w * through_haze(radiance_of_layer(layer, seen.xy / max(seen.w, 1e-9), offset), offset);
}

// The next stretch of the ray that lies in a layer, which is empty if there is none. The ray goes down through the
// layers and then up through them, and `next` counts those turns.
vec2 next_span(Slant slant, float end, inout int next, inout int layer) {
  int count = layer_count();
  vec2 span = vec2(0.0);
  while (next < 2 * count && span.y <= span.x) {
    layer = next < count ? next : 2 * count - 1 - next;
    vec2 top = crossings(slant, view.weather.layers[layer].top);
    vec2 base = crossings(slant, view.weather.layers[layer].floor);
    span = clamp(next < count ? vec2(top.x, base.x) : vec2(base.y, top.y), 0.0, end);
    ++next;
  }
  return span;
}

void march_layers(inout Gathered sum, vec3 direction, float end, float texel_angle) {
  float radius = 1000.0 * view.planet_radius + view.weather.eye_height;
  Slant slant = Slant(radius, -radius * dot(direction, up_at(view.eye_in_air)));
  // Nothing is seen through the planet.
  float under_all = crossings(slant, -520.0).x;
  if (under_all < slant.nearest && under_all > 0.0) end = min(end, under_all);

  int next = 0;
  int layer = 0;
  vec2 span = next_span(slant, end, next, layer);
  if (span.y <= span.x) return;
  do {
    march_layer(sum, view.weather.layers[layer], direction, slant, span, texel_angle);
    span = next_span(slant, end, next, layer);
  } while (span.y > span.x && sum.depth < opaque_depth);
}
