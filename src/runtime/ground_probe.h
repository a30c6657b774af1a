#pragma once

#include <condition_variable>
#include <thread>

#include "terrain/ground.h"

namespace earthrise::runtime {

/// Looks up the surface under a moving eye on a thread of its own, so that the frame thread never reads a
/// raster.
class GroundProbe {
 public:
  GroundProbe(std::shared_ptr<const terrain::Ground> ground, const LatLon& start);

  /// Asks about `where`, and returns the last answer: the ground or the sea over it, above the ellipsoid.
  [[nodiscard]] double height_near(const LatLon& where);

 private:
  void work(const std::stop_token& stop);

  std::shared_ptr<const terrain::Ground> ground_;
  std::mutex mutex_;
  std::condition_variable_any asked_;
  std::optional<LatLon> question_;
  double height_;
  std::jthread thread_;
};

}  // namespace earthrise::runtime
