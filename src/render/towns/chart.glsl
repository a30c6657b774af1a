// Places a pixel on the chart of chart.h. Needs view.glsl and tile.glsl.

const float cells_around = 3072.0;

// A pixel's place in some coordinates. The columns of `blur` are the axes of its Gaussian filter there.
struct Spot {
  vec2 at;
  mat2 blur;
};

Spot mapped(mat2 map, Spot spot) { return Spot(map * spot.at, map * spot.blur); }

// The variance along the longer axis, or somewhat more.
float spread_of(Spot spot) { return dot(spot.blur[0], spot.blur[0]) + dot(spot.blur[1], spot.blur[1]); }

// In cells from `tile.chart_cell`. It takes differences from the eye, which keeps centimetres nearby. `way` is
// in air space.
vec2 chart_place(vec3 way) {
  vec3 eye = view.eye_in_air;
  vec3 point = eye + way;
  float eye_from_axis = max(length(eye.xy), 1e-15);
  vec2 outward = eye.xy / eye_from_axis;
  vec2 turned = vec2(eye_from_axis + dot(way.xy, outward), outward.x * way.y - outward.y * way.x);
  float climb = dot(eye + point, way) / (length(eye) + length(point));
  float sinh_north = (way.z * length(eye) - eye.z * climb) / (eye_from_axis * max(length(point.xy), 1.0));
  // Devices are careless with small arguments, so those get series.
  vec2 small = vec2(turned.y / max(turned.x, 1e-15), sinh_north);
  vec2 series = small * (1.0 - small * small * (vec2(1.0 / 3.0, 1.0 / 6.0) - small * small * vec2(0.2, 0.075)));
  vec2 exact = vec2(atan(turned.y, turned.x), sign(sinh_north) * asinh(min(abs(sinh_north), 1e18)));
  return tile.chart_place + mix(exact, series, lessThan(abs(small), vec2(0.1))) * (cells_around / (2.0 * pi));
}

// The filter's axes in metres east and north, on a plane with the normal `facet`. The second is the longer.
mat2 footprint(vec3 offset, vec3 facet, vec3 up) {
  const float pixels = 0.52;
  vec3 ray = normalize(offset);
  vec3 east = normalize(vec3(-up.y, up.x + 1e-9, 0.0));
  vec3 across = normalize(cross(ray, facet) + 1e-6 * east);
  vec3 along = cross(across, facet) / max(abs(dot(ray, facet)), 0.004);
  return transpose(mat2x3(east, cross(up, east))) * mat2x3(across, along) *
         (pixels * view.pixel_angle * length(offset));
}

// Four numbers in 0..1.
vec4 dice(ivec2 place, uint seed) {
  uint hash = uint(place.x) * 0x9e3779b1u ^ uint(place.y) * 0x85ebca77u ^ seed;
  hash = (hash ^ (hash >> 16)) * 0x7feb352du;
  hash = (hash ^ (hash >> 15)) * 0x846ca68bu;
  return (vec4(ivec4((uvec4(hash ^ (hash >> 16)) >> uvec4(0, 8, 16, 24)) & 255u)) + 0.5) / 256.0;
}

uint seed_of(vec4 roll) { return uint(int(dot(roll.xyz, vec3(256.0, 65536.0, 16777216.0)))); }

// Like a sine and its slope, for a phase in turns, but the same on every device.
vec2 wave(float phase) {
  float x = 2.0 * fract(phase) - 1.0;
  return vec2(4.0 * x * (1.0 - abs(x)), 8.0 - 16.0 * abs(x));
}

// Shifts `bent` by a wave with so many crests in 1,024 cells, which closes around the planet.
void bend(inout Spot bent, Spot chart, ivec2 crests, vec2 shift) {
  ivec2 whole = tile.chart_cell * crests;
  vec2 rate = vec2(crests) / 1024.0;
  vec2 swing = wave(float((whole.x + whole.y) & 1023) / 1024.0 + dot(chart.at, rate));
  bent.at += shift * swing.x;
  bent.blur += outerProduct(shift * swing.y, rate * chart.blur);
}

// In the lattice of settlements.h, from `lattice_origin`. It is bent until no order is left to see.
Spot on_lattice(Spot chart) {
  Spot bent = chart;
  bend(bent, chart, ivec2(13, 22), vec2(0.8, -0.5));
  bend(bent, chart, ivec2(-59, 31), vec2(0.16, 0.3));
  bend(bent, chart, ivec2(97, 211), vec2(0.16, -0.05));
  bend(bent, chart, ivec2(263, -139), vec2(0.04, 0.13));
  bend(bent, chart, ivec2(-307, 563), vec2(0.045, 0.018));
  bend(bent, chart, ivec2(701, 419), vec2(-0.016, 0.032));
  return mapped(mat2(1.0, 0.0, 0.5, 1.0), bent);
}

ivec2 lattice_origin() { return tile.chart_cell + ivec2(tile.chart_cell.y >> 1, 0); }
