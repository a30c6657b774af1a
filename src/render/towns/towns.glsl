// The light of towns. The night map says how much there is; settlements, roads and lamps share it out without
// changing its mean. Needs view.glsl, tile.glsl, varyings.glsl and ground.glsl.
#include "render/towns/chart.glsl"
#include "render/towns/lamps.glsl"

layout(binding = 12) uniform sampler2D night_map;
layout(binding = 13) uniform sampler2D settlements;

// Candela per square metre from straight above: where the map is white, and of a suburb with every street lit.
const float city_luminance = 0.25;
const float suburb_luminance = 0.045;

// Of luminance 1.
const vec3 sodium = vec3(2.1, 0.76, 0.12);
const vec3 white_lamp = vec3(1.03, 1.0, 0.9);

// As night_map.h has it.
float read_night_map(vec3 up, Spot chart) {
  float cos_latitude = length(up.xy);
  float east = (float(tile.chart_cell.x) + chart.at.x) / cells_around;
  vec2 place = vec2(east + 0.5, 0.5 - atan(up.z, cos_latitude) / pi);
  return textureLod(night_map, place, 0.5 * log2(2.5 * spread_of(chart))).r;
}

// The light here as a multiple of the mean, where the map has this value.
float settled(Spot lattice, float value) {
  const int taps = 1 + detail_scales;
  const float cells = 16.0;
  vec2 at = (vec2(lattice_origin() & 15) + lattice.at) / cells;
  vec2 stride = lattice.blur[1] * (2.4 / cells / float(taps));
  float mipmap = log2(1024.0 * max(1.6 / cells * length(lattice.blur[0]), 0.6 * length(stride)));
  vec4 sum = vec4(0.0);
  for (int i = 0; i < taps; ++i)
    sum += textureLod(settlements, at + stride * (float(i) - 0.5 * float(taps - 1)), mipmap);
  return dot(sum, max(1.0 - abs(max(4.0 * value, 1.0) - vec4(1.0, 2.0, 3.0, 4.0)), 0.0)) / float(taps);
}

// Along the lattice's three directions.
vec2 light_of_highways(Spot lattice, float cell_metres, float chance, vec2 shares) {
  const float lamps = 160.0;
  ivec2 origin = lattice_origin();
  Roads roads = Roads(cell_metres * vec2(1.0, 1.0 / lamps), lamps, chance, 0.15, origin, 1u);
  vec2 light = light_of(roads, mapped(mat2(1.0, 0.0, 0.0, lamps), lattice), shares);
  roads.number = origin.yx;
  roads.seed = 2u;
  light += light_of(roads, mapped(mat2(0.0, lamps, 1.0, 0.0), lattice), shares);
  roads.number = ivec2(origin.x - origin.y, origin.y);
  roads.seed = 3u;
  return (light + light_of(roads, mapped(mat2(1.0, 0.0, -1.0, lamps), lattice), shares)) / 3.0;
}

mat2 turn_by(float roll) {
  vec2 way = normalize(vec2(1.0 - roll * roll, 2.0 * roll));
  return mat2(way.x, way.y, -way.y, way.x);
}

// Each cell of the lattice is a borough with its own grid of avenues, which part districts with their own
// grids of streets.
vec2 light_of_streets(Spot chart, Spot lattice, float cell_metres, float chance, vec2 shares) {
  const float avenue_share = 0.42;
  const float mean_white = 0.4;
  vec2 corner = floor(lattice.at);
  vec4 borough = dice((lattice_origin() + ivec2(corner)) & 1023, 4u);
  chart.at -= vec2(corner.x - 0.5 * corner.y, corner.y);
  Spot spot = mapped(turn_by(2.0 * borough.x - 1.0) * cell_metres, chart);
  spot.at += vec2(wave(spot.at.y / 4300.0).x + 0.7 * wave(spot.at.x / 3100.0).x,
                  wave(spot.at.x / 5200.0).x + 0.7 * wave(spot.at.y / 2700.0).x) * (50.0 + 110.0 * borough.w);
  vec2 district_size = 750.0 + 650.0 * borough.yz;
  Roads avenues = Roads(vec2(0.0, 38.0), 0.0, 0.85 * sqrt(chance), 0.2, ivec2(0), seed_of(borough));
  vec2 light = avenue_share * light_of_grid(avenues, district_size, spot, shares * vec2(1.0, 0.4));

  vec4 district = dice(ivec2(floor(spot.at / district_size)), seed_of(borough) + 1u);
  float distinct = sharpness(4.0 * spread_of(spot) / (district_size.x * district_size.y));
  spot = mapped(turn_by(district.x < 0.3 ? 0.0 : district.x * 2.86 - 1.86), spot);
  spot.at += vec2(wave(spot.at.y / 830.0).x, wave(spot.at.x / 1100.0).x) * (45.0 * max(2.0 * district.y - 1.0, 0.0));
  float white = mix(mean_white, 0.08 + 0.8 * step(district.z, mean_white), distinct);
  Roads streets = Roads(vec2(0.0, 36.0), 0.0, 0.88 * chance, white, ivec2(0), seed_of(district));
  vec2 block = vec2(80.0, 125.0) + vec2(35.0, 100.0) * fract(district.yz * 16.0);
  return light + light_of_grid(streets, block, spot, shares) *
                     ((1.0 - avenue_share) * mix(1.0, 0.3 + 2.1 * district.w * district.w, distinct));
}

// The share of lamps that dusk has lit.
float switched_on(vec3 up) {
  vec3 sun = view.key.illuminance.g > view.fill.illuminance.g ? view.key.direction : view.fill.direction;
  return 1.0 - smoothstep(-0.08, 0.01, dot(up, sun));
}

// Nobody builds on steep slopes, or above a height in kilometres that falls towards the poles.
float habitable(Ground ground, float height, vec3 up, float value) {
  float ceiling = mix(5.2, 1.4, smoothstep(0.42, 0.85, abs(up.z))) * (0.55 + 0.45 * value);
  return (1.0 - smoothstep(0.1, 0.3, length(ground.tilt))) * (1.0 - smoothstep(0.8, 1.0, height / ceiling));
}

// Exposed, before any haze. `fragment` is the offset of its centroid, and `way` leads to its ground in air space.
vec3 town_radiance(Ground ground, vec3 fragment, vec3 way, float height) {
  const float stray_share = 0.15;
  vec3 facet = normalize(cross(dFdx(in_facet), dFdy(in_facet)) + 1e-12);
  vec3 point = view.eye_in_air + way;
  vec3 up = up_at(point);
  float on = switched_on(up);
  if (on == 0.0 || ground.water == 1.0) return vec3(0.0);

  // The filter belongs at the pixel's centre, unless that is far outside a sliver.
  vec3 to_centre = in_facet - fragment;
  way += to_centre * view.air_from_offset * min(0.1 * length(fragment) / (length(to_centre) + 1e-6), 1.0);
  // Skirts and cliffs cover no ground.
  if (abs(dot(facet, up)) < 0.5) facet = up;
  vec3 offset = way / view.air_from_offset;
  float cell_metres = max(length(point.xy), 100.0) * (2000.0 * pi / cells_around);
  Spot chart = Spot(chart_place(way), footprint(offset, facet, up) / cell_metres);
  float value = read_night_map(up, chart);
  if (value == 0.0) return vec3(0.0);
  on *= habitable(ground, height, up, value) * (1.0 - ground.unsettled);

  // Lamps crowd together at a slant, until houses and trees hide them. A pool is as bright from any side.
  vec2 shares = vec2(0.98 * 1.6 / (abs(dot(normalize(offset), up)) + 0.6),
                     min(0.008 + 0.5 * luminance(ground.albedo), 0.04));
  Spot lattice = on_lattice(chart);
  float mean = city_luminance * value * value * value * value * on;
  float highway_share = mix(0.25, 0.03, min(1.5 * value, 1.0));
  float here = (1.0 - highway_share) * mean * settled(lattice, value);
  // Where there is less light, there are fewer lamps rather than dimmer ones.
  float chance = clamp(here / suburb_luminance, 0.01, 1.0);
  vec2 streets = light_of_streets(chart, lattice, cell_metres, chance, shares);
  vec2 highways = light_of_highways(lattice, cell_metres, 0.25 + 0.3 * value, shares * vec2(1.0, 0.4));
  if (detail_scales > 0) {
    vec2 strays = light_of_strays(chart, 1 + 2 * detail_scales, 0.3 + 0.7 * chance);
    // Roads whose lamps have run together glitter too.
    float merged = smoothstep(5.0, 25.0, cell_metres * sqrt(spread_of(chart)));
    float glitter = mix(1.0, strays.x + strays.y, 0.78 * merged);
    streets = mix(streets * glitter, strays * (shares.x + shares.y), stray_share);
    highways *= glitter;
  }
  vec2 light = here * streets + highway_share * mean * highways;
  vec3 radiance = (light.x * sodium + light.y * white_lamp) * ((1.0 - ground.water) * view.exposure);
  return min(radiance, 20000.0);
}
