#include "terrain/ground.h"

#include "terrain/surface/layers.h"

namespace earthrise::terrain {
namespace {

HeightSample height_at(const Layers& layers, const LatLon& where) {
  Reading reading;
  return layers.heights(patch_at(where), Filter::bilinear, reading).front();
}

}  // namespace

Ground::Ground(const Sources& sources, const GroundOptions& options, Log& log)
    : layers_(std::make_unique<Layers>(sources, options, log)) {}

Ground::~Ground() = default;

const Planet& Ground::planet() const { return layers_->planet(); }

GroundSample Ground::at(const LatLon& where) const {
  const HeightSample sample = height_at(*layers_, where);
  GroundSample ground{sample.height, sample.height + planet().sea_level(where)};
  if (sample.under_sea) ground.water_height = sample.water;
  if (sample.source != nullptr) ground.source = sample.source->source.path;
  return ground;
}

double Ground::slope_at(const LatLon& where) const {
  const Body& body = planet().body();
  const glm::dvec3 up = up_at(where);
  const glm::dmat3 frame =
      tangent_frame(std::abs(up.z) < 0.9 ? glm::dvec3(0, 0, 1) : glm::dvec3(1, 0, 0), up);
  const double reach = std::min(1.0, layers_->finest_shape({up, 0}) / 100);
  glm::dvec2 gradient(0);
  for (int axis = 0; axis < 2; ++axis) {
    const glm::dvec3 ahead = glm::normalize(up + frame[axis] * (reach / body.equatorial_radius));
    const glm::dvec3 behind = glm::normalize(up - frame[axis] * (reach / body.equatorial_radius));
    gradient[axis] =
        (height_at(*layers_, lat_lon_of(ahead)).height - height_at(*layers_, lat_lon_of(behind)).height) /
        glm::distance(to_planet(body, ahead, 0), to_planet(body, behind, 0));
  }
  return glm::degrees(std::atan(glm::length(gradient)));
}

double Ground::ellipsoid_height(const LatLon& where, double height, Datum datum) const {
  if (datum == Datum::ellipsoid) return height;
  return height + (datum == Datum::ground ? at(where).height_ellipsoid : planet().sea_level(where));
}

}  // namespace earthrise::terrain
