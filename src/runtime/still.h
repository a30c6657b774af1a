#pragma once

#include <atomic>

#include "runtime/report.h"
#include "runtime/setup.h"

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

/// The exact, settled picture of a world. Throws InputError, also if `stop` is set before it is done.
[[nodiscard]] Still take_still(const Setup& setup, const std::shared_ptr<const world::Snapshot>& snapshot,
                               const StillRequest& wanted, const std::atomic<bool>& stop, Log& log);

}  // namespace earthrise::runtime
