#include "terrain/surface/sea_map.h"

#include "terrain/surface/known_waters.h"
#include "terrain/surface/regions.h"

namespace earthrise::terrain {
namespace {

enum Cell : uint8_t { high_ground = 0, dry_lowland = 1, sea = 2 };

/// Latitude and longitude of the cells of a level, interpolated within a lattice.
class CellPlaces {
 public:
  CellPlaces(const Georeference& place, int level, glm::ivec2 size) : lattice_(size / step + 2) {
    for (int y = 0; y < lattice_.size.y; ++y) {
      for (int x = 0; x < lattice_.size.x; ++x) {
        const LatLon where =
            place.lat_lon_at((glm::dvec2(x, y) * double{step} + 0.5) * std::ldexp(1.0, level) - 0.5);
        lattice_.at(x, y) = {where.lat, where.lon};
      }
    }
  }

  [[nodiscard]] LatLon at(int x, int y) const {
    const auto where = lattice_.bilinear<glm::vec2>(glm::dvec2(x, y) / double{step});
    return {where.x, where.y};
  }

 private:
  static constexpr int step = 16;
  Grid<glm::vec2> lattice_;
};

bool reaches_edge(const Region& region, const Georeference& place, glm::ivec2 size, const Collar& collar) {
  return std::ranges::any_of(region, [&](const Run& run) {
    return (run.y == 0 && !place.ends_at_pole()[0]) || (run.y == size.y - 1 && !place.ends_at_pole()[1]) ||
           (!place.wraps() && (run.first == 0 || run.last == size.x - 1)) ||
           collar.holds(run.first - 1, run.y) || collar.holds(run.last + 1, run.y);
  });
}

struct Soundings {
  int64_t area = 0;
  int64_t zeros = 0;
  int64_t deep = 0;

  [[nodiscard]] bool is_flat_sea() const { return zeros >= 25 && zeros * 10 >= area * 9; }
  [[nodiscard]] bool is_fen() const { return zeros * 2 < area && deep * 50 < area; }
};

Soundings sound(const Region& region, LevelView<float>& heights, float datum_shift) {
  Soundings soundings{area_of(region)};
  for (const Run& run : region) {
    for (int x = run.first; x <= run.last; ++x) {
      const float height = heights.at({x, run.y}) - datum_shift;
      soundings.zeros += height == 0 ? 1 : 0;
      soundings.deep += height < deepest_fen ? 1 : 0;
    }
  }
  return soundings;
}

std::vector<glm::ivec2> known_sea_cells(const Georeference& place, int level) {
  std::vector<glm::ivec2> cells;
  for (const LatLon& where : inland_seas()) {
    glm::dvec2 pixel(where.lon, where.lat);
    place.to_pixels({&pixel, 1});
    if (place.footprint().touches({up_at(where), 0}) && RectangleCover(place).at(pixel).near > 0.5F) {
      cells.emplace_back(glm::round(at_level(pixel, level)));
    }
  }
  return cells;
}

bool holds_any(const Region& region, const std::vector<glm::ivec2>& cells) {
  return std::ranges::any_of(cells, [&](glm::ivec2 cell) {
    return std::ranges::any_of(
        region, [&](const Run& run) { return run.y == cell.y && run.first <= cell.x && cell.x <= run.last; });
  });
}

}  // namespace

SeaMap::SeaMap(const Pyramid<float>& pyramid, const VoidFiller& filler, const Collar& collar,
               float datum_shift, Reading& reading)
    : level_(survey_level(pyramid)), wraps_(pyramid.raster().place.wraps()), cells_(pyramid.size_at(level_)) {
  constexpr float deepest_depression = -1100;  // The bed of the Caspian.
  const Georeference& place = pyramid.raster().place;
  LevelView<float> heights = filler.view(level_, reading);
  const CellPlaces places(place, level_, cells_.size);
  Grid<uint8_t> floodable(cells_.size);
  for (int y = 0; y < cells_.size.y; ++y) {
    for (int x = 0; x < cells_.size.x; ++x) {
      const float height = heights.at({x, y}) - datum_shift;
      if (height > 0 || collar.holds(x, y)) continue;
      cells_.at(x, y) = dry_lowland;
      floodable.at(x, y) = height < deepest_depression || !is_dry_lowland(places.at(x, y), height) ? 1 : 0;
    }
  }

  const std::vector<glm::ivec2> known = known_sea_cells(place, level_);
  Region largest;
  int64_t largest_area = 0;
  for_each_region(std::move(floodable), wraps_, [&](const Region& region) {
    const Soundings soundings = sound(region, heights, datum_shift);
    if ((reaches_edge(region, place, cells_.size, collar) && !soundings.is_fen()) ||
        holds_any(region, known) || soundings.is_flat_sea()) {
      paint(region, sea, cells_);
    }
    if (soundings.area > largest_area) largest = region, largest_area = soundings.area;
  });
  if (wraps_) paint(largest, sea, cells_);
}

bool SeaMap::is_sea(glm::dvec2 pixel, bool averaged) const {
  const glm::ivec2 corner(glm::floor(at_level(pixel, level_)));
  int around = high_ground;
  for (int i = 0; i < 4; ++i) {
    const int x = corner.x + (i & 1);
    around |= cells_.at(wraps_ ? (x + cells_.size.x) % cells_.size.x : std::clamp(x, 0, cells_.size.x - 1),
                        std::clamp(corner.y + (i >> 1), 0, cells_.size.y - 1));
  }
  return (around & sea) != 0 || (averaged && around == high_ground);
}

}  // namespace earthrise::terrain
