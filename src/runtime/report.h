#pragma once

#include "link/status.h"
#include "render/renderer.h"
#include "runtime/timings.h"

namespace earthrise::runtime {

/// How a run went. docs/commands.md describes each figure.
struct Report {
  std::string device;
  std::string quality;
  /// Seconds from the program's start.
  std::optional<double> first_frame_s;
  std::optional<double> settled_s;
  Timings frame_ms;
  Timings cpu_ms;
  Timings latency_ms;
  link::Counters datagrams;

  /// What was last drawn; the snapshot is null if nothing was.
  std::shared_ptr<const world::Snapshot> snapshot;
  Pose eye;
  Utc utc;
  RunTime time{0};
  render::FrameStats last_frame;
};

[[nodiscard]] std::string to_json(const Report& report);

}  // namespace earthrise::runtime
