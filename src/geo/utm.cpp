#include "geo/utm.h"

#include <proj.h>

#include <cmath>

#include "core/error.h"
#include "geo/pose.h"

namespace earthrise {

struct UtmGrid::Projection {
  std::unique_ptr<PJ_CONTEXT, decltype(&proj_context_destroy)> context{proj_context_create(),
                                                                       proj_context_destroy};
  std::unique_ptr<PJ, decltype(&proj_destroy)> transform{nullptr, proj_destroy};
};

int utm_zone_of(double lon) { return (static_cast<int>(std::floor(lon / 6)) % 60 + 90) % 60 + 1; }

UtmGrid::UtmGrid(const Body& body, int zone, const LatLon& origin)
    : body_(body), projection_(std::make_unique<Projection>()) {
  constexpr double farthest_degrees = 20;
  const int meridian = zone * 6 - 183;
  if (std::abs(std::remainder(origin.lon - meridian, 360)) > farthest_degrees) {
    throw InputError("the origin lies in UTM zone {}, far from zone {}. Check both; latitude comes first.",
                     utm_zone_of(origin.lon), zone);
  }
  // UTM without its false easting and northing, which the origin cancels. PROJ's own utm refuses a sphere.
  const std::string definition = fmt::format("+proj=tmerc +lon_0={} +k=0.9996 +a={} +b={}", meridian,
                                             body.equatorial_radius, body.polar_radius);
  proj_log_level(projection_->context.get(), PJ_LOG_NONE);
  projection_->transform.reset(proj_create(projection_->context.get(), definition.c_str()));
  if (!projection_->transform) throw InputError("PROJ cannot make a UTM grid. Install it again.");
  const PJ_COORD on_grid = proj_trans(projection_->transform.get(), PJ_FWD,
                                      proj_coord(glm::radians(origin.lon), glm::radians(origin.lat), 0, 0));
  origin_ = {on_grid.xy.x, on_grid.xy.y};
}

UtmGrid::~UtmGrid() = default;

std::optional<GridPlace> UtmGrid::place(double east, double north) const {
  const auto unproject = [&](double further_north) {
    const PJ_COORD point = proj_trans(projection_->transform.get(), PJ_INV,
                                      proj_coord(origin_.x + east, origin_.y + north + further_north, 0, 0));
    return LatLon{glm::degrees(point.lp.phi), glm::degrees(point.lp.lam)};
  };
  const LatLon where = unproject(0);
  const glm::dvec3 grid_north = glm::conjugate(planet_from_ned(where)) *
                                (to_planet(body_, {unproject(1)}) - to_planet(body_, {unproject(-1)}));
  const double convergence = glm::degrees(std::atan2(grid_north.y, grid_north.x));
  if (!std::isfinite(convergence) || std::hypot(east, north) > body_.equatorial_radius) return {};
  return GridPlace{where, convergence};
}

}  // namespace earthrise
