#include "terrain/tiles/tile_mesh.h"

#include "terrain/tiles/sinking.h"

namespace earthrise::terrain {
namespace {

/// The surface is probed twice as finely as the densest mesh, to measure that mesh's error too.
constexpr int probe_cells = 2 * mesh_cells;

/// Heights of the visible surface above sea level.
Grid<double> surface_heights(const Patch& patch, const std::vector<HeightSample>& samples) {
  Grid<double> heights{glm::ivec2(patch.side)};
  std::ranges::transform(samples, heights.cells.begin(), &HeightSample::surface);
  return heights;
}

Grid<double> every_second(const Grid<double>& probes) {
  Grid<double> heights{glm::ivec2(mesh_side)};
  for (int j = 0; j < mesh_side; ++j) {
    for (int i = 0; i < mesh_side; ++i) heights.at(i, j) = probes.at(2 * i, 2 * j);
  }
  return heights;
}

/// How far the probes lie from a mesh of `cells` cells, each cut along its rising diagonal. About one in
/// fifty lies further, and none more than three times as far; the greatest distance would let one spike
/// refine a whole tile.
double mesh_error(const Grid<double>& probes, int cells) {
  const int stride = probe_cells / cells;
  const double per_stride = 1.0 / stride;
  double worst = 0;
  double squares = 0;
  for (int y = 0; y <= probe_cells; ++y) {
    const int top = std::min(y, probe_cells - 1) & -stride;
    const double v = (y - top) * per_stride;
    for (int x = 0; x <= probe_cells; ++x) {
      const int left = std::min(x, probe_cells - 1) & -stride;
      const double u = (x - left) * per_stride;
      const double first = probes.at(left, top);
      const double last = probes.at(left + stride, top + stride);
      const double corner = u > v ? probes.at(left + stride, top) : probes.at(left, top + stride);
      const double mesh = first + (corner - first) * std::max(u, v) + (last - corner) * std::min(u, v);
      const double miss = std::abs(probes.at(x, y) - mesh);
      worst = std::max(worst, miss);
      squares += miss * miss;
    }
  }
  return std::clamp(2.8 * std::sqrt(squares / static_cast<double>(probes.cells.size())), worst / 3, worst);
}

void measure_errors(const Grid<double>& probes, const Body& body, TileShape& shape) {
  const double size = tile_size(body, shape.key.level);
  for (int density = max_density; density >= 0; --density) {
    const double cell = std::ldexp(size, -density);
    const double sag = cell * cell / (4 * body.equatorial_radius);
    const double float_rounding = size * 2e-7;
    // The probes miss what lies between them, which matters most to the densest mesh.
    const double unseen = density == max_density ? 1.4 : 1.0;
    const double vertical = mesh_error(probes, 1 << density) * unseen;
    // However high a cliff, the mesh misses it by no more than a cell sideways.
    if (vertical > cell)
      shape.cliff = static_cast<float>(std::ranges::max(probes.cells) - std::ranges::min(probes.cells));
    const auto error = static_cast<float>(std::min(vertical, cell) + sag + float_rounding);
    shape.error[density] = density == max_density ? error : std::max(error, 1.1F * shape.error[density + 1]);
  }
}

void link_densities(std::vector<TileVertex>& vertices) {
  for (int j = 0; j < mesh_side; ++j) {
    for (int i = 0; i < mesh_side; ++i) {
      const int stride = mesh_cells >> density_of_vertex(i, j);
      const int step = stride == mesh_cells ? 0 : (j & stride) * mesh_side + (i & stride);
      TileVertex& vertex = vertices[j * mesh_side + i];
      const TileVertex& before = vertices[j * mesh_side + i - step];
      const TileVertex& after = vertices[j * mesh_side + i + step];
      vertex.to_coarser = (before.position + after.position) / 2.0F - vertex.position;
      vertex.coarser_to_parent = (before.to_parent + after.to_parent) / 2;
    }
  }
}

float steepness_of(const Grid<double>& probes, double spacing, int level) {
  double squares = 0;
  for (int y = 0; y < probe_cells; ++y) {
    for (int x = 0; x < probe_cells; ++x) {
      const glm::dvec2 rise(probes.at(x + 1, y) - probes.at(x, y), probes.at(x, y + 1) - probes.at(x, y));
      squares += glm::dot(rise, rise);
    }
  }
  const double curvature = std::ldexp(1.2, -level);
  return static_cast<float>(std::min(1.0, 2 * std::sqrt(squares) / (probe_cells * spacing) + curvature));
}

TileBlock bound_block(const std::vector<TileVertex>& vertices, const glm::mat3& axes, glm::ivec2 corner) {
  const auto vertex = [&](int i, int j) -> const TileVertex& {
    return vertices[(corner.y + j) * mesh_side + corner.x + i];
  };
  TileBlock block{.lowest = INFINITY, .highest = -INFINITY};
  for (int i = 0; i < 4; ++i)
    block.corners[i] = vertex((i & 1) * block_cells, (i >> 1) * block_cells).position * axes;
  for (int j = 0; j <= block_cells; ++j) {
    for (int i = 0; i <= block_cells; ++i) {
      const float height = glm::dot(vertex(i, j).position, axes[2]);
      block.lowest = std::min({block.lowest, height, height + vertex(i, j).to_parent});
      block.highest = std::max({block.highest, height, height + vertex(i, j).to_parent});
    }
  }
  return block;
}

void enclose(const std::vector<TileVertex>& vertices, double margin, TileShape& shape) {
  shape.low = glm::dvec3(INFINITY);
  shape.high = -shape.low;
  for (const TileVertex& vertex : vertices) {
    const glm::dvec3 local = glm::dvec3(vertex.position) * shape.axes;
    shape.low = glm::min(shape.low, local);
    shape.high = glm::max(shape.high, local);
  }
  // Away from the origin, up leans outwards.
  const double lean = std::min(1.0, std::ldexp(2.0, -shape.key.level));
  shape.low -= glm::dvec3(lean, lean, 1) * margin;
  shape.high += glm::dvec3(lean, lean, 1) * margin;
  shape.top += margin;
}

}  // namespace

Tile build_mesh(const Layers& layers, const TileKey& key, Reading& reading) {
  const Planet& planet = layers.planet();
  const double spacing = tile_size(planet.body(), key.level) / probe_cells;
  const Patch probe_patch = patch_of_tile(key, 0, 1.0 / probe_cells, probe_cells + 1, spacing);
  const std::vector<HeightSample> samples = layers.heights(probe_patch, Filter::bilinear, reading);
  const Grid<double> probes = surface_heights(probe_patch, samples);

  // The parent's surface differs from this one only where it averages the data.
  const Patch mesh_patch = patch_of_tile(key, 0, 1.0 / mesh_cells, mesh_side, 2 * spacing);
  const double resolution = layers.finest_shape(probe_patch.extent);
  const bool averaged = spacing >= resolution;
  Grid<double> own = every_second(probes);
  Grid<double> parent =
      averaged ? surface_heights(mesh_patch, layers.heights(mesh_patch, Filter::bilinear, reading)) : own;
  const Sinking sinking = sink_under_inlays(layers, mesh_patch, own, parent);

  Tile tile;
  TileShape& shape = tile.shape;
  const glm::dvec3 centre = probe_patch.extent.centre;
  shape.key = key;
  shape.has_water = std::ranges::any_of(samples, &HeightSample::under_sea);
  shape.has_sea =
      std::ranges::any_of(samples, [](const HeightSample& it) { return it.under_sea && it.water == 0; });
  shape.origin = to_planet(planet.body(), centre,
                           probes.at(mesh_cells, mesh_cells) + planet.sea_level(lat_lon_of(centre)));
  shape.axes = tangent_frame(face_axes(key.face)[0], centre);
  shape.top = -INFINITY;
  tile.vertices.reserve(mesh_patch.up.size());
  double parent_strays = 0;
  for (int j = 0; j < mesh_side; ++j) {
    for (int i = 0; i < mesh_side; ++i) {
      const glm::dvec3& up = mesh_patch.up[j * mesh_side + i];
      const double height = own.at(i, j) + planet.sea_level(lat_lon_of(up));
      const double to_parent = parent.at(i, j) - own.at(i, j);
      tile.vertices.push_back(
          {to_planet(planet.body(), up, height) - shape.origin, static_cast<float>(to_parent)});
      shape.top = std::max(shape.top, height);
      parent_strays = std::max(parent_strays, std::abs(to_parent));
    }
  }
  if (sinking.in_parent) morph_as_one(tile.vertices);
  link_densities(tile.vertices);
  for (int block = 0; block < block_count; ++block) {
    shape.blocks[block] = bound_block(tile.vertices, glm::mat3(shape.axes), corner_of_block(block));
  }
  measure_errors(probes, planet.body(), shape);
  if (sinking.in_tile) keep_densest_mesh(sinking.in_the_open, shape);
  shape.steepness = steepness_of(probes, spacing, key.level);

  // Peaks, or whole small rasters, may stand between the probes.
  constexpr double tallest = 10000;
  shape.stand_in = reading.used_stand_in;
  const double hidden = shape.stand_in ? tallest : spacing > resolution ? std::min(2 * spacing, tallest) : 0;
  enclose(tile.vertices,
          4 * shape.error[max_density] + 0.1 * shape.cliff + parent_strays + hidden + sinking.deepest, shape);
  return tile;
}

}  // namespace earthrise::terrain
