#include "cli/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cmath>
#include <iostream>

namespace earthrise::cli {

Progress::Progress(int64_t frames, const char* unit)
    : frames_(frames), unit_(unit), is_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
  if (is_terminal_ && shown_ > 0) std::cerr << '\n';
}

void Progress::show(int64_t done) {
  constexpr int64_t width = 30;
  if (done == 1) first_ = WallClock::now();
  if (!is_terminal_ && done > 1 && 10 * done / frames_ == 10 * shown_ / frames_) return;
  shown_ = done;
  std::string line = fmt::format("[{:-<{}}] {:3}%  {} {} of {}", std::string(width * done / frames_, '#'),
                                 width, 100 * done / frames_, unit_, done, frames_);
  if (done > 1 && done < frames_) {
    const int64_t left = std::llround(to_seconds(WallClock::now() - first_) *
                                      static_cast<double>(frames_ - done) / static_cast<double>(done - 1));
    line += fmt::format(", {}:{:02} left", left / 60, left % 60);
  }
  std::cerr << (is_terminal_ ? '\r' + line + "\x1b[K" : line + '\n');
}

}  // namespace earthrise::cli
