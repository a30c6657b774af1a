#pragma once

#include <array>
#include <string_view>

#include "terrain/tiles/viewpoint.h"

namespace earthrise::render {

/// What the passes draw on, and how that becomes the picture.
enum class Film {
  /// The picture itself.
  direct,
  /// The display's values, whose edges are then smoothed.
  smoothed,
  /// Exposed radiance, to which glare is added before the tone curve.
  linear,
  /// Radiance for measuring. It gives no picture.
  radiance
};

struct Quality {
  std::string_view name;
  terrain::Detail terrain;
  /// Scales of fine ground detail near the eye. With none, the ground is Lambert and haze alone.
  int detail_scales;
  /// Points at which haze is sampled between the eye and a surface.
  int haze_steps;
  /// Haze, sky and their reflections are worked out for each pixel, not for each vertex.
  bool air_per_pixel;
  Film film;
  /// Samples per pixel at the edges of triangles.
  int samples;
  /// Samples across the penumbra of an entity's shadow. With none, neither entities nor terrain cast shadows.
  int shadow_taps;
  /// Texels across a shadow map, and how many entities may have one to themselves.
  int shadow_side;
  int own_shadows;
  /// Spots that may cast shadows at once.
  int shadowed_spots;
  /// Texels across a tile's map of terrain shadows.
  int clearance_side;
  /// What a live view keeps on the device unless told otherwise.
  size_t tile_megabytes;
  /// Pixels across the cells within which a model's vertices may be merged.
  double model_pixels;
  /// Pixels across a texel of cloud, and the most samples along its ray. With few, clouds have no fine
  /// detail.
  int veil_pixels;
  int cloud_steps;
  /// Trees that are fewer pixels tall are thinned out.
  double tree_pixels;
  /// Of rain or snow at its heaviest.
  int drops;
};

/// In the order of `command::Quality`.
inline constexpr std::array<Quality, 4> qualities{{
    {"basic", {6, 3.5, 16}, 0, 2, false, Film::direct, 1, 0, 512, 3, 0, 128, 768, 1, 4, 20, 110, 8000},
    {"low", {5, 3, 8}, 1, 3, false, Film::smoothed, 1, 4, 512, 3, 2, 128, 1024, 0.8, 4, 28, 70, 15000},
    {"medium", {2.5, 2, 4}, 2, 4, true, Film::linear, 4, 12, 1024, 6, 4, 256, 3072, 0.5, 2, 56, 40, 22000},
    {"high", {1.4, 1.5, 4}, 3, 6, true, Film::linear, 4, 32, 2048, 9, 6, 256, 6144, 0.35, 1, 128, 16, 30000},
}};

}  // namespace earthrise::render
