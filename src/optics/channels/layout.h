#pragma once

#include <span>

#include "optics/channels/channel.h"

// Where channels lie in a picture.
namespace earthrise::optics {

struct Tile {
  SharedChannel channel;
  /// Pixels.
  glm::ivec2 corner{0};
  glm::ivec2 size{1};
  /// As in Channel.
  int side = 0;
};

/// With `by_viewports`, those that have one go there. The others share the picture, as large as their shapes
/// allow; but one alone fills it.
[[nodiscard]] std::vector<Tile> tiles_of(std::span<const SharedChannel> channels, glm::ivec2 picture,
                                         bool by_viewports);

/// Each tile that is for neither eye becomes two halves: the left eye's on the left, or on top.
[[nodiscard]] std::vector<Tile> in_stereo(std::span<const Tile> tiles, bool is_side_by_side);

}  // namespace earthrise::optics
