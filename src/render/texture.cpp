#include "render/texture.h"

#include "media/mipmaps.h"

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

gpu::Image upload_with_mipmaps(const gpu::Device& device, gpu::Commands& commands, const media::Image& image,
                               Texels texels) {
  const bool colours = texels == Texels::colours;
  std::vector<media::Image> mipmaps{image};
  while (mipmaps.back().width > 1 || mipmaps.back().height > 1)
    mipmaps.push_back(colours ? media::halved(mipmaps.back()) : media::halved_data(mipmaps.back()));
  std::span<const media::Image> fitting(mipmaps);
  const auto largest = static_cast<int>(device.properties().limits.maxImageDimension2D);
  while (std::max(fitting[0].width, fitting[0].height) > largest) fitting = fitting.subspan(1);
  return upload_texture(device, commands, fitting,
                        colours ? vk::Format::eR8G8B8A8Srgb : vk::Format::eR8G8B8A8Unorm);
}

gpu::Image upload_table(const gpu::Device& device, gpu::Commands& commands, glm::ivec2 size,
                        std::span<const glm::vec4> texels) {
  gpu::Image table(device,
                   {.size = {static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)},
                    .format = vk::Format::eR32G32B32A32Sfloat,
                    .usage = vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst});
  commands.upload(commands.stage(std::as_bytes(texels)), table.layer(), sizeof(glm::vec4));
  return table;
}

}  // namespace earthrise::render
