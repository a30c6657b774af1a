#pragma once

#include <atomic>

#include "runtime/easel.h"
#include "runtime/report.h"
#include "runtime/timeline.h"

namespace earthrise::runtime {

struct StillRequest {
  /// In place of the picture.
  bool radiance = false;
  bool survey = false;
  /// Needs the survey.
  bool sunlight = false;
};

/// What was not asked for is empty.
struct Still {
  media::Image picture;
  media::Radiance radiance;
  render::Survey survey;
  /// As `sunlight_of` gives it.
  std::vector<float> sunlight;
  Report report;
};

inline constexpr const char* stopped_too_soon = "stopped before the picture was ready; nothing was written.";

/// Takes exact, settled pictures, and keeps what it has loaded for the next. Throws InputError.
class Studio {
 public:
  /// `setup` and `log` must outlive this.
  Studio(const Setup& setup, const StillRequest& wanted, Log& log);

  /// Absent if `stop` is set before it is done.
  [[nodiscard]] std::optional<Still> take(const Moment& moment, const std::atomic<bool>& stop);
  [[nodiscard]] const Report& report() const { return report_; }

 private:
  [[nodiscard]] bool settle(const Sitting& sitting, const Sheet& sheet, const std::atomic<bool>& stop);

  const Setup& setup_;
  StillRequest wanted_;
  Log& log_;
  std::shared_ptr<gpu::Device> device_;
  render::RendererOptions options_;
  Easel easel_;
  Report report_;
};

/// The picture of a world as it is at the start, with its waves, clouds and particles at `time`. Throws
/// InputError, also if `stop` is set before it is done.
[[nodiscard]] Still take_still(const Setup& setup, const std::shared_ptr<const world::Snapshot>& snapshot,
                               const StillRequest& wanted, const std::atomic<bool>& stop, Log& log,
                               RunTime time = {});

}  // namespace earthrise::runtime
