#pragma once

#include <cstdint>

#include "core/clock.h"

namespace earthrise::cli {

/// A bar on standard error: redrawn in place on a terminal, and otherwise a line for each tenth.
class Progress {
 public:
  /// `unit` names what is counted, and must outlive this.
  explicit Progress(int64_t frames, const char* unit = "frame");
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void show(int64_t done);

 private:
  int64_t frames_;
  const char* unit_;
  bool is_terminal_;
  int64_t shown_ = 0;
  /// When the first frame, which loads the most, was done.
  WallClock::time_point first_;
};

}  // namespace earthrise::cli
