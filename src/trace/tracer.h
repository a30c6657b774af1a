#pragma once

#include <atomic>

#include "media/image.h"
#include "trace/subject.h"

namespace earthrise::trace {

struct Options {
  /// Paths through each pixel.
  int samples = 64;
  /// Another gives other noise.
  uint32_t seed = 0;
  /// 0 for one on each core. It makes no difference to the result.
  unsigned threads = 0;
  bool survey = false;
  /// Needs the survey.
  bool sunlight = false;
  /// Told of 1, 2 and so on up to the picture's height as rows are done, on the calling thread.
  std::function<void(size_t)> on_row{};
};

/// In rows from the top.
struct Traced {
  media::Radiance radiance;
  /// With a survey, of the nearest opaque surface at each pixel's centre: metres to it, its label, and the
  /// share of the first disc that it sees. For sky they are NaN, 0 and NaN.
  std::vector<float> range;
  std::vector<uint32_t> labels;
  std::vector<float> sunlight;
};

/// Each pixel is the mean over its square. Absent if `stop` is set before it is done. Reads from disk, and
/// throws InputError.
[[nodiscard]] std::optional<Traced> trace_picture(const Subject& subject, const Options& options,
                                                  const std::atomic<bool>& stop, Log& log);

}  // namespace earthrise::trace
