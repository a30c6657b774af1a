#include "media/live_encoder.h"

extern "C" {
#include <libavutil/opt.h>
}

#include "core/error.h"
#include "media/yuv.h"

namespace earthrise::media {
namespace {
namespace streaming {

constexpr int jpeg_quantiser = 3;

Owned<AVCodecContext> open_encoder(LiveCodec kind, const Image& picture) {
  silence_libav();
  const char* name = kind == LiveCodec::h264 ? "libx264" : "mjpeg";
  const AVCodec* codec = avcodec_find_encoder_by_name(name);
  if (codec == nullptr) throw InputError("this FFmpeg lacks the encoder {}. Install one that has it.", name);
  Owned<AVCodecContext> encoder(allocated(avcodec_alloc_context3(codec)));
  take_bt709(*encoder, picture.width, picture.height);
  encoder->time_base = {1, 60};
  encoder->thread_count = 1;
  if (kind == LiveCodec::h264) {
    // The link loses nothing, so one key frame would do.
    encoder->gop_size = 1 << 20;
    encoder->color_trc = AVCOL_TRC_IEC61966_2_1;
    av_opt_set(encoder->priv_data, "preset", "superfast", 0);
    av_opt_set(encoder->priv_data, "tune", "zerolatency", 0);
    av_opt_set(encoder->priv_data, "profile", "baseline", 0);
    av_opt_set(encoder->priv_data, "crf", "20", 0);
  } else {
    encoder->color_range = AVCOL_RANGE_JPEG;
    encoder->colorspace = AVCOL_SPC_BT470BG;
    encoder->flags |= AV_CODEC_FLAG_QSCALE;
  }
  if (avcodec_open2(encoder.get(), codec, nullptr) < 0)
    throw InputError("{} cannot take pictures of {}x{}. Give a smaller --size.", name, picture.width,
                     picture.height);
  return encoder;
}

}  // namespace streaming
}  // namespace

struct LiveEncoder::State {
  State(LiveCodec codec, const Image& picture)
      : width(picture.width), height(picture.height), encoder(streaming::open_encoder(codec, picture)) {}

  int width;
  int height;
  Owned<AVCodecContext> encoder;
  YuvFrames frames{*encoder};
};

LiveEncoder::LiveEncoder(LiveCodec codec) : codec_(codec) {}

LiveEncoder::~LiveEncoder() = default;

LiveEncoder::Packet LiveEncoder::encode(const Image& picture) {
  if (!state_ || state_->width != picture.width || state_->height != picture.height)
    state_ = std::make_unique<State>(codec_, picture);
  AVFrame* frame = state_->frames.next(picture);
  if (codec_ == LiveCodec::jpeg) frame->quality = FF_QP2LAMBDA * streaming::jpeg_quantiser;
  const Owned<AVPacket> packet(allocated(av_packet_alloc()));
  if (avcodec_send_frame(state_->encoder.get(), frame) < 0 ||
      avcodec_receive_packet(state_->encoder.get(), packet.get()) < 0)
    throw InputError("FFmpeg failed to compress a picture.");
  return {{reinterpret_cast<const char*>(packet->data), static_cast<size_t>(packet->size)},
          (packet->flags & AV_PKT_FLAG_KEY) != 0};
}

}  // namespace earthrise::media
