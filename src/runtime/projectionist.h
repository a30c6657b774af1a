#pragma once

#include "instruments/painter.h"
#include "render/overlay/laminator.h"
#include "runtime/sitting.h"

namespace earthrise::runtime {

/// Brings a frame's overlays and live textures from the painter and the cameras to the device. For one
/// thread.
class Projectionist {
 public:
  /// Radiance gets neither overlays nor cameras' textures. `log` must outlive this.
  Projectionist(const Setup& setup, std::shared_ptr<gpu::Device> device, bool is_radiance, Log& log);

  /// Before a frame is drawn. Adds the views of the cameras that serve textures, and gives the other textures
  /// that entities wear. `wait` is as for the Painter.
  [[nodiscard]] render::Pictures begin_frame(const Moment& moment, bool wait,
                                             std::vector<render::ViewRequest>& requests);

  /// Once they are drawn: what is conformal, which is warped with them.
  void lay_over_views(std::span<const render::ViewRequest> requests);
  /// `problems` are shown beside those that scripts have.
  void lay_over_picture(const render::Target& picture, glm::ivec2 size, std::vector<std::string> problems);
  /// The whole picture of an overlay's own window.
  void paint_window(const std::string& title, glm::ivec2 size, render::Target& picture);
  /// For a picture that is drawn coarsely, and then stretched over the whole of another.
  [[nodiscard]] render::Target& sketch() { return sketch_.try_emplace("", device_).first->second; }
  void enlarge_sketch(render::Target& picture, glm::ivec2 size);

 private:
  std::shared_ptr<gpu::Device> device_;
  bool is_radiance_;
  Log& log_;
  instruments::Painter painter_;
  render::Laminator laminator_;
  render::Laminator::Feeds feeds_;
  render::Laminator::Feeds sketch_;
  std::shared_ptr<const world::Snapshot> world_;
};

}  // namespace earthrise::runtime
