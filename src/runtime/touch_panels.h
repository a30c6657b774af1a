#pragma once

#include "display/presenter.h"
#include "instruments/flat/pointer.h"
#include "runtime/easel.h"

namespace earthrise::runtime {

/// The windows that overlays have to themselves, which come and go with those. For the main thread.
class TouchPanels {
 public:
  /// `system` and `log` must outlive this.
  TouchPanels(const display::WindowSystem& system, std::shared_ptr<gpu::Device> device, Log& log)
      : system_(system), device_(std::move(device)), log_(log) {}

  /// Shows the frame that the easel has drawn, and adds what the mouse did to `deeds`, which may be null. One
  /// that the user has closed stays so.
  void update(const world::Snapshot& world, Easel& easel, world::Deeds* deeds);

 private:
  struct Panel {
    Panel(const TouchPanels& panels, const std::string& title, glm::ivec2 size);

    display::Window window;
    display::Presenter presenter;
    render::Target picture;
    instruments::Pointer pointer;
  };

  const display::WindowSystem& system_;
  std::shared_ptr<gpu::Device> device_;
  Log& log_;
  /// By title; null once closed.
  std::map<std::string, std::unique_ptr<Panel>> panels_;
};

}  // namespace earthrise::runtime
