#pragma once

#include <memory>
#include <vector>

#include "geo/body.h"

namespace earthrise {

/// What a height is measured from.
enum class Datum { sea_level, ellipsoid, ground };

/// A body with its sea level: EGM96 on the Earth, the reference sphere on the Moon.
/// Cheap to copy, and safe from any thread.
class Planet {
 public:
  /// Reads the geoid from PROJ's data; throws InputError if it is not installed.
  explicit Planet(BodyKind kind);

  [[nodiscard]] const Body& body() const { return body_; }
  /// Metres from the ellipsoid up to sea level.
  [[nodiscard]] double sea_level(const LatLon& where) const;

 private:
  Body body_;
  std::shared_ptr<const std::vector<float>> geoid_;
};

}  // namespace earthrise
