#include "analysis/map_grid.h"

#include <ogr_spatialref.h>

#include "core/error.h"
#include "geo/pose.h"
#include "terrain/shadows/relief.h"

namespace earthrise::analysis {
namespace {
namespace gridding {

constexpr double most_cells = 4e9;

/// Within a tile and the near ground around it.
bool is_straight(const Georeference& map, const Body& body) {
  for (int corner = 0; corner < 4; ++corner) {
    const MapFrame here(map, body, glm::dvec2(glm::ivec2(corner & 1, corner >> 1) * (map.size() - 1)));
    for (const glm::dvec2 way : {glm::dvec2(190, 0), glm::dvec2(0, 190)}) {
      const MapFrame there(map, body, here.pixel + way);
      const glm::dmat2 change =
          glm::dmat2(glm::transpose(here.axes) * there.axes) * there.metres_from_pixels -
          here.metres_from_pixels;
      for (int axis = 0; axis < 2; ++axis) {
        if (!(glm::length(change[axis]) < 0.02 * glm::length(here.metres_from_pixels[axis]))) return false;
      }
    }
  }
  return true;
}

Georeference stereographic(const Body& body, const LatLon& middle, double resolution) {
  const terrain::GdalScope gdal;
  OGRSpatialReference ground;
  terrain::set_geographic(ground, body.kind);
  OGRSpatialReference system;
  system.SetProjCS("Local stereographic");
  system.CopyGeogCSFrom(&ground);
  system.SetStereographic(middle.lat, middle.lon, 1, 0, 0);
  system.SetLinearUnits(SRS_UL_METER, 1);
  return {std::make_shared<terrain::Projection>(system),
          {-resolution / 2, resolution, 0, resolution / 2, 0, -resolution},
          {1, 1}};
}

/// Places around the edges of the finest rasters.
std::vector<LatLon> outline_of(const std::vector<const terrain::Raster*>& rasters) {
  std::vector<LatLon> places;
  for (const terrain::Raster* raster : rasters) {
    const Georeference& place = raster->place;
    if (place.resolution() > 1.01 * rasters.front()->place.resolution()) break;
    if (place.wraps() || place.footprint().angle > 0.5)
      throw InputError(
          "{} covers too much of the planet for one map. Choose a part with --around LAT,LON,METRES.",
          raster->source.path.string());
    for (int n = 0; n < 9; ++n)
      places.push_back(place.lat_lon_at(glm::dvec2(glm::ivec2(n % 3, n / 3) * (place.size() - 1)) / 2.0));
  }
  return places;
}

Georeference part_over(const Georeference& whole, const Body& body, const MapChoice& choice,
                       double resolution) {
  const double scale = resolution / whole.resolution();
  glm::dvec2 low(INFINITY);
  glm::dvec2 high(-INFINITY);
  for (const LatLon& place : choice.places) {
    const MapFrame frame(whole, body, whole.pixel_of(place));
    const glm::dvec2 margin = choice.margin / glm::dvec2(glm::length(frame.metres_from_pixels[0]),
                                                         glm::length(frame.metres_from_pixels[1]));
    low = glm::min(low, glm::round((frame.pixel - margin) / scale));
    high = glm::max(high, glm::round((frame.pixel + margin) / scale));
  }
  const glm::dvec2 size = high - low + 1.0;
  if (!(size.x * size.y < most_cells && std::max(size.x, size.y) < 1e6))
    throw InputError(
        "that map would be {:.0f} by {:.0f} cells. Give a coarser --resolution, or a smaller area with "
        "--around.",
        size.x, size.y);
  return whole.part(low * scale, scale, size);
}

Posts sampled(const terrain::Ground& ground, Grid<glm::dvec3> ups, double spacing, double detail) {
  terrain::Patch patch = terrain::patch_of(std::move(ups.cells), ups.size.x, spacing);
  terrain::Reading reading;
  const std::vector<terrain::HeightSample> samples =
      ground.layers().heights(patch, terrain::Filter::bilinear, reading, detail);
  ups.cells = std::move(patch.up);
  Posts posts{{}, Grid<double>(ups.size), Grid<uint8_t>(ups.size)};
  posts.ups = std::move(ups);
  for (size_t i = 0; i < samples.size(); ++i) {
    posts.heights.cells[i] = terrain::visible_height(samples[i]);
    posts.has_data.cells[i] = samples[i].source != nullptr ? 1 : 0;
  }
  return posts;
}

}  // namespace gridding
}  // namespace

Georeference map_grid(const terrain::Ground& ground, const MapChoice& choice) {
  const Body& body = ground.planet().body();
  const std::vector<const terrain::Raster*> rasters = ground.layers().rasters(terrain::Role::elevation);
  if (rasters.empty()) throw InputError("a map needs heights. Name an elevation raster.");
  MapChoice area = choice;
  if (area.places.empty()) area.places = gridding::outline_of(rasters);
  glm::dvec3 sum(0);
  for (const LatLon& place : area.places) sum += up_at(place);
  const LatLon middle = lat_lon_of(glm::normalize(sum));
  for (const LatLon& place : area.places) {
    if (!(terrain::angle_between(up_at(place), up_at(middle)) + area.margin / body.equatorial_radius < 0.6))
      throw InputError("that covers too much of the planet for one map. Keep within {:.0f} km of its middle.",
                       0.6e-3 * body.equatorial_radius);
  }
  const auto under = std::ranges::find_if(rasters, [&](const terrain::Raster* it) {
    const auto holds = [&](const LatLon& place) {
      const glm::dvec2 pixel = it->place.pixel_of(place) + 0.5;
      return it->place.footprint().touches({up_at(place), 0}) && std::isfinite(pixel.x) &&
             glm::clamp(pixel, glm::dvec2(0), glm::dvec2(it->place.size())) == pixel;
    };
    return std::ranges::any_of(area.places, holds);
  });
  if (under == rasters.end())
    throw InputError(
        "there are no heights at {:.5f},{:.5f}, the middle of the map. Check that latitude comes first.",
        middle.lat, middle.lon);
  const Georeference& own = (*under)->place;
  const double resolution = choice.resolution.value_or(own.resolution());
  const auto is_placed = [&](const LatLon& place) { return std::isfinite(own.pixel_of(place).x); };
  if (std::ranges::all_of(area.places, is_placed) &&
      gridding::is_straight(own.part(own.pixel_of(middle), resolution / own.resolution(), {1, 1}), body)) {
    Georeference map = gridding::part_over(own, body, area, resolution);
    if (gridding::is_straight(map, body)) return map;
  }
  const Georeference local = gridding::stereographic(body, middle, resolution);
  return gridding::part_over(local, body, area, local.resolution());
}

int tile_side_of(const Georeference& map, const Body& body) {
  int side = 128;
  while (side > 16 && (side * map.resolution() > 0.035 * body.equatorial_radius ||
                       side >= 2 * std::max(map.size().x, map.size().y)))
    side /= 2;
  return side;
}

std::vector<glm::ivec2> tile_corners(const Georeference& map, int side) {
  std::vector<glm::ivec2> corners;
  for (int y = 0; y < map.size().y; y += side) {
    for (int x = 0; x < map.size().x; x += side) corners.emplace_back(x, y);
  }
  return corners;
}

MapFrame::MapFrame(const Georeference& map, const Body& body, glm::dvec2 at) : pixel(at) {
  const glm::dmat3 ned = glm::mat3_cast(planet_from_ned(map.lat_lon_at(at)));
  axes = {ned[1], ned[0], -ned[2]};
  const auto along = [&](glm::dvec2 half) {
    return glm::dvec2(
        (to_planet(body, {map.lat_lon_at(at + half), 0}) - to_planet(body, {map.lat_lon_at(at - half), 0})) *
        axes);
  };
  metres_from_pixels = {along({0.5, 0}), along({0, 0.5})};
}

// PROJ places a lattice, which leaves the rest within a thousandth of a pixel.
Posts posts_of(const terrain::Ground& ground, const Georeference& map, glm::ivec2 corner, int side) {
  const int stride = map.resolution() > 500 ? 1 : 4;
  Grid<glm::dvec3> lattice(glm::ivec2((side - 1) / stride + 2));
  for (int y = 0; y < lattice.size.y; ++y) {
    for (int x = 0; x < lattice.size.x; ++x)
      lattice.at(x, y) = up_at(map.lat_lon_at(corner + stride * glm::ivec2(x, y)));
  }
  Grid<glm::dvec3> ups{glm::ivec2(side)};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const glm::dvec2 part = glm::dvec2(x % stride, y % stride) / static_cast<double>(stride);
      const auto along = [&](int row) {
        return glm::mix(lattice.at(x / stride, row), lattice.at(x / stride + 1, row), part.x);
      };
      ups.at(x, y) = glm::normalize(glm::mix(along(y / stride), along(y / stride + 1), part.y));
    }
  }
  return gridding::sampled(ground, std::move(ups), map.resolution() / 4, map.resolution());
}

Posts far_posts_of(const terrain::Ground& ground, const MapFrame& frame, glm::dvec2 corner, int side,
                   double stride) {
  const Body& body = ground.planet().body();
  const glm::dvec2 radii(terrain::radius_along(body, frame.axes[2], frame.axes[0]),
                         terrain::radius_along(body, frame.axes[2], frame.axes[1]));
  Grid<glm::dvec3> ups{glm::ivec2(side)};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const glm::dvec2 turn =
          frame.metres_from_pixels * (corner + stride * glm::dvec2(x, y) - frame.pixel) / radii;
      const double angle = glm::length(turn) + 1e-15;
      ups.at(x, y) = frame.axes * glm::dvec3(turn * (std::sin(angle) / angle), std::cos(angle));
    }
  }
  const double cell = stride * std::sqrt(std::abs(glm::determinant(frame.metres_from_pixels)));
  return gridding::sampled(ground, std::move(ups), cell / 2, cell);
}

glm::dvec2 gradient_at(const Posts& posts, const MapFrame& frame, int x, int y) {
  const Grid<double>& it = posts.heights;
  return glm::dvec2(it.at(x + 1, y) - it.at(x - 1, y), it.at(x, y + 1) - it.at(x, y - 1)) / 2.0 *
         glm::inverse(frame.metres_from_pixels);
}

}  // namespace earthrise::analysis
