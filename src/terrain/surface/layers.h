#pragma once

#include "terrain/inlay/earthworks.h"
#include "terrain/surface/elevation_file.h"
#include "terrain/surface/imagery_file.h"
#include "terrain/surface/mosaic.h"

namespace earthrise::terrain {

class LandUse;
class Moonscape;

struct HeightSample {
  /// The solid ground, in metres above sea level.
  double height = 0;
  /// Null beyond all data.
  const Raster* source = nullptr;
  /// log2 of the metres between the posts that gave it.
  float log_resolution = 0;
  /// Or under a lake; and the height of that water.
  bool under_sea = false;
  float water = 0;

  /// Of the ground, or the water over it.
  [[nodiscard]] double surface() const { return under_sea ? water : height; }
};

struct ColourSample {
  /// sRGB in 0..1.
  glm::vec3 colour{0};
  /// 0 where there is no imagery.
  float alpha = 0;
  /// log2 of the metres across the pixels that gave it.
  float log_resolution = 0;
};

/// All the rasters of a planet, stacked with the finest on top, and its inlays over them. Queries and
/// tiles both sample it. Safe from any thread.
class Layers {
 public:
  /// Throws InputError.
  Layers(const Sources& sources, const GroundOptions& options, Log& log);
  ~Layers();

  [[nodiscard]] const Planet& planet() const { return *planet_; }
  [[nodiscard]] std::vector<HeightSample> heights(const Patch& patch, Filter filter, Reading& reading) const;
  /// The same with only so much of a moonscape as samples `detail` metres apart can show.
  [[nodiscard]] std::vector<HeightSample> heights(const Patch& patch, Filter filter, Reading& reading,
                                                  double detail) const;
  /// Of the rasters alone.
  [[nodiscard]] std::vector<HeightSample> measured_heights(const Patch& patch, Filter filter,
                                                           Reading& reading) const;
  /// Empty if no imagery touches the patch.
  [[nodiscard]] std::vector<ColourSample> colours(const Patch& patch, Reading& reading) const;

  /// Metres between the posts or pixels of the finest raster that may touch `area`; infinity if there is
  /// none.
  [[nodiscard]] double finest_resolution(Role role, const Cap& area) const;
  /// The same for the shape of the ground, with any moonscape.
  [[nodiscard]] double finest_shape(const Cap& area) const;
  /// Null if there is none.
  [[nodiscard]] const Moonscape* moonscape() const { return moonscape_.get(); }
  [[nodiscard]] const LandUse* land_use() const { return land_use_.get(); }
  /// For the Moon.
  [[nodiscard]] const Regolith& regolith() const { return regolith_; }
  /// Finest first.
  [[nodiscard]] std::vector<const Raster*> rasters(Role role) const;
  [[nodiscard]] const std::vector<std::shared_ptr<const Inlay>>& inlays() const { return inlays_; }
  /// Of those that have ground.
  [[nodiscard]] const std::vector<Earthworks>& earthworks() const { return earthworks_; }
  /// Too large to read through while the user waits.
  [[nodiscard]] bool is_large() const { return storage_.large; }
  [[nodiscard]] size_t bytes_in_memory() const { return storage_.memory.bytes(); }

 private:
  Storage storage_;
  std::optional<Planet> planet_;
  std::vector<Mosaic<ElevationFile>> elevation_;
  std::vector<Mosaic<ImageryFile>> imagery_;
  std::vector<std::shared_ptr<const Inlay>> inlays_;
  std::vector<Earthworks> earthworks_;
  std::unique_ptr<const Moonscape> moonscape_;
  std::unique_ptr<const LandUse> land_use_;
  Regolith regolith_;
  bool sea_beyond_data_ = false;
};

}  // namespace earthrise::terrain
