#include "optics/channels/layout.h"

#include <algorithm>

namespace earthrise::optics {
namespace {
namespace tiling {

glm::ivec2 fitted(glm::dvec2 shape, glm::ivec2 cell) {
  return glm::max(glm::ivec2(glm::round(shape * std::min(cell.x / shape.x, cell.y / shape.y))), 1);
}

/// The columns and rows in which they are largest.
glm::ivec2 grid_for(std::span<const SharedChannel> channels, glm::ivec2 picture) {
  const auto count = static_cast<int>(channels.size());
  glm::ivec2 best(count, 1);
  double most = 0;
  for (int columns = count; columns > 0; --columns) {
    const glm::ivec2 grid(columns, (count + columns - 1) / columns);
    double area = 0;
    for (const SharedChannel& channel : channels) {
      const glm::dvec2 size = fitted(channel->size, picture / grid);
      area += size.x * size.y;
    }
    // A grid with no gaps is likely to be that of the room.
    if (grid.x * grid.y == count) area *= 1.7;
    if (area > most) most = area, best = grid;
  }
  return best;
}

}  // namespace tiling
}  // namespace

std::vector<Tile> tiles_of(std::span<const SharedChannel> channels, glm::ivec2 picture, bool by_viewports) {
  std::vector<SharedChannel> loose;
  std::vector<Tile> placed;
  for (const SharedChannel& channel : channels) {
    if (!by_viewports || !channel->viewport) {
      loose.push_back(channel);
      continue;
    }
    const glm::dvec4& share = *channel->viewport;
    const glm::ivec2 first =
        glm::min(glm::ivec2(glm::round(glm::dvec2(share) * glm::dvec2(picture))), picture - 1);
    const glm::ivec2 end(glm::round(glm::dvec2(share.x + share.z, share.y + share.w) * glm::dvec2(picture)));
    placed.push_back({channel, first, glm::clamp(end, first + 1, picture) - first, channel->side});
  }
  std::vector<Tile> tiles;
  const glm::ivec2 grid = tiling::grid_for(loose, picture);
  for (int n = 0; n < std::ssize(loose); ++n) {
    const glm::ivec2 cell = glm::max(picture / grid, 1);
    const glm::ivec2 size = loose.size() == 1 ? picture : tiling::fitted(loose[n]->size, cell);
    // They touch, as monitors do.
    const glm::ivec2 pitch =
        std::ranges::count(loose, loose[0]->size, &Channel::size) == std::ssize(loose) ? size : cell;
    const glm::ivec2 corner =
        (picture - pitch * grid + pitch - size) / 2 + pitch * glm::ivec2(n % grid.x, n / grid.x);
    tiles.push_back({loose[n], glm::clamp(corner, glm::ivec2(0), picture - size), size, loose[n]->side});
  }
  tiles.insert(tiles.end(), placed.begin(), placed.end());
  return tiles;
}

std::vector<Tile> in_stereo(std::span<const Tile> tiles, bool is_side_by_side) {
  const int axis = is_side_by_side ? 0 : 1;
  std::vector<Tile> halves;
  for (Tile tile : tiles) {
    if (tile.side == 0 && tile.size[axis] > 1) {
      tile.size[axis] /= 2;
      tile.side = -1;
      halves.push_back(tile);
      tile.corner[axis] += tile.size[axis];
      tile.side = 1;
    }
    halves.push_back(tile);
  }
  return halves;
}

}  // namespace earthrise::optics
