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
};

/// Where a view is drawn. It takes the size of whichever view is drawn into it.
class Target {
 public:
  struct Images;

  explicit Target(std::shared_ptr<gpu::Device> device);

  /// What was last drawn. Both wait for the device, and the second needs a frame that asked for a survey.
  [[nodiscard]] media::Image read_picture() const;
  [[nodiscard]] Survey read_survey() const;

  /// For the layers that include Vulkan. Null before the first frame.
  [[nodiscard]] const std::shared_ptr<Images>& images() const { return images_; }
  /// Throws InputError if the device cannot draw so large a picture.
  void fit(int width, int height, int samples, bool survey);

 private:
  std::shared_ptr<gpu::Device> device_;
  std::shared_ptr<Images> images_;
};

}  // namespace earthrise::render
