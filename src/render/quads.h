#pragma once

#include "render/pass.h"

namespace earthrise::render {

/// Draws four vertices for each item, which the pipeline in use reads from its own storage buffer.
template <class Item>
void draw_quads(gpu::Commands& commands, std::span<const Item> items) {
  constexpr size_t most_in_draw = 1 << 14;
  for (size_t first = 0; first < items.size(); first += most_in_draw) {
    const std::span<const Item> some = items.subspan(first, std::min(items.size() - first, most_in_draw));
    std::vector<uint16_t> indices;
    indices.reserve(6 * some.size());
    for (size_t n = 0; n < some.size(); ++n) {
      for (const size_t corner : {0, 1, 2, 2, 1, 3}) indices.push_back(4 * n + corner);
    }
    const gpu::Slice staged = commands.stage(gpu::bytes_of(indices));
    commands->bindIndexBuffer(staged.buffer, staged.offset, vk::IndexType::eUint16);
    commands.bind_storage(std::array{commands.stage(std::as_bytes(some))}, first_own_storage);
    commands.draw_triangles(0, indices.size());
  }
}

}  // namespace earthrise::render
