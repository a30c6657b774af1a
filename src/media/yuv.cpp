#include "media/yuv.h"

#include <cassert>
#include <cstring>

namespace earthrise::media {

void take_bt709(AVCodecContext& encoder, int width, int height) {
  encoder.width = width + width % 2;
  encoder.height = height + height % 2;
  encoder.pix_fmt = AV_PIX_FMT_YUV420P;
  encoder.color_range = AVCOL_RANGE_MPEG;
  encoder.colorspace = AVCOL_SPC_BT709;
  encoder.color_primaries = AVCOL_PRI_BT709;
  encoder.color_trc = AVCOL_TRC_BT709;
  encoder.chroma_sample_location = AVCHROMA_LOC_CENTER;
}

YuvFrames::YuvFrames(const AVCodecContext& encoder)
    : rgba_(make_frame(encoder, AV_PIX_FMT_RGBA)),
      yuv_(make_frame(encoder, encoder.pix_fmt)),
      scaler_(allocated(sws_getContext(
          encoder.width, encoder.height, AV_PIX_FMT_RGBA, encoder.width, encoder.height, encoder.pix_fmt,
          SWS_AREA | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INP, nullptr, nullptr, nullptr))) {
  constexpr int unchanged = 1 << 16;
  const int* matrix =
      sws_getCoefficients(encoder.colorspace == AVCOL_SPC_BT709 ? SWS_CS_ITU709 : SWS_CS_ITU601);
  sws_setColorspaceDetails(scaler_.get(), matrix, 1, matrix, encoder.color_range == AVCOL_RANGE_JPEG ? 1 : 0,
                           0, unchanged, unchanged);
}

AVFrame* YuvFrames::next(const Image& picture) {
  assert(picture.width + picture.width % 2 == rgba_->width &&
         picture.height + picture.height % 2 == rgba_->height);
  const size_t row_bytes = size_t{4} * picture.width;
  for (ptrdiff_t y = 0; y < rgba_->height; ++y) {
    uint8_t* row = rgba_->data[0] + y * rgba_->linesize[0];
    std::memcpy(row, &picture.rgba[std::min<ptrdiff_t>(y, picture.height - 1) * row_bytes], row_bytes);
    if (rgba_->width > picture.width) std::memcpy(row + row_bytes, row + row_bytes - 4, 4);
  }
  if (av_frame_make_writable(yuv_.get()) < 0) throw std::bad_alloc();
  sws_scale(scaler_.get(), rgba_->data, rgba_->linesize, 0, rgba_->height, yuv_->data, yuv_->linesize);
  yuv_->pts = count_++;
  return yuv_.get();
}

}  // namespace earthrise::media
