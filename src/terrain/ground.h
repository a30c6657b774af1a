#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "core/log.h"
#include "terrain/sources.h"

namespace earthrise::terrain {

class Layers;

struct GroundOptions {
  /// Bytes of decoded rasters to keep in memory.
  size_t memory_budget = size_t{384} << 20;
  /// Where reduced copies of large rasters are kept between runs; empty for nowhere.
  std::filesystem::path cache;
  /// Called before each read of a raster, on the reading thread. Benchmarks make storage slow with it.
  std::function<void()> before_read;
};

struct GroundSample {
  /// The solid ground, in metres above sea level and above the ellipsoid.
  double height = 0;
  double height_ellipsoid = 0;
  /// The still surface of the sea or a lake, above sea level; absent on land.
  std::optional<double> water_height;
  /// The database or the finest raster there; empty beyond all data.
  std::filesystem::path source;
};

/// The one definition of a planet's surface, made from the user's rasters as they are.
/// Safe from any thread. Sampling may read from disk, so never do it on the frame thread.
class Ground {
 public:
  /// Opens and checks every raster; throws InputError. `log` must outlive this.
  Ground(const Sources& sources, const GroundOptions& options, Log& log);
  ~Ground();

  [[nodiscard]] const Planet& planet() const;
  /// The ground at full source resolution, whatever is being drawn.
  [[nodiscard]] GroundSample at(const LatLon& where) const;
  /// Degrees from level.
  [[nodiscard]] double slope_at(const LatLon& where) const;
  /// A height over `datum` as a height over the ellipsoid. Only `Datum::ground` reads rasters.
  [[nodiscard]] double ellipsoid_height(const LatLon& where, double height, Datum datum) const;

  [[nodiscard]] const Layers& layers() const { return *layers_; }

 private:
  std::unique_ptr<Layers> layers_;
};

}  // namespace earthrise::terrain
