#pragma once

#include <optional>

#include "optics/view.h"
#include "render/target.h"

namespace earthrise::display {

/// A headset, through OpenXR. Each function throws InputError. For the frame thread.
class Headset {
 public:
  /// Opens the device that the runtime chooses. `size` is of both eyes side by side; absent, the runtime's
  /// own. Whoever else holds the device must let go of it first.
  Headset(gpu::DeviceOptions options, std::optional<glm::ivec2> size, Log& log);
  ~Headset();

  [[nodiscard]] const std::shared_ptr<gpu::Device>& device() const;
  [[nodiscard]] std::string name() const;
  /// The runtime has asked the program to end.
  [[nodiscard]] bool closed() const;

  /// Waits until the runtime wants a frame. The left and the right eye as they will be when that is shown, in
  /// the viewer's axes and from its eye point; absent if nothing is to be drawn.
  [[nodiscard]] std::optional<std::array<optics::View, 2>> begin_frame();
  /// After a `begin_frame` that gave eyes, with their pictures side by side.
  void present(const render::Target& both);
  /// From the next frame, the head's place is the eye point and its heading is forward. So it is in the
  /// first.
  void recentre();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace earthrise::display
