#pragma once

#include "gpu/handle.h"
#include "media/image.h"

namespace earthrise::render {

/// The nearest opaque surface at the centre of each pixel, in rows from the top.
struct Survey {
  /// Metres from the eye; NaN for sky.
  std::vector<float> range;
  /// 0 for sky, 1 for terrain and water, and otherwise the entity's label.
  std::vector<uint32_t> labels;
  /// The share of the key light that entities leave it, whatever the terrain does.
  std::vector<float> unshaded;
};

/// Where a view is drawn. It takes the size of whichever view is drawn into it.
class Target {
 public:
  struct Images;

  explicit Target(std::shared_ptr<gpu::Device> device);

  /// What was last drawn: radiance on the film for that, and otherwise a picture; a survey if one was asked
  /// for. Each waits for the device.
  [[nodiscard]] media::Image read_picture() const;
  [[nodiscard]] media::Radiance read_radiance() const;
  [[nodiscard]] Survey read_survey() const;

  /// For the layers that include Vulkan. Null before the first frame.
  [[nodiscard]] const std::shared_ptr<Images>& images() const { return images_; }
  [[nodiscard]] std::shared_ptr<Images>& images() { return images_; }

 private:
  std::shared_ptr<gpu::Device> device_;
  std::shared_ptr<Images> images_;
};

}  // namespace earthrise::render
