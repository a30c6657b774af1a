#pragma once

#include <array>
#include <bit>
#include <glm/gtc/type_precision.hpp>
#include <optional>
#include <vector>

#include "terrain/cube.h"
#include "terrain/moonscape/rock.h"

namespace earthrise::terrain {

/// A tile's mesh has 2^density cells along a side. The meshes of all densities share one set of vertices.
inline constexpr int max_density = 6;
inline constexpr int mesh_cells = 1 << max_density;
inline constexpr int mesh_side = mesh_cells + 1;

/// The cells of this density's mesh are *blocks*, each of which may be left out when it is hidden.
inline constexpr int block_density = 2;
inline constexpr int block_cells = mesh_cells >> block_density;
inline constexpr int block_count = 1 << (2 * block_density);

/// The column and row of a block's first vertex.
[[nodiscard]] inline glm::ivec2 corner_of_block(int block) {
  return glm::ivec2(block % (1 << block_density), block >> block_density) * block_cells;
}

/// In the tile's tangent frame.
struct TileBlock {
  /// In rows.
  std::array<glm::vec2, 4> corners;
  /// However it morphs.
  float lowest;
  float highest;
};

/// A texture has a gutter of its neighbours' texels, wide enough for all its mipmaps to filter across the
/// border.
inline constexpr int texture_side = 256;
inline constexpr int texture_gutter = 4;
inline constexpr int texture_span = texture_side - 2 * texture_gutter;
inline constexpr int texture_mipmaps = 4;

/// All that is needed to decide whether and how finely to draw a tile. Metres, in the planet frame.
struct TileShape {
  TileKey key;
  glm::dvec3 origin{0};
  /// The tangent frame at the origin, and in it a box that holds this tile and all finer ones.
  glm::dmat3 axes{1};
  glm::dvec3 low{0};
  glm::dvec3 high{0};
  /// The greatest height in that box, above the ellipsoid.
  double top = 0;
  std::array<TileBlock, block_count> blocks{};
  /// How far the mesh of each density strays from the surface; falls strictly.
  std::array<float, max_density + 1> error{};
  /// The height of a cliff too sheer for the mesh, by which neighbours may differ; 0 if there is none.
  float cliff = 0;
  /// The sine of the angle by which its steeper slopes lean from the frame's up.
  float steepness = 1;
  /// The tile's children have textures of their own. Otherwise they show a part of the nearest one above
  /// them.
  bool finer_textures = false;
  /// Made in a hurry from rough data, to be made again.
  bool stand_in = false;
  /// Only the sea has waves that lift its surface.
  bool has_water = false;
  bool has_sea = false;
};

/// The visible surface, which is the ground or the sea over it.
struct TileVertex {
  /// From the tile's origin, along the planet's axes.
  glm::vec3 position;
  /// How much higher the parent tile has this point.
  float to_parent;
  /// The way to the densest mesh that lacks this vertex, and `to_parent` there.
  glm::vec3 to_coarser;
  float coarser_to_parent;
};

/// Each holds its mipmaps one after the other. The second mipmap is what the parent's first shows, so
/// a tile can appear unnoticed and then sharpen.
struct TileTextures {
  /// The square roots of the linear albedo, and the share of water.
  std::vector<glm::u8vec4> colour;
  /// From the low end, 10 bits each: the normal's x and y in the tangent frame (-1..1), and the kind of fine
  /// detail (0 forest, a half smooth, 1 rock). Then 2 bits for the strength of that detail. For water, the
  /// kind rises from a half to 1 as the bed comes up to the surface.
  std::vector<uint32_t> surface;
};

/// A rock that stands on a tile's mesh, whatever density is drawn.
struct TileRock {
  RockForm form;
  /// In the tile's 0..1.
  glm::vec2 place;
  /// The ground under it on the densest mesh, as a vertex's position is given.
  glm::vec3 position;
  /// How much higher that is on the mesh of each lower density, and on the parent's surface.
  std::array<float, max_density> to_coarser;
  float to_parent;
};

/// The fewer of a forest's trees are drawn, the lower the ranks that are kept.
struct TileTree {
  /// Its foot, as a vertex's position is given.
  glm::vec3 position;
  /// From 0 to 1.
  float rank;
  /// In the tile's 0..1.
  glm::vec2 place;
  float height;
  /// The square roots of the ground's albedo. Then a random number, with its top bit set for a conifer.
  glm::u8vec4 look;
};

struct Tile {
  TileShape shape;
  /// `mesh_side` rows of `mesh_side`.
  std::vector<TileVertex> vertices;
  std::optional<TileTextures> textures;
  /// Those that could be seen while it is drawn, the widest first.
  std::vector<TileRock> rocks;
  /// Only with textures; by rank.
  std::vector<TileTree> trees;
};

/// The density of the coarsest mesh that has the vertex in column `i` and row `j`.
[[nodiscard]] constexpr int density_of_vertex(int i, int j) {
  return max_density - std::countr_zero(static_cast<unsigned>(i | j | mesh_cells));
}

}  // namespace earthrise::terrain
