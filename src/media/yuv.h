#pragma once

#include "media/image.h"
#include "media/libav_objects.h"

// For this layer's sources only.
namespace earthrise::media {

/// Makes an encoder take 4:2:0 pictures of that size, or of the next even one, tagged BT.709.
void take_bt709(AVCodecContext& encoder, int width, int height);

/// Turns pictures into an encoder's frames. An odd picture gets its last row or column twice.
class YuvFrames {
 public:
  explicit YuvFrames(const AVCodecContext& encoder);

  /// It lasts until the next call, and is numbered from 0.
  [[nodiscard]] AVFrame* next(const Image& picture);

 private:
  Owned<AVFrame> rgba_;
  Owned<AVFrame> yuv_;
  Owned<SwsContext> scaler_;
  int64_t count_ = 0;
};

}  // namespace earthrise::media
