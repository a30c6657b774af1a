#include "render/texture.h"

#include "media/mipmaps.h"

namespace earthrise::render {

namespace {

Mipmaps joined(std::span<const media::Image> mipmaps, vk::Format format) {
  Mipmaps all{texture_spec({mipmaps[0].width, mipmaps[0].height}, format, mipmaps.size())};
  for (const media::Image& mipmap : mipmaps)
    all.bytes.insert(all.bytes.end(), mipmap.rgba.begin(), mipmap.rgba.end());
  return all;
}

gpu::Image uploaded(const gpu::Device& device, gpu::Commands& commands, const Mipmaps& mipmaps) {
  gpu::Image texture(device, mipmaps.spec);
  commands.upload(commands.stage(gpu::bytes_of(mipmaps.bytes)), texture.layer());
  return texture;
}

}  // namespace

gpu::ImageSpec texture_spec(glm::ivec2 size, vk::Format format, size_t mipmaps) {
  return {.size = {static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)},
          .format = format,
          .usage = vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst,
          .mipmaps = static_cast<uint32_t>(mipmaps)};
}

Mipmaps mipmaps_of(const gpu::Device& device, const media::Image& image, Texels texels) {
  const bool colours = texels == Texels::colours;
  const std::vector<media::Image> mipmaps =
      media::with_mipmaps(image, colours ? media::halved : media::halved_data);
  std::span<const media::Image> fitting(mipmaps);
  const auto largest = static_cast<int>(device.properties().limits.maxImageDimension2D);
  while (std::max(fitting[0].width, fitting[0].height) > largest) fitting = fitting.subspan(1);
  return joined(fitting, colours ? vk::Format::eR8G8B8A8Srgb : vk::Format::eR8G8B8A8Unorm);
}

gpu::Image upload_texture(const gpu::Device& device, gpu::Commands& commands,
                          std::span<const media::Image> mipmaps, vk::Format format) {
  return uploaded(device, commands, joined(mipmaps, format));
}

gpu::Image upload_with_mipmaps(const gpu::Device& device, gpu::Commands& commands, const media::Image& image,
                               Texels texels) {
  return uploaded(device, commands, mipmaps_of(device, image, texels));
}

gpu::Image upload_table(const gpu::Device& device, gpu::Commands& commands, glm::ivec2 size,
                        std::span<const glm::vec4> texels) {
  gpu::Image table(device, texture_spec(size, vk::Format::eR32G32B32A32Sfloat, 1));
  commands.upload(commands.stage(std::as_bytes(texels)), table.layer(), sizeof(glm::vec4));
  return table;
}

}  // namespace earthrise::render
