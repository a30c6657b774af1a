#pragma once

#include "cluster/status.h"
#include "link/status.h"
#include "render/renderer.h"
#include "runtime/timings.h"

namespace earthrise::runtime {

/// One camera's part of a picture.
struct ShownView {
  /// Empty for the viewer's own eye.
  std::string name;
  optics::View view;
  /// Its top left pixel in the picture.
  glm::ivec2 corner{0};
};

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
  /// A leader's; and how long it waited for its nodes.
  std::optional<cluster::Status> cluster;
  Timings barrier_ms;

  /// What was last drawn; the snapshot is null if nothing was.
  std::shared_ptr<const world::Snapshot> snapshot;
  Pose eye;
  std::vector<ShownView> views;
  Utc utc;
  RunTime time{0};
  render::FrameStats last_frame;
  /// The share of its width that was drawn.
  double resolution = 1;
};

[[nodiscard]] std::string to_json(const Report& report);

/// Each frame's time, and its cameras' poses and calibrations. docs/cameras.md describes the JSON.
class PoseLog {
 public:
  /// Of the frame that was last drawn.
  void add(const Report& report);
  [[nodiscard]] std::string to_json() const;

 private:
  /// A line for each.
  std::string frames_;
  size_t count_ = 0;
};

}  // namespace earthrise::runtime
