#pragma once

#include <deque>

#include "display/presenter.h"
#include "link/status.h"
#include "runtime/adjustment.h"
#include "runtime/editing/workbench.h"
#include "runtime/eye.h"
#include "runtime/report.h"
#include "runtime/touch_panels.h"
#include "ui/panel.h"

namespace earthrise::runtime {

/// As clients are told of them.
void add_keys(const UserInput& input, world::Deeds& deeds);

/// A live viewer's windows, with the panel in the first, and their keys. For the main thread.
class Desktop {
 public:
  /// Throws InputError. `system` must outlive this.
  Desktop(const Setup& setup, const display::WindowSystem& system, const std::shared_ptr<gpu::Device>& device,
          Log& log);

  [[nodiscard]] bool closed() const { return closed_; }

  /// Takes the user's input, and waits for the windows. One sheet for each, which has no size if it cannot
  /// show a frame now.
  [[nodiscard]] std::vector<Sheet> begin_frame();
  /// Such as before the first frame.
  [[nodiscard]] std::vector<Sheet> last_sheets() const;
  /// What the panel has left for the camera.
  [[nodiscard]] const UserInput& camera_input() const { return camera_input_; }
  /// What the user asked of the world, and of a replay.
  struct Wishes {
    world::Deeds deeds;
    ui::PlayheadChange playhead;
  };
  /// Shows the pictures, and does what the user asked in the panel of the eye and the window.
  [[nodiscard]] Wishes end_frame(Easel& easel, const Report& report, const link::Status& links,
                                 const std::optional<ui::Playhead>& playhead, Eye& eye, double dt);

  /// The one that the panel offers to save; null for none.
  void show(std::shared_ptr<Take> take) { take_ = std::move(take); }

 private:
  struct Pane {
    Pane(const display::WindowSystem& system, const command::Window& given,
         const std::shared_ptr<gpu::Device>& device, const Setup& setup, Log& log);

    display::Window window;
    display::Presenter presenter;
    Sheet sheet;
    bool is_ready = false;
    UserInput input;
  };

  /// With what the panel has left of the mouse and the keys.
  void work_bench(Easel& easel, const Report& report, const Eye& eye, const ui::PanelResult& asked,
                  world::Deeds& deeds);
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
  const display::WindowSystem& system_;
  std::deque<Pane> panes_;
  ui::Panel panel_;
  std::optional<Adjustment> adjustment_;
  Workbench workbench_;
  /// A cluster's nodes have none.
  std::optional<TouchPanels> touch_panels_;
  bool has_overlays_;
  /// False in a replay and in a node.
  bool can_change_;
  /// Of all the windows, with the first one's mouse.
  UserInput input_;
  UserInput camera_input_;
  std::deque<float> recent_ms_;
  /// Projectors show neither a panel nor a pointer until the user asks.
  bool has_projectors_;
  bool panel_shown_ = !has_projectors_;
  bool mouse_captured_ = false;
  bool keys_captured_ = false;
  bool closed_ = false;
  std::jthread saving_;
  std::shared_ptr<Take> take_;
  std::atomic<bool> is_saving_take_ = false;
  std::jthread saving_take_;
};

}  // namespace earthrise::runtime
