#pragma once

#include "gpu/commands.h"
#include "media/image.h"

namespace earthrise::render {

/// A texture of these mipmaps, largest first, ready to be sampled by what `commands` records next.
[[nodiscard]] gpu::Image upload_texture(const gpu::Device& device, gpu::Commands& commands,
                                        std::span<const media::Image> mipmaps, vk::Format format);

}  // namespace earthrise::render
