#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "media/image.h"

namespace earthrise::media {

/// Flat triangles to blend over a finished picture, in its pixels from the top left.
struct DrawList {
  struct Vertex {
    float x, y, u, v;
    /// sRGB and straight alpha; multiplies the atlas.
    std::array<uint8_t, 4> colour;
  };
  struct Batch {
    uint32_t first_index, index_count;
    /// Left, top, right, bottom.
    std::array<int, 4> clip;
  };

  std::shared_ptr<const Image> atlas;
  std::vector<Vertex> vertices;
  std::vector<uint32_t> indices;
  std::vector<Batch> batches;
};

}  // namespace earthrise::media
