#pragma once

#include <array>
#include <string_view>

#include "terrain/tiles/viewpoint.h"

namespace earthrise::render {

struct Quality {
  std::string_view name;
  terrain::Detail terrain;
  /// Scales of fine ground detail near the eye. With none, shading is Lambert and haze alone.
  int detail_scales;
  /// Points at which haze is sampled between the eye and a surface.
  int haze_steps;
  /// Samples per pixel at the edges of triangles.
  int samples;
  /// What a live view keeps on the device unless told otherwise.
  size_t tile_megabytes;
};

/// In the order of `command::Quality`.
inline constexpr std::array<Quality, 4> qualities{{
    {"basic", {.mesh_pixels = 6, .texel_pixels = 3.5, .made_up_texel = 16}, 0, 3, 1, 768},
    {"low", {.mesh_pixels = 5, .texel_pixels = 3, .made_up_texel = 8}, 1, 4, 1, 1024},
    {"medium", {.mesh_pixels = 2.5, .texel_pixels = 2, .made_up_texel = 4}, 2, 6, 4, 3072},
    {"high", {.mesh_pixels = 1.4, .texel_pixels = 1.5, .made_up_texel = 4}, 3, 8, 4, 6144},
}};

}  // namespace earthrise::render
