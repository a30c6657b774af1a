#pragma once

#include <deque>

#include "display/presenter.h"
#include "link/status.h"
#include "runtime/eye.h"
#include "runtime/report.h"
#include "ui/panel.h"

namespace earthrise::runtime {

/// A live viewer's window, with its panel and its keys. For the main thread.
class Desktop {
 public:
  /// Opens the window, then a device that can draw to it. Throws InputError.
  Desktop(const Setup& setup, Log& log);

  [[nodiscard]] const std::shared_ptr<gpu::Device>& device() const { return device_; }
  [[nodiscard]] bool closed() const { return closed_; }

  /// Takes the user's input, and waits for the window. The size to draw at, or nothing if it cannot show a
  /// frame now.
  [[nodiscard]] std::optional<glm::ivec2> begin_frame();
  /// What the panel has left for the camera.
  [[nodiscard]] const UserInput& camera_input() const { return camera_input_; }
  /// What the user asked of the world, and of a replay.
  struct Wishes {
    std::optional<command::Command> command;
    ui::PlayheadChange playhead;
    /// As clients are told of them.
    std::vector<std::string> keys;
  };
  /// Shows the picture under the panel, and does what the user asked there of the eye and the window.
  [[nodiscard]] Wishes end_frame(const render::Target& target, const Report& report,
                                 const link::Status& links, const std::optional<ui::Playhead>& playhead,
                                 Eye& eye, double dt);

  /// The one that the panel offers to save; null for none.
  void show(std::shared_ptr<Take> take) { take_ = std::move(take); }

 private:
  void save_take(bool as_video);
  [[nodiscard]] ui::PanelResult draw_panel(const Report& report, const link::Status& links,
                                           const std::optional<ui::Playhead>& playhead, Eye& eye, double dt,
                                           Wishes& wishes);
  [[nodiscard]] ui::PanelState panel_state(const Report& report, const link::Status& links,
                                           const Eye& eye) const;
  void save_screenshot(const render::Target& target);

  Log& log_;
  /// The tangent of half the field of view.
  double half_width_;
  bool is_showroom_;
  display::Window window_;
  std::shared_ptr<gpu::Device> device_;
  display::Presenter presenter_;
  ui::Panel panel_;
  glm::ivec2 size_{0};
  UserInput input_;
  UserInput camera_input_;
  std::deque<float> recent_ms_;
  bool panel_shown_ = true;
  bool mouse_captured_ = false;
  bool keys_captured_ = false;
  bool closed_ = false;
  std::jthread saving_;
  std::shared_ptr<Take> take_;
  std::atomic<bool> is_saving_take_ = false;
  std::jthread saving_take_;
};

}  // namespace earthrise::runtime
