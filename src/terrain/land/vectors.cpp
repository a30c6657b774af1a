#include "terrain/land/vectors.h"

#include <gdal_alg.h>
#include <gdal_priv.h>
#include <ogrsf_frmts.h>

#include <array>

#include "core/error.h"
#include "terrain/raster/gdal_session.h"
#include "terrain/raster/projection.h"

namespace earthrise::terrain {
namespace {
namespace digitising {

constexpr size_t most_shapes = 1'000'000;
/// A larger mask is read at this many cells a side.
constexpr int widest_mask = 4096;

class Collector : public OGRDefaultConstGeometryVisitor {
 public:
  explicit Collector(bool wants_points) : wants_points_(wants_points) {}

  void take(OGRLayer& layer, const std::vector<std::string>& names) {
    projection_.reset();
    if (const OGRSpatialReference* system = layer.GetSpatialRef();
        system != nullptr && (system->IsProjected() != 0 || system->IsGeographic() != 0))
      projection_.emplace(*system);
    for (const auto& feature : layer) {
      const OGRGeometry* shape = feature->GetGeometryRef();
      if (shape == nullptr || shape->IsEmpty() != 0) continue;
      fields_.clear();
      for (const std::string& name : names) {
        const int field = feature->GetFieldIndex(name.c_str());
        fields_.emplace_back(field >= 0 ? feature->GetFieldAsString(field) : "");
      }
      OGRGeometryUniquePtr(shape->getLinearGeometry())->accept(this);
      if (shapes.size() > most_shapes)
        throw InputError("it holds more than {} shapes. Split it.", most_shapes);
    }
  }

  using OGRDefaultConstGeometryVisitor::visit;
  void visit(const OGRLineString* /*line*/) override {}
  void visit(const OGRPoint* point) override {
    if (wants_points_) shapes.push_back({{placed({{point->getX(), point->getY()}})}, fields_});
  }
  void visit(const OGRPolygon* polygon) override {
    if (wants_points_) return;
    VectorShape shape{{}, fields_};
    for (const OGRLinearRing* ring : *polygon) {
      std::vector<glm::dvec2> corners;
      for (const OGRPoint& corner : *ring) corners.emplace_back(corner.getX(), corner.getY());
      corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
      if (corners.size() > 1 && corners.front() == corners.back()) corners.pop_back();
      if (corners.size() < 3 && shape.rings.empty()) return;
      if (corners.size() >= 3) shape.rings.push_back(placed(std::move(corners)));
    }
    if (!shape.rings.empty()) shapes.push_back(std::move(shape));
  }

  std::vector<VectorShape> shapes;

 private:
  [[nodiscard]] std::vector<LatLon> placed(std::vector<glm::dvec2> corners) const {
    if (projection_) projection_->to_lon_lat(corners);
    std::vector<LatLon> places;
    places.reserve(corners.size());
    for (const glm::dvec2& corner : corners) {
      if (!(std::abs(corner.y) <= 90 && std::abs(corner.x) <= 360))
        throw InputError("{},{} is no longitude and latitude. Give the file its coordinate system.", corner.x,
                         corner.y);
      places.push_back({corner.y, corner.x});
    }
    return places;
  }

  bool wants_points_;
  std::optional<Projection> projection_;
  std::vector<std::string> fields_;
};

GDALDatasetUniquePtr outlines_of(GDALDataset& mask, std::optional<double> value) {
  std::array<double, 6> place{};
  if (mask.GetGeoTransform(place.data()) != CE_None)
    throw InputError("this mask does not say where it lies. Save it as a GeoTIFF.");
  const glm::ivec2 whole(mask.GetRasterXSize(), mask.GetRasterYSize());
  const glm::ivec2 size = glm::min(whole, widest_mask);
  for (const int row : {0, 3}) {
    place.at(row + 1) *= static_cast<double>(whole.x) / size.x;
    place.at(row + 2) *= static_cast<double>(whole.y) / size.y;
  }

  GDALRasterBand& band = *mask.GetRasterBand(1);
  std::vector<float> cells(static_cast<size_t>(size.x) * size.y);
  if (band.RasterIO(GF_Read, 0, 0, whole.x, whole.y, cells.data(), size.x, size.y, GDT_Float32, 0, 0) !=
      CE_None)
    throw InputError("it cannot be read: {}.", GdalScope::last_error());
  int has_gaps = 0;
  const auto gap = static_cast<float>(band.GetNoDataValue(&has_gaps));
  for (float& cell : cells) {
    const bool is_in =
        value ? cell == static_cast<float>(*value) : std::abs(cell) > 0 && (has_gaps == 0 || cell != gap);
    cell = is_in ? 1 : 0;
  }

  GDALDriverManager& drivers = *GetGDALDriverManager();
  const GDALDatasetUniquePtr marks(
      drivers.GetDriverByName("MEM")->Create("", size.x, size.y, 1, GDT_Byte, nullptr));
  GDALDatasetUniquePtr shapes(drivers.GetDriverByName("Memory")->Create("", 0, 0, 0, GDT_Unknown, nullptr));
  std::optional<OGRSpatialReference> system;
  if (mask.GetSpatialRef() != nullptr) system = *mask.GetSpatialRef();
  marks->SetGeoTransform(place.data());
  GDALRasterBand* marked = marks->GetRasterBand(1);
  if (marked->RasterIO(GF_Write, 0, 0, size.x, size.y, cells.data(), size.x, size.y, GDT_Float32, 0, 0) !=
          CE_None ||
      GDALPolygonize(marked, marked, shapes->CreateLayer("areas", system ? &*system : nullptr, wkbPolygon),
                     -1, nullptr, nullptr, nullptr) != CE_None)
    throw InputError("its outlines cannot be traced: {}.", GdalScope::last_error());
  return shapes;
}

struct Wish {
  bool points = false;
  std::vector<std::string> fields{};
  bool may_be_mask = false;
  std::optional<double> value{};
};

std::vector<VectorShape> read(const std::filesystem::path& file, const Wish& wish) {
  const GdalScope gdal;
  try {
    // GDAL takes the text of GeoJSON in place of a name.
    const bool is_text = file.native().starts_with("{\"type\"");
    if (std::error_code ignored; !is_text && !exists(file, ignored))
      throw InputError("there is no such file. Check the path.");
    GDALDatasetUniquePtr data(GDALDataset::Open((is_text ? file : absolute(file)).c_str(),
                                                GDAL_OF_VECTOR | (wish.may_be_mask ? GDAL_OF_RASTER : 0)));
    if (!data)
      throw InputError("GDAL cannot read it as {}. Save it as GeoJSON or a GeoPackage.",
                       wish.may_be_mask ? "polygons or a mask" : "a vector file");
    const bool is_mask = data->GetLayerCount() == 0 && data->GetRasterCount() > 0;
    if (wish.value && !is_mask)
      throw InputError("value is for masks, and this is a vector file. Leave it out.");
    if (is_mask) data = outlines_of(*data, wish.value);

    Collector collector(wish.points);
    for (OGRLayer* layer : data->GetLayers()) collector.take(*layer, wish.fields);
    if (collector.shapes.empty())
      throw InputError("it holds no {}. Check that it is the right file.",
                       is_mask ? "such cell" : (wish.points ? "point" : "polygon"));
    return std::move(collector.shapes);
  } catch (const InputError& error) {
    throw InputError("{}: {}", file.string(), error.what());
  }
}

}  // namespace digitising
}  // namespace

std::vector<VectorShape> read_polygons(const std::filesystem::path& file,
                                       const std::vector<std::string>& fields) {
  return digitising::read(file, {.fields = fields});
}

std::vector<VectorShape> read_points(const std::filesystem::path& file,
                                     const std::vector<std::string>& fields) {
  return digitising::read(file, {.points = true, .fields = fields});
}

std::vector<VectorShape> read_areas(const std::filesystem::path& file, std::optional<double> value) {
  return digitising::read(file, {.may_be_mask = true, .value = value});
}

}  // namespace earthrise::terrain
