// Reads a raster's pixels as heights or colours.

#include <gdal_priv.h>

#include <algorithm>
#include <cmath>

#include "terrain/raster/raster.h"

namespace earthrise::terrain {
namespace {

template <class Value>
bool read_band(GDALRasterBand* band, const Window& window, std::vector<Value>& out) {
  constexpr GDALDataType type = sizeof(Value) == 8   ? GDT_Float64
                                : sizeof(Value) == 4 ? GDT_Float32
                                                     : GDT_Byte;
  if (band == nullptr) return false;
  out.assign(static_cast<size_t>(window.size.x) * window.size.y, 0);
  // An overview may round its size down where we round up; its last row and column then serve twice.
  const glm::ivec2 stored(band->GetXSize(), band->GetYSize());
  const glm::ivec2 corner = glm::min(window.corner, stored - 1);
  const glm::ivec2 size = glm::min(window.size, stored - corner);
  if (band->RasterIO(GF_Read, corner.x, corner.y, size.x, size.y, out.data(), size.x, size.y, type, 0,
                     GSpacing{window.size.x} * GSpacing{sizeof(Value)}) != CE_None) {
    return false;
  }
  for (int y = 0; size != window.size && y < window.size.y; ++y) {
    for (int x = y < size.y ? size.x : 0; x < window.size.x; ++x) {
      out[y * window.size.x + x] = out[std::min(y, size.y - 1) * window.size.x + std::min(x, size.x - 1)];
    }
  }
  return true;
}

GDALRasterBand* band_at_level(const Raster& raster, GDALDataset* dataset, int number, int level) {
  GDALRasterBand* band = dataset != nullptr ? dataset->GetRasterBand(number) : nullptr;
  return band != nullptr && level > 0 ? band->GetOverview(raster.overviews[level]) : band;
}

}  // namespace

bool Raster::read(DatasetPool& pool, const Window& window, std::span<float> out) const {
  const GdalScope gdal;
  const auto dataset = pool.borrow(source.path);
  GDALRasterBand* band = band_at_level(*this, dataset.get(), 1, window.level);
  std::vector<double> stored;
  if (!read_band(band, window, stored)) return false;

  // Files often mark voids with -32768, -9999 or a huge number and do not say so. No ground is that far from
  // sea level.
  constexpr double farthest = 30000;
  const double nodata = heights.nodata.value_or(NAN);
  const double scale = heights.scale;
  const double offset = heights.offset;
  std::ranges::transform(stored, out.begin(), [=](double value) {
    const double height = value * scale + offset;
    return value != nodata && value != -32768 && value != -9999 && std::abs(height) < farthest
               ? static_cast<float>(height)
               : NAN;
  });

  if ((band->GetMaskFlags() & GMF_PER_DATASET) != 0) {
    std::vector<uint8_t> mask;
    if (!read_band(band->GetMaskBand(), window, mask)) return false;
    for (size_t i = 0; i < mask.size(); ++i) out[i] = mask[i] == 0 ? NAN : out[i];
  }
  return true;
}

bool Raster::read(DatasetPool& pool, const Window& window, std::span<Colour> out) const {
  const GdalScope gdal;
  const auto dataset = pool.borrow(source.path);
  std::array<std::vector<float>, 3> stored;
  for (int c = 0; c < 3; ++c) {
    if (!read_band(band_at_level(*this, dataset.get(), colours.bands[c], window.level), window, stored[c])) {
      return false;
    }
  }
  std::vector<uint8_t> mask;
  GDALRasterBand* first = band_at_level(*this, dataset.get(), colours.bands[0], window.level);
  if (colours.masked && !read_band(first->GetMaskBand(), window, mask)) return false;

  const glm::vec3 nodata(static_cast<float>(colours.nodata.value_or(NAN)));
  const auto gain = static_cast<float>(255 / colours.white);
  for (size_t i = 0; i < stored[0].size(); ++i) {
    const glm::vec3 value(stored[0][i], stored[1][i], stored[2][i]);
    glm::vec4 colour(glm::clamp(value * gain, 0.0F, 255.0F), 255);
    if (value == nodata || std::isnan(value.r + value.g + value.b)) {
      colour = glm::vec4(0);
    } else if (!colours.palette.empty()) {
      const bool listed = value.r >= 0 && value.r < static_cast<float>(colours.palette.size());
      colour = listed ? glm::vec4(colours.palette[static_cast<size_t>(value.r)]) : glm::vec4(0);
    }
    const float alpha = mask.empty() ? colour.a : colour.a * static_cast<float>(mask[i]) / 255;
    out[i] = Colour(glm::vec4(glm::vec3(colour) * (alpha / 255), alpha) + 0.5F);
  }
  return true;
}

}  // namespace earthrise::terrain
