#pragma once

#include <optional>

#include "core/input.h"

namespace earthrise::ui {

/// Where a replay is, in seconds.
struct Playhead {
  double time = 0;
  double length = 0;
  /// Seconds of it in each second, while it plays.
  double speed = 1;
  bool is_paused = false;
  /// The picture is still of another time.
  bool is_seeking = false;
};

/// What is absent stays as it is.
struct PlayheadChange {
  std::optional<double> time;
  std::optional<double> speed;
  std::optional<bool> is_paused;
};

/// Pixels that the timeline takes at the bottom of the picture.
inline constexpr float timeline_height = 36;

/// What the timeline's keys ask for.
[[nodiscard]] PlayheadChange playhead_keys(const UserInput& input, Playhead playhead);

/// A window of its own in the current ImGui context, `margin` pixels from the picture's edges.
[[nodiscard]] PlayheadChange draw_timeline(const Playhead& playhead, float margin);

}  // namespace earthrise::ui
