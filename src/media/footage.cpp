#include "media/footage.h"

extern "C" {
#include <libavformat/avformat.h>
}

#include <algorithm>
#include <cmath>
#include <cstring>
#include <filesystem>

#include "core/error.h"
#include "media/libav_objects.h"

namespace earthrise::media {

/// Holds two frames in a row: the present one, and the next.
class Decoder {
 public:
  /// Throws InputError.
  Decoder(const std::string& name, bool is_stream, std::stop_token stop = {}) : stop_(std::move(stop)) {
    silence_libav();
    AVFormatContext* opened = allocated(avformat_alloc_context());
    opened->interrupt_callback = {
        [](void* self) { return static_cast<Decoder*>(self)->stop_.stop_requested() ? 1 : 0; }, this};
    // Playlists and the like could name any other file or address.
    AVDictionary* options = nullptr;
    av_dict_set(&options, "protocol_whitelist", is_stream ? "udp,rtp,tcp,srt,http,https,tls" : "file", 0);
    av_dict_set(&options, "format_whitelist",
                "mov,matroska,avi,mpegts,mpeg,ogg,gif,flv,asf,h264,hevc,mjpeg,mpjpeg,yuv4mpegpipe,rtsp,rtp",
                0);
    if (is_stream) {
      av_dict_set(&options, "rw_timeout", "5000000", 0);
      av_dict_set(&options, "analyzeduration", "300000", 0);
      av_dict_set(&options, "overrun_nonfatal", "1", 0);
    }
    const std::string address = is_stream ? name : "file:" + std::filesystem::absolute(name).string();
    const int status = avformat_open_input(&opened, address.c_str(), nullptr, &options);
    av_dict_free(&options);
    input_.reset(opened);
    if (status < 0 || !open_codec(is_stream))
      throw InputError("{}: this is no picture or video that can be read. Try PNG, JPEG, or H.264 in MP4.",
                       name);
  }

  /// Makes the next frame the present one, and decodes another. Returns whether there is one.
  bool step() {
    if (has_next_) std::swap(present_, next_), has_present_ = true;
    for (int status = 0; (status = avcodec_receive_frame(codec_.get(), next_.get())) < 0;) {
      if (status == AVERROR_EOF || stop_.stop_requested()) return has_next_ = false;
      const bool has_packet = av_read_frame(input_.get(), packet_.get()) >= 0;
      if (!has_packet || packet_->stream_index == stream_->index)
        avcodec_send_packet(codec_.get(), has_packet ? packet_.get() : nullptr);
      av_packet_unref(packet_.get());
    }
    if (next_->best_effort_timestamp == AV_NOPTS_VALUE)
      next_->best_effort_timestamp =
          has_present_ ? present_->best_effort_timestamp + std::llround(period() / tick()) : 0;
    if (first_ == AV_NOPTS_VALUE) first_ = next_->best_effort_timestamp;
    return has_next_ = true;
  }

  /// To a key frame, which should be before then. Returns whether it is.
  bool seek(double seconds) {
    const bool has_moved = av_seek_frame(input_.get(), stream_->index,
                                         first_ + std::llround(seconds / tick()), AVSEEK_FLAG_BACKWARD) >= 0;
    avcodec_flush_buffers(codec_.get());
    has_present_ = has_next_ = false;
    return has_moved && step() && next_time() <= seconds;
  }

  // Seconds from the first frame. Each is infinite if there is no such frame.
  [[nodiscard]] double present_time() const { return has_present_ ? time_of(*present_) : -HUGE_VAL; }
  [[nodiscard]] double next_time() const { return has_next_ ? time_of(*next_) : HUGE_VAL; }
  [[nodiscard]] double tick() const { return av_q2d(stream_->time_base); }
  [[nodiscard]] double period() const {
    return stream_->r_frame_rate.num > 0 ? 1 / av_q2d(stream_->r_frame_rate) : 0.04;
  }
  /// 0 if it is not known.
  [[nodiscard]] double length() const {
    return std::max(stream_->duration > 0 ? static_cast<double>(stream_->duration) * tick()
                                          : 1e-6 * static_cast<double>(input_->duration),
                    0.0);
  }

  /// Both may be null.
  [[nodiscard]] std::shared_ptr<const Bitmap> present() {
    return has_present_ ? picture_of(*present_) : nullptr;
  }
  [[nodiscard]] std::shared_ptr<const Bitmap> next() { return has_next_ ? picture_of(*next_) : nullptr; }

 private:
  struct CloseInput {
    void operator()(AVFormatContext* input) const { avformat_close_input(&input); }
  };

  bool open_codec(bool is_stream) {
    avformat_find_stream_info(input_.get(), nullptr);
    const AVCodec* kind = nullptr;
    const int index = av_find_best_stream(input_.get(), AVMEDIA_TYPE_VIDEO, -1, -1, &kind, 0);
    if (index < 0) return false;
    stream_ = input_->streams[index];
    codec_.reset(allocated(avcodec_alloc_context3(kind)));
    if (avcodec_parameters_to_context(codec_.get(), stream_->codecpar) < 0) return false;
    codec_->max_pixels = int64_t{8192} * 4352;
    // A thread for each frame would hold pictures back.
    codec_->thread_count = is_stream ? 1 : 2;
    return avcodec_open2(codec_.get(), kind, nullptr) >= 0;
  }

  [[nodiscard]] double time_of(const AVFrame& frame) const {
    return static_cast<double>(frame.best_effort_timestamp - first_) * tick();
  }

  std::shared_ptr<const Bitmap> picture_of(const AVFrame& frame) {
    scaler_.reset(sws_getCachedContext(scaler_.release(), frame.width, frame.height,
                                       static_cast<AVPixelFormat>(frame.format), frame.width, frame.height,
                                       AV_PIX_FMT_BGR0, SWS_BILINEAR | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT,
                                       nullptr, nullptr, nullptr));
    if (!scaler_) return nullptr;
    const bool is_709 = frame.colorspace == AVCOL_SPC_BT709 ||
                        (frame.colorspace == AVCOL_SPC_UNSPECIFIED && frame.height >= 720);
    const int* matrix = sws_getCoefficients(is_709 ? SWS_CS_ITU709 : SWS_CS_ITU601);
    sws_setColorspaceDetails(scaler_.get(), matrix, frame.color_range == AVCOL_RANGE_JPEG ? 1 : 0, matrix, 1,
                             0, 1 << 16, 1 << 16);
    // The scaler may write a little beyond the last pixel.
    auto picture = std::make_shared<Bitmap>(frame.width, frame.height + 1 + 64 / frame.width);
    const std::array<uint8_t*, 4> rows{reinterpret_cast<uint8_t*>(picture->pixels.data())};
    const std::array<int, 4> strides{4 * frame.width};
    sws_scale(scaler_.get(), frame.data, frame.linesize, 0, frame.height, rows.data(), strides.data());
    picture->height = frame.height;
    picture->pixels.resize(static_cast<size_t>(frame.width) * frame.height);
    for (uint32_t& pixel : picture->pixels) pixel |= 0xFF000000;
    return picture;
  }

  std::stop_token stop_;
  std::unique_ptr<AVFormatContext, CloseInput> input_;
  AVStream* stream_ = nullptr;
  Owned<AVCodecContext> codec_;
  Owned<SwsContext> scaler_;
  Owned<AVPacket> packet_{allocated(av_packet_alloc())};
  Owned<AVFrame> present_{allocated(av_frame_alloc())};
  Owned<AVFrame> next_{allocated(av_frame_alloc())};
  bool has_present_ = false;
  bool has_next_ = false;
  int64_t first_ = AV_NOPTS_VALUE;
};

VideoReader::VideoReader(const std::string& file)
    : file_(file), decoder_(std::make_unique<Decoder>(file, false)) {
  if (!decoder_->step())
    throw InputError("{}: this video has no frame that can be decoded. Check the file.", file);
}

VideoReader::~VideoReader() = default;

std::shared_ptr<const Bitmap> VideoReader::frame_at(double seconds, bool loops) {
  constexpr double longest_walk = 3;
  // Some containers round their times to milliseconds.
  seconds = std::max(seconds, 0.0) + std::clamp(decoder_->tick() / 2, 1e-6, 6e-4);
  if (const double length = decoder_->length(); loops && length > 0) seconds = std::fmod(seconds, length);
  if (seconds < decoder_->present_time() || seconds > decoder_->next_time() + longest_walk)
    rewind_to(seconds);
  for (; decoder_->next_time() <= seconds; decoder_->step()) shown_.reset();
  if (!shown_) shown_ = decoder_->present();
  return shown_;
}

void VideoReader::rewind_to(double seconds) {
  if (decoder_->length() > 0) seconds = std::min(seconds, decoder_->length());
  for (const double early : {0, 2, 20}) {
    if (seconds > early && decoder_->seek(seconds - early)) return;
  }
  decoder_ = std::make_unique<Decoder>(file_, false);
  decoder_->step();
}

StreamReader::StreamReader(const std::string& address)
    : thread_([this, address](const std::stop_token& stop) { receive(address, stop); }) {}

void StreamReader::receive(const std::string& address, const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    try {
      for (Decoder decoder(address, true, stop); decoder.step();) {
        std::shared_ptr<const Bitmap> picture = decoder.next();
        const std::scoped_lock lock(mutex_);
        if (picture) latest_ = std::move(picture);
        arrived_.notify_all();
      }
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): its sender may come later.
    }
    std::unique_lock lock(mutex_);
    arrived_.wait_for(lock, stop, std::chrono::milliseconds(300), [] { return false; });
  }
}

std::shared_ptr<const Bitmap> StreamReader::latest(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  arrived_.wait_for(lock, patience, [&] { return latest_ != nullptr; });
  return latest_;
}

}  // namespace earthrise::media
