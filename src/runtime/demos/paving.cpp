#include <fmt/core.h>

#include "runtime/demos/parts.h"
#include "runtime/demos/runway.h"

// The airfield as two GDAL virtual rasters, whose rows run along the runway.
namespace earthrise::runtime {
namespace {
namespace paving {

/// Metres along the runway and to its right.
constexpr glm::dvec2 corner{-120, -90};
constexpr glm::dvec2 extent{2280, 450};
constexpr double length = 2040;
constexpr double metres_per_pixel = 1.5;

// Grey levels, in sRGB.
constexpr int asphalt = 88;
constexpr int concrete = 150;
constexpr int paint = 235;

std::string raster(double pixel, const std::string& band) {
  const auto lon_lat = [](glm::dvec2 at) {
    const LatLon where = moved(threshold, from_runway(at.x, at.y));
    return glm::dvec2(where.lon, where.lat);
  };
  const glm::dvec2 origin = lon_lat(corner);
  const glm::dvec2 column = lon_lat(corner + glm::dvec2(pixel, 0)) - origin;
  const glm::dvec2 row = lon_lat(corner + glm::dvec2(0, pixel)) - origin;
  return fmt::format(
      "<VRTDataset rasterXSize='{:.0f}' rasterYSize='{:.0f}'><SRS>EPSG:4326</SRS>"
      "<GeoTransform>{},{},{},{},{},{}</GeoTransform>{}</VRTDataset>",
      extent.x / pixel, extent.y / pixel, origin.x, column.x, row.x, origin.y, column.y, row.y, band);
}

std::string uniform_band(const char* type, double value) {
  return fmt::format(
      "<VRTRasterBand dataType='{}'><NoDataValue>{}</NoDataValue><HideNoDataValue>1</HideNoDataValue>"
      "</VRTRasterBand>",
      type, value);
}

/// A rectangle between two distances along the runway, about a line to its right.
std::string strip(int grey, double from, double to, double right, double width) {
  const glm::dvec2 first = glm::round((glm::dvec2(from, right - width / 2) - corner) / metres_per_pixel);
  const glm::dvec2 size = glm::round(glm::dvec2(to - from, width) / metres_per_pixel);
  return fmt::format(
      "<SimpleSource><SourceFilename><![CDATA[<VRTDataset rasterXSize='{2}' rasterYSize='{3}'>{4}"
      "</VRTDataset>]]></SourceFilename><SrcRect xOff='0' yOff='0' xSize='{2}' ySize='{3}'/>"
      "<DstRect xOff='{0}' yOff='{1}' xSize='{2}' ySize='{3}'/></SimpleSource>",
      first.x, first.y, size.x, size.y, uniform_band("Byte", grey));
}

std::string surface() {
  std::string strips = strip(concrete, 0, length, 150, 24) + strip(concrete, 540, 1010, 240, 160);
  for (const double along : {0.0, 680.0, 1340.0, length - 24})
    strips += strip(concrete, along, along + 24, 75, 150);
  strips += strip(asphalt, -60, length + 60, 0, 54);
  for (int along = 75; along < length - 90; along += 60) strips += strip(paint, along, along + 30, 0, 1.5);
  for (const double side : {-1, 1}) {
    strips += strip(paint, 0, length, 21.75 * side, 1.5);
    for (const auto& [end, inward] : {std::pair(0.0, 1), {length, -1}}) {
      const auto mark = [&, end = end, inward = inward](double at, double reach, double right, double width) {
        strips += strip(paint, end + inward * at - reach, end + inward * at + reach, right * side, width);
      };
      // The threshold's bars, the aiming point and the touchdown zone.
      for (const double right : {4.5, 10.5, 16.5}) mark(27, 21, right, 3);
      mark(325, 25, 13.5, 9);
      for (const double at : {160, 460, 610}) mark(at, 11, 10.5, 3);
    }
  }
  return fmt::format("<VRTRasterBand dataType='Byte'><NoDataValue>0</NoDataValue>{}</VRTRasterBand>", strips);
}

}  // namespace paving
}  // namespace

void pave_runway(command::Terrain& terrain) {
  terrain.add_elevation()->set_src(paving::raster(15, paving::uniform_band("Float32", runway_height)));
  terrain.add_imagery()->set_src(paving::raster(paving::metres_per_pixel, paving::surface()));
}

}  // namespace earthrise::runtime
