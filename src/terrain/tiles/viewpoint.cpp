#include "terrain/tiles/viewpoint.h"

#include <algorithm>

namespace earthrise::terrain {
namespace {

/// Tiles of this level are 60 cm wide on the Earth, with vertices a centimetre apart.
constexpr int finest_level = 24;

}  // namespace

TileJudge::TileJudge(const Body& body, const Viewpoint& viewpoint, const Detail& detail)
    : body_(body),
      viewpoint_(viewpoint),
      detail_(detail),
      face_size_(tile_size(body, 0)),
      eye_horizon_(horizon_distance(to_geodetic(body, viewpoint.eye).height)) {}

/// To the horizon of a smooth globe that lies below all visible ground.
double TileJudge::horizon_distance(double height) const {
  const double over_floor = std::max(0.0, height + (body_.kind == BodyKind::earth ? 1200 : 10000));
  return std::sqrt(over_floor * (2.02 * body_.equatorial_radius + over_floor));
}

double TileJudge::distance_to(const TileShape& tile) const {
  const glm::dvec3 eye = (viewpoint_.eye - tile.origin) * tile.axes;
  return std::max(glm::distance(eye, glm::clamp(eye, tile.low, tile.high)), 0.02);
}

bool TileJudge::may_see(const TileShape& tile, double distance) const {
  if (distance > eye_horizon_ + horizon_distance(tile.top)) return false;
  if (viewpoint_.wants && !viewpoint_.wants(tile)) return false;
  if (!viewpoint_.sides) return true;
  const glm::dvec3 offset = tile.origin + tile.axes * ((tile.low + tile.high) / 2.0) - viewpoint_.eye;
  const glm::dvec3 half = (tile.high - tile.low) / 2.0 + (tile.has_sea ? viewpoint_.wave_height : 0);
  return std::ranges::all_of(*viewpoint_.sides, [&](const glm::dvec3& inward) {
    return glm::dot(offset, inward) + glm::dot(half, glm::abs(inward * tile.axes)) >= 0;
  });
}

double TileJudge::error_of(const TileShape& tile, int density) const {
  if (!tile.has_sea || viewpoint_.wave_height == 0) return tile.error[density];
  const double unseen = wave_slope * std::ldexp(face_size_, -tile.key.level - density);
  return tile.error[density] + 1 / (1 / unseen + 1 / viewpoint_.wave_height);
}

double TileJudge::shortfall(const TileShape& tile, double distance) const {
  if (tile.key.level >= finest_level) return 0;
  const double pixel = distance * viewpoint_.pixel_angle;
  const double texel = tile.finer_textures ? apparent_texel(tile, distance) : 0;
  return std::max(error_of(tile, max_density) / detail_.mesh_pixels, texel / detail_.texel_pixels) / pixel;
}

/// A plain seen at a slant is drawn from coarser mipmaps, so finer texels would be wasted on it.
double TileJudge::apparent_texel(const TileShape& tile, double distance) const {
  const double above = glm::dot(viewpoint_.eye - tile.origin, tile.axes[2]) - tile.low.z;
  const double facing = std::clamp(std::abs(above) / distance + tile.steepness, 0.1, 1.0);
  return face_size_ / (texture_span * static_cast<double>(1 << tile.key.level)) * std::sqrt(facing);
}

double TileJudge::density(const TileShape& tile, double distance) const {
  const double allowed = distance * viewpoint_.pixel_angle * detail_.mesh_pixels;
  int enough = 1;
  while (enough < max_density && error_of(tile, enough) > allowed) ++enough;
  const double coarser = error_of(tile, enough - 1);
  const double between = (coarser - allowed) / (coarser - error_of(tile, enough));
  // Haze is worked out at the vertices, so even a plain needs some, and the terminator one every 150 km.
  const double size = face_size_ / static_cast<double>(1 << tile.key.level);
  const double for_haze = std::clamp(std::log2(8 * size / std::clamp(distance, 2000.0, 1200e3)), 2.0, 5.0);
  return std::max(enough - 1 + std::clamp(between, 0.0, 1.0), for_haze);
}

}  // namespace earthrise::terrain
