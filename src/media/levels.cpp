#include "media/levels.h"

#include <fmt/core.h>
#include <stb_image.h>

#include <climits>
#include <stdexcept>

#include "media/libav_objects.h"

namespace earthrise::media {

tl::expected<Levels, std::string> decode_levels(std::string_view bytes, int longest_side) {
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(std::min<size_t>(bytes.size(), INT_MAX));
  Levels levels;
  int stored = 0;
  if (!bytes.starts_with("\x89PNG") ||
      stbi_info_from_memory(data, size, &levels.width, &levels.height, &stored) == 0)
    return tl::unexpected<std::string>("it is not a PNG image that can be read");
  if (std::max(levels.width, levels.height) > longest_side) {
    return tl::unexpected(fmt::format("it has {}x{} pixels, and the most on a side is {}", levels.width,
                                      levels.height, longest_side));
  }
  levels.components = stored < 3 ? 1 : 3;
  const std::unique_ptr<stbi_us, void (*)(void*)> values(
      stbi_load_16_from_memory(data, size, &levels.width, &levels.height, &stored, levels.components),
      stbi_image_free);
  if (!values) return tl::unexpected<std::string>("the image is damaged or cut short");
  levels.values.assign(values.get(),
                       values.get() + size_t{1} * levels.width * levels.height * levels.components);
  return levels;
}

std::string encode_levels(const Levels& levels) {
  silence_libav();
  const AVCodec* codec = avcodec_find_encoder(AV_CODEC_ID_PNG);
  const Owned<AVCodecContext> encoder(allocated(avcodec_alloc_context3(codec)));
  encoder->width = levels.width;
  encoder->height = levels.height;
  encoder->time_base = {1, 1};
  encoder->pix_fmt = levels.components == 1 ? AV_PIX_FMT_GRAY16BE : AV_PIX_FMT_RGB48BE;
  const Owned<AVFrame> frame = make_frame(*encoder, encoder->pix_fmt);
  const ptrdiff_t across = ptrdiff_t{levels.width} * levels.components;
  for (ptrdiff_t n = 0; n < std::ssize(levels.values); ++n) {
    uint8_t* sample = frame->data[0] + n / across * frame->linesize[0] + 2 * (n % across);
    sample[0] = levels.values[n] >> 8;
    sample[1] = levels.values[n] & 255;
  }
  const Owned<AVPacket> packet(allocated(av_packet_alloc()));
  if (avcodec_open2(encoder.get(), codec, nullptr) < 0 ||
      avcodec_send_frame(encoder.get(), frame.get()) < 0 ||
      avcodec_receive_packet(encoder.get(), packet.get()) < 0)
    throw std::runtime_error("FFmpeg wrote no PNG");
  return {reinterpret_cast<const char*>(packet->data), static_cast<size_t>(packet->size)};
}

}  // namespace earthrise::media
