#pragma once

#include "runtime/viewer.h"

namespace earthrise::runtime {

/// Keeps a live world, and answers and records its hosts and clients, with no picture and no graphics device.
/// Says "ready", and returns its report as JSON. Throws InputError.
[[nodiscard]] std::string serve_undrawn(const Setup& setup, const Pace& pace, const std::atomic<bool>& stop,
                                        Log& log);

}  // namespace earthrise::runtime
