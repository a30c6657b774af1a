#pragma once

#include "runtime/still.h"
#include "trace/tracer.h"

namespace earthrise::runtime {

/// Takes pictures as a Studio does, with the path tracer and no graphics device. Throws InputError.
class TracingStudio {
 public:
  /// `setup` and `log` must outlive this. `wanted` overrules what the options say of surveys.
  TracingStudio(const Setup& setup, const StillRequest& wanted, trace::Options options, Log& log);

  /// Absent if `stop` is set before it is done.
  [[nodiscard]] std::optional<Still> take(const Moment& moment, const std::atomic<bool>& stop);
  [[nodiscard]] const Report& report() const { return report_; }

 private:
  const Setup& setup_;
  StillRequest wanted_;
  trace::Options options_;
  Log& log_;
  Report report_{.device = "Embree", .quality = "reference"};
};

}  // namespace earthrise::runtime
