#include "media/video.h"

extern "C" {
#include <libavformat/avformat.h>
#include <libavutil/opt.h>
}

#include <unistd.h>

#include <array>
#include <optional>

#include "core/error.h"
#include "media/yuv.h"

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

}  // namespace

class VideoWriter::State {
 public:
  State(std::filesystem::path file, int width, int height, double frames_a_second)
      : file_(std::move(file)), draft_(file_) {
    silence_libav();
    // The prefix keeps a name with a colon from being taken for a protocol.
    const std::string url = "file:" + draft_.path;
    check(avformat_alloc_output_context2(&draft_.container, nullptr, "mp4", url.c_str()));
    open_encoder(width, height, av_d2q(frames_a_second, 1'000'000));
    frames_.emplace(*encoder_);
    stream_ = allocated(avformat_new_stream(draft_.container, nullptr));
    stream_->time_base = encoder_->time_base;
    stream_->avg_frame_rate = encoder_->framerate;
    check(avcodec_parameters_from_context(stream_->codecpar, encoder_.get()));
    // With its index first, it plays while it downloads.
    check(av_opt_set(draft_.container->priv_data, "movflags", "+faststart+write_colr", 0));
    check(avio_open(&draft_.container->pb, url.c_str(), AVIO_FLAG_WRITE));
    check(avformat_write_header(draft_.container, nullptr));
  }

  void add(const Image& picture) { encode(frames_.value().next(picture)); }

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
    take_bt709(encoder, width, height);
    encoder.framerate = rate;
    encoder.time_base = av_inv_q(rate);
    encoder.flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    // The bytes depend on this, so it does not follow the machine.
    encoder.thread_count = 4;
    check(av_opt_set(encoder.priv_data, "crf", "17", 0));
    if (avcodec_open2(&encoder, codec, nullptr) < 0)
      throw InputError("{}: H.264 cannot hold pictures of {}x{}. Choose a smaller --size.", file_.string(),
                       width, height);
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
  std::optional<YuvFrames> frames_;
  Owned<AVPacket> packet_{allocated(av_packet_alloc())};
};

VideoWriter::VideoWriter(const std::filesystem::path& file, int width, int height, double frames_a_second)
    : state_(std::make_unique<State>(file, width, height, frames_a_second)) {}

VideoWriter::~VideoWriter() = default;

void VideoWriter::add(const Image& picture) { state_->add(picture); }

void VideoWriter::finish() { state_->finish(); }

}  // namespace earthrise::media
