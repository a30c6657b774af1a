#pragma once

#include "terrain/surface/patch.h"
#include "terrain/surface/sea_map.h"

namespace earthrise::terrain {

enum class Filter {
  /// The ground itself.
  bilinear,
  /// For shading only: slopes and coasts are rounded, where the ground has creases and steps.
  smooth,
  /// The ground under a moonscape: it passes through the posts, with no creases.
  rounded,
  /// As `smooth`, but from data four times as coarse. Ground below this lies in a hollow.
  broad
};

struct Level {
  /// Metres above sea level.
  double height = 0;
  /// Above 0 where the sea would cover ground this low, and below 0 where it is kept out.
  double wetness = 0;

  Level operator*(double factor) const { return {height * factor, wetness * factor}; }
  Level operator+(const Level& other) const { return {height + other.height, wetness + other.wetness}; }
};

/// One elevation raster, with its voids filled and its sea found. Safe from any thread.
class ElevationFile {
 public:
  using Value = Level;

  ElevationFile(Raster raster, const Planet& planet, Storage& storage);

  [[nodiscard]] const Raster& raster() const { return pyramid_.raster(); }
  /// Whether most of the raster's edge is at or below sea level, outside the known dry depressions.
  [[nodiscard]] bool is_surrounded_by_sea() const;

  /// Samples the places of one patch. For one thread.
  class Sampler {
   public:
    Sampler(const ElevationFile& file, const Patch& patch, Filter filter, Reading& reading);
    /// Fills `level` if the returned cover has a `near` above 0.
    Cover sample(size_t place, Level& level);

   private:
    [[nodiscard]] bool voids_near(glm::dvec2 point);
    [[nodiscard]] double stored_height(glm::dvec2 point);
    [[nodiscard]] double interpolate(LevelView<float>& view, glm::dvec2 point) const;
    [[nodiscard]] double towards_pole(double height, glm::dvec2 point);
    [[nodiscard]] bool is_sea(glm::dvec2 pixel);

    const ElevationFile& file_;
    const Patch& patch_;
    Filter filter_;
    Reading& reading_;
    int level_;
    bool marks_sea_with_zero_;
    std::vector<glm::dvec2> pixels_;
    RectangleCover rectangle_;
    LevelView<float> raw_;
    LevelView<float> filled_;
    std::optional<std::pair<glm::ivec2, bool>> last_void_check_;
    /// Once asked for; null when a hurried reading must do without.
    std::optional<std::shared_ptr<const Collar>> collar_;
    std::optional<std::shared_ptr<const SeaMap>> sea_;
  };

 private:
  template <class Survey, class Make>
  [[nodiscard]] std::shared_ptr<const Survey> survey(int kind, Reading& reading, Make&& make) const;
  [[nodiscard]] std::shared_ptr<const Collar> collar(Reading& reading) const;
  [[nodiscard]] std::shared_ptr<const SeaMap> sea_map(Reading& reading) const;
  [[nodiscard]] double datum_shift(const LatLon& where) const;

  Planet planet_;
  Pyramid<float> pyramid_;
  VoidFiller filler_;
};

}  // namespace earthrise::terrain
