#pragma once

#include <array>
#include <memory>
#include <span>

#include "terrain/cap.h"
#include "terrain/raster/projection.h"

namespace earthrise::terrain {

/// Where a raster's pixels lie. In *pixel coordinates* the centre of the first pixel is (0, 0).
/// Safe from any thread.
class Georeference {
 public:
  /// `map_from_corner` is GDAL's geotransform. Throws InputError if it puts the raster nowhere on the body.
  Georeference(std::shared_ptr<const Projection> projection, const std::array<double, 6>& map_from_corner,
               glm::ivec2 size);

  /// Turns (longitude, latitude) into pixel coordinates in place; NaN where there are none.
  void to_pixels(std::span<glm::dvec2> points) const;
  [[nodiscard]] LatLon lat_lon_at(glm::dvec2 pixel) const;

  [[nodiscard]] const Projection& projection() const { return *projection_; }
  /// GDAL's geotransform.
  [[nodiscard]] std::array<double, 6> map_from_corner() const;
  /// The pixels of another grid, which are `scale` times as wide and of which the first is centred on
  /// `first`.
  [[nodiscard]] Georeference part(glm::dvec2 first, double scale, glm::ivec2 size) const;
  [[nodiscard]] glm::dvec2 pixel_of(const LatLon& where) const;
  [[nodiscard]] glm::ivec2 size() const { return size_; }
  /// Metres across a pixel. North to south in a latitude and longitude grid, whose columns close up.
  [[nodiscard]] double resolution() const { return resolution_; }
  /// Pixels within which the raster fades into a coarser one, inside its outer edge. Fewer in a small raster.
  [[nodiscard]] double blend_width() const;
  static constexpr double widest_blend = 16;
  /// Holds the raster and a margin of `widest_blend`.
  [[nodiscard]] const Cap& footprint() const { return footprint_; }
  /// The rows go right round the planet, so there is no left or right edge.
  [[nodiscard]] bool wraps() const { return wraps_; }
  /// Whether the top edge and the bottom edge shrink to a pole, and so are no edges.
  [[nodiscard]] glm::bvec2 ends_at_pole() const { return ends_at_pole_; }

 private:
  [[nodiscard]] glm::dvec3 up_at_pixel(glm::dvec2 pixel) const { return up_at(lat_lon_at(pixel)); }
  [[nodiscard]] Cap find_footprint() const;

  std::shared_ptr<const Projection> projection_;
  glm::ivec2 size_;
  glm::dmat2 map_from_pixel_;
  glm::dmat2 pixel_from_map_;
  glm::dvec2 origin_;
  double middle_x_ = 0;
  double resolution_ = 0;
  Cap footprint_;
  bool wraps_ = false;
  glm::bvec2 ends_at_pole_{false};
};

}  // namespace earthrise::terrain
