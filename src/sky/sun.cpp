#include "sky/sun.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "sky/series.h"

namespace earthrise::sky {
namespace {

/// The instants among which the best light is sought.
std::vector<Utc> candidate_times(BodyKind body, const LatLon& where) {
  constexpr double new_year = 1767225600;  // 2026
  std::vector<Utc> times;
  if (body == BodyKind::moon) {
    for (int hour = 0; hour < 365 * 24; hour += 5) times.push_back({new_year + hour * 3600.0});
    return times;
  }
  // The weeks after the solstice mirror those before it, so one side offers every choice.
  const int solstice = where.lat >= 0 ? 171 : 354;
  for (int day = solstice; day >= solstice - 60; day -= 10) {
    for (int minute = 0; minute < 24 * 60; minute += 10) {
      times.push_back({new_year + day * 86400.0 + minute * 60.0});
    }
  }
  return times;
}

}  // namespace

Sun sun_from(BodyKind body, Utc utc) {
  const glm::dvec3 place = rough_sun(body, utc);
  return {glm::normalize(place), glm::length(place)};
}

Utc well_lit_time(BodyKind body, const LatLon& where, double heading_degrees) {
  struct Light {
    Utc time;
    double elevation;
    /// Degrees to either side of the heading.
    double bearing;
  };
  const glm::dquat view_from_planet =
      glm::conjugate(planet_from_ned(where) * ned_from_body({heading_degrees}));
  std::vector<Light> lights;
  for (const Utc time : candidate_times(body, where)) {
    const glm::dvec3 sun = view_from_planet * sun_from(body, time).direction;
    lights.push_back({time, glm::degrees(std::atan2(-sun.z, std::hypot(sun.x, sun.y))),
                      glm::degrees(std::atan2(std::abs(sun.y), sun.x))});
  }
  const double highest = std::ranges::max(lights, {}, &Light::elevation).elevation;
  const double best_elevation = std::min(highest, body == BodyKind::earth ? 32.0 : 20.0);
  const double best_bearing = body == BodyKind::earth ? 115 : 100;
  const auto flaw = [&](const Light& light) {
    return std::hypot((light.elevation / best_elevation - 1) / 0.1, (light.bearing - best_bearing) / 40);
  };
  return std::ranges::min(lights, {}, flaw).time;
}

}  // namespace earthrise::sky
