#pragma once

#include <unordered_map>

#include "terrain/ground.h"

namespace earthrise::instruments {

/// The ground around an instrument, on square grids whose posts are 2 to the power of a *level* metres apart.
/// It samples the function that tiles and queries do, and keeps what it has found. An answer depends only on
/// the place that it was last centred on. It reads from disk, and is for one thread.
class NearbyGround {
 public:
  struct Sample {
    /// Of the ground or the water over it, above sea level.
    float height;
    /// Its rise for each metre along a spot's axes.
    glm::vec2 slope;
    /// Decibels of radar that it scatters back, for each unit of the sine of the grazing angle.
    int8_t backscatter;
    bool is_water;
    bool is_known;
    /// Of the four posts around it.
    float highest;
  };

  /// A great circle that leaves the centre. Its *spots* are places on the grids.
  struct Ray {
    glm::dvec2 start;
    glm::dvec2 onward;
    /// Of the planet's curve along it.
    double radius;

    [[nodiscard]] glm::dvec2 spot_at(double cosine, double sine) const {
      return start * cosine + onward * sine;
    }
  };

  void centre_on(const std::shared_ptr<const terrain::Ground>& ground, const LatLon& where);

  /// Degrees from north.
  [[nodiscard]] Ray ray_toward(double azimuth) const;
  /// The coarsest whose posts are no further apart, or the finest that the rasters are worth.
  [[nodiscard]] int level_for(double spacing) const { return std::max(std::ilogb(spacing), finest_); }

  [[nodiscard]] float height_at(glm::dvec2 spot, int level) { return cell_at(spot, level).height(); }
  [[nodiscard]] Sample at(glm::dvec2 spot, int level);
  /// Across a raster's post or more, so that it has no facets.
  [[nodiscard]] glm::vec2 smooth_slope_at(glm::dvec2 spot, int level);

 private:
  static constexpr int shift = 6;
  static constexpr int side = (1 << shift) + 1;

  struct Page {
    std::array<float, size_t{side} * side> heights;
    /// Decibels of backscatter below 0, times 4; plus 2 for water, and 1 if it is known.
    std::array<uint8_t, size_t{side} * side> kinds;
  };

  struct Cell {
    const Page& page;
    int first;
    glm::vec2 part;

    [[nodiscard]] float height() const {
      const float* it = &page.heights[first];
      return glm::mix(glm::mix(it[0], it[1], part.x), glm::mix(it[side], it[side + 1], part.x), part.y);
    }
  };

  [[nodiscard]] Cell cell_at(glm::dvec2 spot, int level) {
    // Keeps all posts positive, so that they are rounded down.
    constexpr double origin = 1 << 26;
    const glm::dvec2 place = spot * (16.0 / (1 << (level + 4))) + origin;
    const glm::ivec2 post(place);
    const uint64_t key = uint64_t{static_cast<uint8_t>(level)} << 56 |
                         static_cast<uint64_t>(post.x >> shift) << 28 | post.y >> shift;
    if (key != last_key_ || last_ == nullptr)
      find_page(key, (post >> shift << shift) - static_cast<int>(origin), level);
    return {*last_, (post.y & (side - 2)) * side + (post.x & (side - 2)), place - glm::dvec2(post)};
  }
  void find_page(uint64_t key, glm::ivec2 corner, int level);
  void fill(Page& page, glm::ivec2 corner, double spacing) const;

  std::shared_ptr<const terrain::Ground> ground_;
  /// The grids lie on the plane that touches the planet at a round place near the centre: east, north and up.
  glm::dmat3 axes_{0};
  double radius_ = 0;
  /// North, east and down at the centre.
  glm::dmat3 centre_{1};
  int finest_ = 0;
  std::unordered_map<uint64_t, std::unique_ptr<Page>> pages_;
  uint64_t last_key_ = 0;
  const Page* last_ = nullptr;
};

}  // namespace earthrise::instruments
