#pragma once

#include "bench/measure.h"
#include "runtime/easel.h"

namespace earthrise::bench {

/// A display at `medium` that draws settled frames, with its channels, overlays and textures.
class Booth {
 public:
  Booth(runtime::Setup setup, const runtime::Moment& moment, glm::ivec2 size, Log& log)
      : setup_(std::move(setup)),
        device_(gpu::open_device({}, log)),
        easel_(setup_, device_, {.quality = render::qualities[command::QUALITY_MEDIUM], .live = false}, false,
               log),
        sheet_{size} {
    show(moment);
    frame();
  }

  void show(const runtime::Moment& moment) {
    sitting_ = {moment};
    easel_.settle(sitting_, {&sheet_, 1}, {});
  }

  /// Milliseconds until the device has finished it.
  double frame() {
    const WallClock::time_point begun = WallClock::now();
    easel_.draw(sitting_, {&sheet_, 1});
    gpu::wait_for(*device_, gpu::last_ticket(*device_));
    return elapsed_ms(begun);
  }

  [[nodiscard]] media::Image picture() const { return easel_.picture().read_picture(); }

 private:
  runtime::Setup setup_;
  std::shared_ptr<gpu::Device> device_;
  runtime::Easel easel_;
  runtime::Sitting sitting_;
  runtime::Sheet sheet_;
};

}  // namespace earthrise::bench
