#include "media/video.h"

extern "C" {
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
}

#include <unistd.h>

#include <array>
#include <cassert>
#include <cstring>

#include "core/error.h"
#include "media/libav_objects.h"

namespace earthrise::media {
namespace {

/// A file that is being written, and is removed unless it has been given its true name.
struct VideoDraft {
  explicit VideoDraft(const std::filesystem::path& file)
      : path(fmt::format("{}.{}.part", file.string(), gettid())) {}
  ~VideoDraft() {
    if (container != nullptr) avio_closep(&container->pb);
    avformat_free_context(container);
    std::error_code ignored;
    std::filesystem::remove(path, ignored);
  }
  VideoDraft(const VideoDraft&) = delete;
  VideoDraft& operator=(const VideoDraft&) = delete;

  std::string path;
  AVFormatContext* container = nullptr;
};

template <class Object>
Object* allocated(Object* object) {
  if (object == nullptr) throw std::bad_alloc();
  return object;
}

void copy_with_even_edges(const Image& picture, AVFrame& frame) {
  const size_t row_bytes = size_t{4} * picture.width;
  for (ptrdiff_t y = 0; y < frame.height; ++y) {
    uint8_t* row = frame.data[0] + y * frame.linesize[0];
    std::memcpy(row, &picture.rgba[std::min<ptrdiff_t>(y, picture.height - 1) * row_bytes], row_bytes);
    if (frame.width > picture.width) std::memcpy(row + row_bytes, row + row_bytes - 4, 4);
  }
}

}  // namespace

class VideoWriter::State {
 public:
  State(std::filesystem::path file, int width, int height, double frames_a_second)
      : file_(std::move(file)), draft_(file_) {
    silence_libav();
    // The prefix keeps a name with a colon from being taken for a protocol.
    const std::string url = "file:" + draft_.path;
    check(avformat_alloc_output_context2(&draft_.container, nullptr, "mp4", url.c_str()));
    open_encoder(width + width % 2, height + height % 2, av_d2q(frames_a_second, 1'000'000));
    open_scaler();
    stream_ = allocated(avformat_new_stream(draft_.container, nullptr));
    stream_->time_base = encoder_->time_base;
    stream_->avg_frame_rate = encoder_->framerate;
    check(avcodec_parameters_from_context(stream_->codecpar, encoder_.get()));
    // With its index first, it plays while it downloads.
    check(av_opt_set(draft_.container->priv_data, "movflags", "+faststart+write_colr", 0));
    check(avio_open(&draft_.container->pb, url.c_str(), AVIO_FLAG_WRITE));
    check(avformat_write_header(draft_.container, nullptr));
  }

  void add(const Image& picture) {
    assert(picture.width + picture.width % 2 == rgba_->width &&
           picture.height + picture.height % 2 == rgba_->height);
    copy_with_even_edges(picture, *rgba_);
    check(av_frame_make_writable(yuv_.get()));
    check(
        sws_scale(scaler_.get(), rgba_->data, rgba_->linesize, 0, rgba_->height, yuv_->data, yuv_->linesize));
    yuv_->pts = frames_++;
    encode(yuv_.get());
  }

  void finish() {
    encode(nullptr);
    check(av_write_trailer(draft_.container));
    check(avio_closep(&draft_.container->pb));
    if (std::rename(draft_.path.c_str(), file_.c_str()) != 0) check(AVERROR(errno));
  }

 private:
  void check(int status) const {
    if (status >= 0) return;
    std::array<char, AV_ERROR_MAX_STRING_SIZE> reason{};
    av_strerror(status, reason.data(), reason.size());
    throw InputError("{}: cannot write it: {}. Choose another place.", file_.string(), reason.data());
  }

  void open_encoder(int width, int height, AVRational rate) {
    const AVCodec* codec = avcodec_find_encoder_by_name("libx264");
    if (codec == nullptr)
      throw InputError("{}: this FFmpeg has no H.264 encoder. Install one that is built with x264.",
                       file_.string());
    encoder_.reset(allocated(avcodec_alloc_context3(codec)));
    AVCodecContext& encoder = *encoder_;
    encoder.width = width;
    encoder.height = height;
    encoder.framerate = rate;
    encoder.time_base = av_inv_q(rate);
    encoder.pix_fmt = AV_PIX_FMT_YUV420P;
    encoder.color_range = AVCOL_RANGE_MPEG;
    encoder.colorspace = AVCOL_SPC_BT709;
    encoder.color_primaries = AVCOL_PRI_BT709;
    encoder.color_trc = AVCOL_TRC_BT709;
    encoder.chroma_sample_location = AVCHROMA_LOC_CENTER;
    encoder.flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    // The bytes depend on this, so it does not follow the machine.
    encoder.thread_count = 4;
    check(av_opt_set(encoder.priv_data, "crf", "17", 0));
    if (avcodec_open2(&encoder, codec, nullptr) < 0)
      throw InputError("{}: H.264 cannot hold pictures of {}x{}. Choose a smaller --size.", file_.string(),
                       width, height);
  }

  [[nodiscard]] Owned<AVFrame> make_frame(AVPixelFormat format) const {
    Owned<AVFrame> frame(allocated(av_frame_alloc()));
    frame->width = encoder_->width;
    frame->height = encoder_->height;
    frame->format = format;
    check(av_frame_get_buffer(frame.get(), 0));
    return frame;
  }

  void open_scaler() {
    rgba_ = make_frame(AV_PIX_FMT_RGBA);
    yuv_ = make_frame(AV_PIX_FMT_YUV420P);
    scaler_.reset(allocated(sws_getContext(
        rgba_->width, rgba_->height, AV_PIX_FMT_RGBA, yuv_->width, yuv_->height, AV_PIX_FMT_YUV420P,
        SWS_AREA | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INP, nullptr, nullptr, nullptr)));
    constexpr int unchanged = 1 << 16;
    const int* matrix = sws_getCoefficients(SWS_CS_ITU709);
    check(sws_setColorspaceDetails(scaler_.get(), matrix, 1, matrix, 0, 0, unchanged, unchanged));
  }

  /// Null drains the encoder.
  void encode(const AVFrame* frame) {
    check(avcodec_send_frame(encoder_.get(), frame));
    while (true) {
      const int status = avcodec_receive_packet(encoder_.get(), packet_.get());
      if (status == AVERROR(EAGAIN) || status == AVERROR_EOF) return;
      check(status);
      packet_->duration = 1;
      av_packet_rescale_ts(packet_.get(), encoder_->time_base, stream_->time_base);
      check(av_interleaved_write_frame(draft_.container, packet_.get()));
    }
  }

  std::filesystem::path file_;
  VideoDraft draft_;
  AVStream* stream_ = nullptr;
  Owned<AVCodecContext> encoder_;
  Owned<SwsContext> scaler_;
  Owned<AVFrame> rgba_;
  Owned<AVFrame> yuv_;
  Owned<AVPacket> packet_{allocated(av_packet_alloc())};
  int64_t frames_ = 0;
};

VideoWriter::VideoWriter(const std::filesystem::path& file, int width, int height, double frames_a_second)
    : state_(std::make_unique<State>(file, width, height, frames_a_second)) {}

VideoWriter::~VideoWriter() = default;

void VideoWriter::add(const Image& picture) { state_->add(picture); }

void VideoWriter::finish() { state_->finish(); }

}  // namespace earthrise::media
