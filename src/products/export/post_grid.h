#pragma once

#include <glm/gtc/type_precision.hpp>

#include "geo/crs.h"
#include "terrain/ground.h"
#include "terrain/raster/grid.h"

namespace earthrise::products {

struct GridChoice {
  /// It holds these, and so many metres more each way. With none, it is all of the finest raster.
  std::vector<LatLon> places;
  double margin = 0;
  /// Absent: the finest raster's.
  std::optional<double> spacing;
  /// Empty: stereographic about its middle.
  std::string crs;
};

/// Posts at whole multiples of a spacing from a projection's origin, which count east and south. A post's
/// value does not depend on which others are asked for with it, so tiles share their borders exactly. It
/// reads from disk.
class PostGrid {
 public:
  /// Throws InputError. `ground` must outlive this.
  PostGrid(const terrain::Ground& ground, const GridChoice& choice);

  /// As PROJ reads it.
  [[nodiscard]] const std::string& crs() const { return definition_; }
  [[nodiscard]] double spacing() const { return spacing_; }
  /// Those of the area.
  [[nodiscard]] glm::ivec2 first() const { return first_; }
  [[nodiscard]] glm::ivec2 size() const { return size_; }
  /// Metres east and north in the projection.
  [[nodiscard]] glm::dvec2 point_of(glm::ivec2 post) const { return glm::dvec2(post.x, -post.y) * spacing_; }

  struct Heights {
    /// Of the solid ground, above sea level.
    terrain::Grid<float> grid;
    /// How many lie beyond all rasters.
    size_t unknown = 0;
  };
  [[nodiscard]] Heights heights(glm::ivec2 corner, glm::ivec2 size) const;
  /// In sRGB; black where there is none. Absent if there is none at all.
  [[nodiscard]] std::optional<terrain::Grid<glm::u8vec3>> imagery(glm::ivec2 corner, glm::ivec2 size) const;

 private:
  /// Gives each block of posts that the rectangle touches, and each one's place in it and in the block.
  template <class Sample, class Take>
  void visit(glm::ivec2 corner, glm::ivec2 size, double blur, const Sample& sample, const Take& take) const;

  const terrain::Ground& ground_;
  std::string definition_;
  std::optional<Crs> crs_;
  double spacing_ = 0;
  glm::ivec2 first_{0};
  glm::ivec2 size_{0};
};

}  // namespace earthrise::products
