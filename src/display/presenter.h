#pragma once

#include "display/window.h"
#include "media/draw_list.h"
#include "render/target.h"

namespace earthrise::display {

/// In the order of `command::PresentMode`. Where the driver lacks one, `fifo` is used, with a warning unless
/// it was `mailbox`, the default.
enum class PresentMode { mailbox, immediate, fifo };

/// Shows pictures in a window, which must outlive it.
class Presenter {
 public:
  /// The device must have been opened with the window's extensions. Throws InputError.
  Presenter(std::shared_ptr<gpu::Device> device, const Window& window, PresentMode mode, Log& log);
  ~Presenter();

  /// Waits until the window can take another picture, and returns the size to draw it at. Nothing while the
  /// window is minimised or hidden. Call it before taking the frame's poses, so that they do not age while it
  /// waits.
  [[nodiscard]] std::optional<glm::ivec2> acquire();
  /// After an `acquire` that gave a size. A picture of another size is stretched.
  void present(const render::Target& target, const media::DrawList& overlay);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace earthrise::display
