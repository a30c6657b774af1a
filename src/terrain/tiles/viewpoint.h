#pragma once

#include <functional>
#include <optional>

#include "terrain/tiles/tile.h"

namespace earthrise::terrain {

/// How closely the picture must follow the terrain.
struct Detail {
  /// Pixels by which a mesh may stray from the surface, and that a texel may span.
  double mesh_pixels = 1;
  double texel_pixels = 1;
  /// Metres across the finest texel where the rasters are coarser than this. A moonscape's are finer in
  /// proportion.
  double made_up_texel = 4;
};

/// A mesh misses the waves by this much for each metre between its vertices.
inline constexpr double wave_slope = 0.08;

/// An eye that wants terrain, in the planet frame. Which way it looks decides only what is left out.
struct Viewpoint {
  glm::dvec3 eye{0};
  double pixel_angle = 0;
  /// Inward normals of the planes through the eye that bound what it sees; absent if it sees all round.
  std::optional<std::array<glm::dvec3, 4>> sides;
  /// If given, it wants only the tiles that pass. A tile must pass if a finer one within it does.
  std::function<bool(const TileShape&)> wants{};
  /// Metres by which waves lift and lower the sea, whose tiles then need more vertices.
  double wave_height = 0;
};

/// Judges tiles from one viewpoint. Every answer varies continuously with the eye's position.
class TileJudge {
 public:
  TileJudge(const Body& body, const Viewpoint& viewpoint, const Detail& detail);

  [[nodiscard]] double distance_to(const TileShape& tile) const;
  /// False if the tile is outside the view or behind the horizon.
  [[nodiscard]] bool may_see(const TileShape& tile, double distance) const;
  /// Above 1, the tile is too coarse by that factor, and its children are wanted.
  [[nodiscard]] double shortfall(const TileShape& tile, double distance) const;
  /// The mesh density that is just enough; a fraction lies between two meshes.
  [[nodiscard]] double density(const TileShape& tile, double distance) const;

 private:
  [[nodiscard]] double error_of(const TileShape& tile, int density) const;
  [[nodiscard]] double horizon_distance(double height) const;
  [[nodiscard]] double apparent_texel(const TileShape& tile, double distance) const;

  Body body_;
  Viewpoint viewpoint_;
  Detail detail_;
  double face_size_;
  double eye_horizon_;
};

}  // namespace earthrise::terrain
