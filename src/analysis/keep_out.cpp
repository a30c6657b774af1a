#include "analysis/keep_out.h"

#include <gdal_alg.h>
#include <gdal_priv.h>
#include <ogrsf_frmts.h>

#include "core/error.h"
#include "terrain/raster/gdal_session.h"

namespace earthrise::analysis {
namespace {
namespace fencing {

/// Moves points into a map's pixels, counted from its corner.
class Placer : public OGRDefaultGeometryVisitor {
 public:
  Placer(const Georeference& map, const OGRSpatialReference* system) : map_(map) {
    if (system != nullptr && system->IsProjected() != 0) projection_.emplace(*system);
  }

  using OGRDefaultGeometryVisitor::visit;
  void visit(OGRPoint* point) override {
    glm::dvec2 place(point->getX(), point->getY());
    if (projection_) projection_->to_lon_lat({&place, 1});
    const glm::dvec2 pixel = map_.pixel_of({place.y, place.x}) + 0.5;
    if (!(std::abs(place.y) <= 90 && glm::length(pixel) < 1e8))
      throw InputError("the corner {},{} is nowhere near the map. Give longitude and then latitude.",
                       point->getX(), point->getY());
    point->setX(pixel.x);
    point->setY(pixel.y);
  }

 private:
  const Georeference& map_;
  std::optional<terrain::Projection> projection_;
};

std::vector<uint8_t> cells_under(const std::filesystem::path& file, const Georeference& map) {
  constexpr std::array<const char*, 4> formats{"GeoJSON", "GPKG", "ESRI Shapefile", nullptr};
  const GDALDatasetUniquePtr shapes(
      GDALDataset::Open(absolute(file).c_str(), GDAL_OF_VECTOR, formats.data()));
  if (!shapes)
    throw InputError(
        "it cannot be read as GeoJSON, a GeoPackage or a shapefile. Check its path and its text.");
  const GDALDatasetUniquePtr cells(GetGDALDriverManager()->GetDriverByName("MEM")->Create(
      "", map.size().x, map.size().y, 1, GDT_Byte, nullptr));
  std::array<double, 6> plain{0, 1, 0, 0, 0, 1};
  cells->SetGeoTransform(plain.data());
  CPLStringList options;
  options.AddString("ALL_TOUCHED=TRUE");
  int polygons = 0;
  for (OGRLayer* layer : shapes->GetLayers()) {
    Placer placer(map, layer->GetSpatialRef());
    for (const auto& feature : *layer) {
      OGRGeometry* shape = feature->GetGeometryRef();
      if (shape == nullptr || shape->getDimension() < 2) continue;
      shape->accept(&placer);
      int band = 1;
      double mark = 1;
      OGRGeometryH handle = OGRGeometry::ToHandle(shape);
      if (GDALRasterizeGeometries(cells.get(), 1, &band, 1, &handle, nullptr, nullptr, &mark, options.List(),
                                  nullptr, nullptr) != CE_None)
        throw InputError("a polygon cannot be drawn: {}.", terrain::GdalScope::last_error());
      ++polygons;
    }
  }
  std::vector<uint8_t> marks(static_cast<size_t>(map.size().x) * map.size().y);
  if (polygons == 0 ||
      cells->GetRasterBand(1)->RasterIO(GF_Read, 0, 0, map.size().x, map.size().y, marks.data(), map.size().x,
                                        map.size().y, GDT_Byte, 0, 0) != CE_None)
    throw InputError("it holds no polygon. Lines and points keep nothing out.");
  return marks;
}

}  // namespace fencing
}  // namespace

std::vector<uint8_t> cells_under(const std::filesystem::path& file, const Georeference& map) {
  const terrain::GdalScope gdal;
  try {
    return fencing::cells_under(file, map);
  } catch (const InputError& error) {
    throw InputError("{}: {}", file.string(), error.what());
  }
}

}  // namespace earthrise::analysis
