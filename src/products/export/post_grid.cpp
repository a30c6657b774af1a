#include "products/export/post_grid.h"

#include "core/error.h"
#include "terrain/surface/layers.h"

namespace earthrise::products {
namespace {
namespace posting {

constexpr int block = 64;

std::vector<LatLon> outline_of(const terrain::Raster& raster) {
  if (raster.place.wraps() || raster.place.footprint().angle > 0.5)
    throw InputError("{} covers too much of the planet for one map. Choose a part with --area or --around.",
                     raster.source.path.string());
  std::vector<LatLon> places(9);
  for (int n = 0; n < 9; ++n)
    places[n] =
        raster.place.lat_lon_at(glm::dvec2(glm::ivec2(n % 3, n / 3) * (raster.place.size() - 1)) / 2.0);
  return places;
}

}  // namespace posting
}  // namespace

PostGrid::PostGrid(const terrain::Ground& ground, const GridChoice& choice) : ground_(ground) {
  const Body& body = ground.planet().body();
  const std::vector<const terrain::Raster*> rasters = ground.layers().rasters(terrain::Role::elevation);
  if (rasters.empty()) throw InputError("there are no heights to export. Name an elevation raster.");
  const std::vector<LatLon> places =
      choice.places.empty() ? posting::outline_of(*rasters.front()) : choice.places;
  glm::dvec3 sum(0);
  for (const LatLon& place : places) sum += up_at(place);
  const LatLon middle = lat_lon_of(glm::normalize(sum));
  const double finest = ground.layers().finest_resolution(terrain::Role::elevation, {up_at(middle), 0});
  if (!std::isfinite(finest) && !choice.spacing)
    throw InputError(
        "there are no heights at {:.5f},{:.5f}, the middle of the area. Check that latitude comes first.",
        middle.lat, middle.lon);
  spacing_ = choice.spacing.value_or(finest > 10 ? std::round(finest) : finest);
  definition_ =
      !choice.crs.empty()
          ? choice.crs
          : fmt::format(
                "+proj=stere +lat_0={:.7f} +lon_0={:.7f} {} +units=m", middle.lat, middle.lon,
                body.kind == BodyKind::earth ? "+datum=WGS84" : fmt::format("+R={}", body.equatorial_radius));
  if (crs_.emplace(definition_, body).is_geographic() || crs_->unit() != 1)
    throw InputError("\"{}\" is not in metres, as an export must be. Give a system like EPSG:32610.",
                     definition_);
  glm::dvec2 low(INFINITY);
  glm::dvec2 high(-INFINITY);
  std::array<std::vector<double>, 2> along;
  for (const LatLon& place : places) {
    const glm::dvec2 point = crs_->point_of(place) * glm::dvec2(1, -1);
    if (!(glm::length(point) / spacing_ < 1e9) ||
        terrain::angle_between(up_at(place), up_at(middle)) + choice.margin / body.equatorial_radius > 0.6)
      throw InputError(
          "the area is too large for one map, or lies outside its projection. Choose a smaller one.");
    low = glm::min(low, glm::floor((point - choice.margin) / spacing_ + 0.01));
    high = glm::max(high, glm::ceil((point + choice.margin) / spacing_ - 0.01));
    for (const int axis : {0, 1}) along.at(axis).push_back(point[axis] / spacing_);
  }
  // A whole raster gives the rectangle that lies within it, whose sides pass the third of its nine places.
  for (int axis = 0; axis < 2 && choice.places.empty(); ++axis) {
    std::ranges::sort(along.at(axis));
    low[axis] = std::ceil(along.at(axis)[2] - 0.01);
    high[axis] = std::floor(along.at(axis)[6] + 0.01);
  }
  const glm::dvec2 size = glm::max(high - low + 1.0, 2.0);
  if (size.x * size.y > 4e9)
    throw InputError("that would be {:.0f} by {:.0f} posts. Give a coarser --resolution, or a smaller area.",
                     size.x, size.y);
  first_ = low;
  size_ = size;
}

template <class Sample, class Take>
void PostGrid::visit(glm::ivec2 corner, glm::ivec2 size, double blur, const Sample& sample,
                     const Take& take) const {
  using posting::block;
  // PROJ places a lattice, which leaves the rest within a millimetre or so.
  const int stride = spacing_ > 500 ? 1 : (spacing_ > 50 ? 2 : 8);
  const glm::ivec2 first = corner & ~(block - 1);
  const glm::ivec2 count = (corner + size - first + block - 1) / block;
  terrain::Grid<glm::dvec3> lattice(glm::ivec2(block / stride + 1));
  for (int index = 0; index < count.x * count.y; ++index) {
    const glm::ivec2 start = first + block * glm::ivec2(index % count.x, index / count.x);
    for (int n = 0; n < std::ssize(lattice.cells); ++n) {
      const LatLon where =
          crs_->place_of(point_of(start + stride * glm::ivec2(n % lattice.size.x, n / lattice.size.x)));
      if (std::isnan(where.lat))
        throw InputError("the tiles reach beyond their projection. Choose a smaller area or smaller tiles.");
      lattice.cells[n] = up_at(where);
    }
    std::vector<glm::dvec3> ups(size_t{block} * block);
    for (int n = 0; n < block * block; ++n) {
      const glm::ivec2 cell = glm::ivec2(n % block, n / block) / stride;
      const glm::dvec2 part = glm::dvec2(glm::ivec2(n % block, n / block) % stride) / (1.0 * stride);
      const auto along = [&](int row) {
        return glm::mix(lattice.at(cell.x, row), lattice.at(cell.x + 1, row), part.x);
      };
      ups[n] = glm::normalize(glm::mix(along(cell.y), along(cell.y + 1), part.y));
    }
    const auto samples = sample(terrain::patch_of(std::move(ups), block, blur));
    for (int n = 0; n < std::ssize(samples); ++n) {
      const glm::ivec2 post = start + glm::ivec2(n % block, n / block) - corner;
      if (post.x >= 0 && post.y >= 0 && post.x < size.x && post.y < size.y) take(post, samples[n]);
    }
  }
}

PostGrid::Heights PostGrid::heights(glm::ivec2 corner, glm::ivec2 size) const {
  // Next to nothing is averaged, so that they are the heights that queries give.
  constexpr double blur = 0.02;
  Heights heights{terrain::Grid<float>(size)};
  terrain::Reading reading;
  visit(
      corner, size, blur,
      [&](const terrain::Patch& patch) {
        return ground_.layers().heights(patch, terrain::Filter::bilinear, reading, spacing_);
      },
      [&](glm::ivec2 post, const terrain::HeightSample& sample) {
        heights.grid.at(post.x, post.y) = static_cast<float>(sample.height);
        heights.unknown += sample.source == nullptr ? 1 : 0;
      });
  return heights;
}

std::optional<terrain::Grid<glm::u8vec3>> PostGrid::imagery(glm::ivec2 corner, glm::ivec2 size) const {
  std::optional<terrain::Grid<glm::u8vec3>> colours;
  terrain::Reading reading;
  visit(
      corner, size, spacing_,
      [&](const terrain::Patch& patch) { return ground_.layers().colours(patch, reading); },
      [&](glm::ivec2 post, const terrain::ColourSample& sample) {
        if (sample.alpha > 0)
          (colours ? *colours : colours.emplace(size)).at(post.x, post.y) =
              glm::round(255.0F * glm::clamp(sample.colour, 0.0F, 1.0F));
      });
  return colours;
}

}  // namespace earthrise::products
