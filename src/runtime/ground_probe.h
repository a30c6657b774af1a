#pragma once

#include <condition_variable>
#include <thread>

#include "terrain/ground.h"

namespace earthrise::runtime {

/// Once. `ground_height` is above sea level.
void warn_if_underground(const Geodetic& eye, double ground_height, const Planet& planet, Log& log);

/// Looks up the surface under a moving eye on a thread of its own, so that the frame thread never reads a
/// raster. It warns if the eye is under the ground.
class GroundProbe {
 public:
  GroundProbe(std::shared_ptr<const terrain::Ground> ground, const Geodetic& eye, Log& log);

  /// Asks about `eye`, and returns the last answer: the ground or the sea over it, above the ellipsoid.
  [[nodiscard]] double height_under(std::shared_ptr<const terrain::Ground> ground, const Geodetic& eye);

 private:
  [[nodiscard]] double look_up(const terrain::Ground& ground, const Geodetic& eye) const;
  void work(const std::stop_token& stop);

  std::shared_ptr<const terrain::Ground> ground_;
  Log& log_;
  std::mutex mutex_;
  std::condition_variable_any asked_;
  std::optional<Geodetic> question_;
  double height_;
  std::jthread thread_;
};

}  // namespace earthrise::runtime
