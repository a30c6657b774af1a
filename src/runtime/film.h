#pragma once

#include "core/team.h"
#include "runtime/still.h"

namespace earthrise::runtime {

struct Reel {
  RunTime from{0};
  RunTime to{0};
  /// Frames a second.
  double rate = 30;
  /// Seconds of the timeline in each second of film.
  double speed = 1;
  /// If given, the path tracer draws it, with so many paths through each pixel.
  std::optional<int> samples{};

  /// The nth is of `from` + n `speed` / `rate`, and all are before `to`; but there is always one.
  [[nodiscard]] int64_t frames() const;
};

/// Writes the exact, settled pictures of a timeline as H.264, and shows `on_frame` the report of each and how
/// many are done. Once `stop` is set, it ends the file there. A team takes turns at the frames, and each
/// one's report has only its own. Throws InputError.
Report shoot_film(const Setup& setup, const Reel& reel, const std::filesystem::path& file,
                  const std::function<void(const Report&, int64_t)>& on_frame, const std::atomic<bool>& stop,
                  Log& log, Team& team);

}  // namespace earthrise::runtime
