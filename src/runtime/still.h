#pragma once

#include <atomic>

#include "runtime/report.h"
#include "runtime/setup.h"

namespace earthrise::runtime {

struct Still {
  media::Image picture;
  /// Empty unless asked for.
  render::Survey survey;
  Report report;
};

/// The exact, settled picture of a world. Throws InputError, also if `stop` is set before it is done.
[[nodiscard]] Still take_still(const Setup& setup, const std::shared_ptr<const world::Snapshot>& snapshot,
                               bool survey, const std::atomic<bool>& stop, Log& log);

}  // namespace earthrise::runtime
