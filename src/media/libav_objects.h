#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libswscale/swscale.h>
}

#include <memory>
#include <mutex>

// Owners of FFmpeg's objects, for this layer's sources only.
namespace earthrise::media {

struct LibavRelease {
  void operator()(AVCodecContext* context) const { avcodec_free_context(&context); }
  void operator()(AVPacket* packet) const { av_packet_free(&packet); }
  void operator()(AVFrame* frame) const { av_frame_free(&frame); }
  void operator()(SwsContext* scaler) const { sws_freeContext(scaler); }
};

template <class Object>
using Owned = std::unique_ptr<Object, LibavRelease>;

template <class Object>
Object* allocated(Object* object) {
  if (object == nullptr) throw std::bad_alloc();
  return object;
}

/// Of the encoder's size.
inline Owned<AVFrame> make_frame(const AVCodecContext& encoder, AVPixelFormat format) {
  Owned<AVFrame> frame(allocated(av_frame_alloc()));
  frame->width = encoder.width;
  frame->height = encoder.height;
  frame->format = format;
  if (av_frame_get_buffer(frame.get(), 0) < 0) throw std::bad_alloc();
  return frame;
}

inline void silence_libav() {
  static std::once_flag silenced;
  std::call_once(silenced, av_log_set_level, AV_LOG_QUIET);
}

}  // namespace earthrise::media
