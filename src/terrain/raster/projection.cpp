#include "terrain/raster/projection.h"

#include <ogr_spatialref.h>

#include <cmath>
#include <numbers>

#include "core/error.h"
#include "terrain/raster/gdal_session.h"

namespace earthrise::terrain {
namespace {

BodyKind body_of(const OGRSpatialReference& system) {
  const double radius = system.GetSemiMajor();
  for (const Body& body : {earth, moon}) {
    if (std::abs(radius / body.equatorial_radius - 1) < 0.01) return body.kind;
  }
  throw InputError(
      "its coordinate system is on a body of radius {:.0f} km, which is neither the Earth nor the Moon. "
      "Give the right system with crs=\"...\".",
      radius / 1000);
}

std::shared_ptr<OGRCoordinateTransformation> way_between(const OGRSpatialReference& from,
                                                         const OGRSpatialReference& to) {
  OGRCoordinateTransformation* way = OGRCreateCoordinateTransformation(&from, &to);
  if (way == nullptr) {
    throw InputError(
        "its coordinate system cannot be turned into latitude and longitude ({}). "
        "Give a known system with crs=\"...\".",
        GdalScope::last_error());
  }
  return {way, OGRCoordinateTransformation::DestroyCT};
}

std::string wkt_of(const OGRSpatialReference& system) {
  char* text = nullptr;
  const std::array<const char*, 2> options{"FORMAT=WKT2", nullptr};
  system.exportToWkt(&text, options.data());
  std::string copy = text != nullptr ? text : "";
  CPLFree(text);
  return copy;
}

}  // namespace

void set_geographic(OGRSpatialReference& system, BodyKind body) {
  if (body == BodyKind::earth) {
    system.SetWellKnownGeogCS("WGS84");
  } else {
    system.SetGeogCS("Moon (2015) - Sphere", "Moon (2015) - Sphere", "Moon", moon.equatorial_radius, 0);
  }
  system.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
}

Projection::Projection(const OGRSpatialReference& system)
    : body_(body_of(system)), name_(system.GetName() != nullptr ? system.GetName() : "unnamed") {
  OGRSpatialReference map(system);
  if (map.IsCompound() != 0) map.StripVertical();
  map.DemoteTo2D(nullptr);
  map.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  definition_ = wkt_of(map);

  // Lunar systems differ only in name, and PROJ knows no way between most of them.
  OGRSpatialReference ours;
  set_geographic(ours, body_);
  if (body_ == BodyKind::moon) ours.CopyGeogCSFrom(&map);
  ours.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);

  const bool geographic = map.IsGeographic() != 0 && map.IsDerivedGeographic() == 0;
  if (geographic) full_turn_ = 2 * std::numbers::pi / map.GetAngularUnits();
  if (geographic && map.IsSameGeogCS(&ours) != 0) return;
  to_map_ = way_between(ours, map);
  to_lon_lat_ = way_between(map, ours);
}

void Projection::transform(OGRCoordinateTransformation* way, std::span<glm::dvec2> points) const {
  if (way == nullptr) return;
  const GdalScope gdal;
  const std::scoped_lock lock(mutex_);
  for (glm::dvec2& point : points) {
    if (way->Transform(1, &point.x, &point.y) == 0 || !std::isfinite(point.x + point.y))
      point = glm::dvec2(NAN);
  }
}

std::shared_ptr<const Projection> Projections::get(const OGRSpatialReference& system) {
  auto& projection = by_text_[wkt_of(system)];
  if (!projection) projection = std::make_shared<Projection>(system);
  return projection;
}

}  // namespace earthrise::terrain
