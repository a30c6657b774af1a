#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "geo/body.h"

namespace earthrise {

/// A projected or geographic coordinate system, whose points are metres or degrees, east and then north.
/// What cannot be transformed becomes NaN. Safe from any thread.
class Crs {
 public:
  /// From any text that PROJ reads. Throws InputError.
  Crs(const std::string& definition, const Body& body);
  ~Crs();

  [[nodiscard]] bool is_geographic() const { return is_geographic_; }
  /// Metres or degrees in its own unit.
  [[nodiscard]] double unit() const { return unit_; }
  /// On WGS 84 or the Moon's sphere, whatever its own datum.
  [[nodiscard]] LatLon place_of(glm::dvec2 point) const;
  [[nodiscard]] glm::dvec2 point_of(const LatLon& where) const;

 private:
  struct Way;
  mutable std::mutex mutex_;
  std::unique_ptr<Way> way_;
  bool is_geographic_ = false;
  double unit_ = 1;
};

}  // namespace earthrise
