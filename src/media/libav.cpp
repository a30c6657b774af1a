#include "media/libav.h"

#include <fmt/core.h>

#include <climits>
#include <cstring>

#include "media/libav_objects.h"

namespace earthrise::media {
namespace {

Owned<AVFrame> decoded_frame(const AVCodec* codec, std::string_view bytes) {
  const Owned<AVCodecContext> context(avcodec_alloc_context3(codec));
  const Owned<AVPacket> packet(av_packet_alloc());
  Owned<AVFrame> frame(av_frame_alloc());
  if (!context || !packet || !frame || bytes.size() > INT_MAX ||
      av_new_packet(packet.get(), static_cast<int>(bytes.size())) < 0)
    return nullptr;
  std::memcpy(packet->data, bytes.data(), bytes.size());
  if (avcodec_open2(context.get(), codec, nullptr) < 0 ||
      avcodec_send_packet(context.get(), packet.get()) < 0 ||
      avcodec_receive_frame(context.get(), frame.get()) < 0)
    return nullptr;
  return frame;
}

/// The scaler would make the brighter half of these one step too bright.
void keep_high_bytes(AVFrame& grey) {
  for (ptrdiff_t y = 0; y < grey.height; ++y) {
    uint8_t* row = grey.data[0] + y * grey.linesize[0];
    for (ptrdiff_t x = 0; x < grey.width; ++x) row[x] = row[2 * x];
  }
  grey.format = AV_PIX_FMT_GRAY8;
}

Owned<AVFrame> in_rgba(Owned<AVFrame> frame) {
  if (!frame || frame->format == AV_PIX_FMT_RGBA) return frame;
  if (frame->format == AV_PIX_FMT_GRAY16BE) keep_high_bytes(*frame);
  constexpr int exactly = SWS_POINT | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP;
  const Owned<SwsContext> scaler(
      sws_getContext(frame->width, frame->height, static_cast<AVPixelFormat>(frame->format), frame->width,
                     frame->height, AV_PIX_FMT_RGBA, exactly, nullptr, nullptr, nullptr));
  Owned<AVFrame> converted(av_frame_alloc());
  if (!scaler || !converted || sws_scale_frame(scaler.get(), converted.get(), frame.get()) < 0)
    return nullptr;
  return converted;
}

}  // namespace

tl::expected<Image, std::string> decode_with_libav(const char* decoder, std::string_view bytes) {
  silence_libav();
  const AVCodec* codec = avcodec_find_decoder_by_name(decoder);
  if (codec == nullptr) return tl::make_unexpected(fmt::format("this FFmpeg has no {} decoder", decoder));
  const Owned<AVFrame> frame = in_rgba(decoded_frame(codec, bytes));
  if (!frame)
    return tl::make_unexpected("the image is damaged, or has a kind of pixel that FFmpeg cannot decode");
  Image image{frame->width, frame->height};
  const ptrdiff_t row_bytes = ptrdiff_t{4} * image.width;
  image.rgba.reserve(row_bytes * image.height);
  for (ptrdiff_t y = 0; y < image.height; ++y) {
    const uint8_t* row = frame->data[0] + y * frame->linesize[0];
    image.rgba.insert(image.rgba.end(), row, row + row_bytes);
  }
  return image;
}

}  // namespace earthrise::media
