#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "geo/body.h"

class OGRCoordinateTransformation;
class OGRSpatialReference;

namespace earthrise::terrain {

/// A horizontal coordinate system, and the way between it and (longitude, latitude) on our ellipsoid.
/// Safe from any thread. Points that cannot be transformed become NaN.
class Projection {
 public:
  /// Throws InputError if the system lies on neither of our bodies.
  explicit Projection(const OGRSpatialReference& system);

  [[nodiscard]] BodyKind body() const { return body_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  /// As WKT, without heights.
  [[nodiscard]] const std::string& definition() const { return definition_; }
  /// Map units in a full turn of longitude; 0 unless the map's axes are longitude and latitude.
  [[nodiscard]] double full_turn() const { return full_turn_; }

  void to_map(std::span<glm::dvec2> points) const { transform(to_map_.get(), points); }
  void to_lon_lat(std::span<glm::dvec2> points) const { transform(to_lon_lat_.get(), points); }

 private:
  void transform(OGRCoordinateTransformation* way, std::span<glm::dvec2> points) const;

  BodyKind body_;
  std::string name_;
  std::string definition_;
  double full_turn_ = 0;
  mutable std::mutex mutex_;
  std::shared_ptr<OGRCoordinateTransformation> to_map_;
  std::shared_ptr<OGRCoordinateTransformation> to_lon_lat_;
};

/// Making a Projection takes milliseconds, so rasters in one system share theirs. For one thread.
class Projections {
 public:
  [[nodiscard]] std::shared_ptr<const Projection> get(const OGRSpatialReference& system);

 private:
  std::map<std::string, std::shared_ptr<const Projection>> by_text_;
};

/// Longitude and latitude on a body.
void set_geographic(OGRSpatialReference& system, BodyKind body);

}  // namespace earthrise::terrain
