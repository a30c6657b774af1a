#include "render/texture.h"

namespace earthrise::render {

gpu::Image upload_texture(const gpu::Device& device, gpu::Commands& commands,
                          std::span<const media::Image> mipmaps, vk::Format format) {
  std::vector<uint8_t> texels;
  for (const media::Image& mipmap : mipmaps)
    texels.insert(texels.end(), mipmap.rgba.begin(), mipmap.rgba.end());
  gpu::Image texture(
      device, {.size = {static_cast<uint32_t>(mipmaps[0].width), static_cast<uint32_t>(mipmaps[0].height)},
               .format = format,
               .usage = vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst,
               .mipmaps = static_cast<uint32_t>(mipmaps.size())});
  commands.upload(commands.stage(gpu::bytes_of(texels)), texture.layer());
  return texture;
}

}  // namespace earthrise::render
