#pragma once

#include "display/headset.h"
#include "display/stream.h"
#include "runtime/desktop.h"

namespace earthrise::runtime {

/// A live viewer's device, and all that shows its pictures or gives it input: windows, a headset and
/// browsers. A frame is `begin_frame`, and if that says so `draw` and `end_frame`. For the main thread.
class Outlets {
 public:
  /// Throws InputError. `setup` and `log` must outlive this.
  Outlets(const Setup& setup, bool headless, Log& log);

  [[nodiscard]] gpu::Device& device() const { return *device_; }
  [[nodiscard]] std::string_view quality() const { return options_.quality.name; }
  /// For the start and the end of the line that says "ready".
  [[nodiscard]] std::string description() const;
  [[nodiscard]] std::string address() const { return stream_ ? ", streaming at " + stream_->url() : ""; }
  [[nodiscard]] bool closed() const {
    return (desktop_ && desktop_->closed()) || (headset_ && headset_->closed());
  }
  /// Whether anybody could be watching.
  [[nodiscard]] bool has_audience() const { return desktop_ || headset_ || stream_; }
  [[nodiscard]] const Easel& easel() const { return easel_; }

  /// Takes input, and waits for windows and a headset. Returns whether a frame can be shown.
  [[nodiscard]] bool begin_frame();
  /// For the camera.
  [[nodiscard]] const UserInput& input() const { return input_; }
  /// Loads what the next frame will need.
  void settle(const Sitting& sitting, const std::function<bool()>& keep_going);
  render::FrameStats draw(Sitting sitting);
  [[nodiscard]] Desktop::Wishes end_frame(const Report& report, const link::Status& links,
                                          const std::optional<ui::Playhead>& playhead, Eye& eye, double dt);

  void show(const std::shared_ptr<Take>& take);

 private:
  const Setup& setup_;
  std::unique_ptr<display::Stream> stream_;
  std::unique_ptr<display::WindowSystem> windows_;
  std::unique_ptr<display::Headset> headset_;
  std::shared_ptr<gpu::Device> device_;
  std::unique_ptr<Desktop> desktop_;
  render::RendererOptions options_;
  Easel easel_;
  std::vector<Sheet> sheets_;
  std::optional<std::array<optics::View, 2>> eyes_;
  UserInput input_;
  UserInput remote_input_;
};

}  // namespace earthrise::runtime
