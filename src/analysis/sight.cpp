#include "analysis/sight.h"

#include "analysis/horizons.h"
#include "core/error.h"
#include "sky/sighting.h"
#include "terrain/shadows/skyline_tracer.h"

namespace earthrise::analysis {
namespace {
namespace sighting {

/// Metres along a path, between which it counts as straight.
std::vector<double> stations_on(double length, const Beam& beam) {
  constexpr int even_parts = 8;
  std::vector<double> stations{length};
  if (beam.refraction == 1 && beam.wavelength <= 0) return stations;
  for (int n = 1; n < even_parts; ++n) stations.push_back(length * n / even_parts);
  // Near its ends a path runs close to the ground. Over 2 km, a chord lies 2 cm under a ray that the air
  // bends.
  const double shortest = beam.wavelength > 0 ? 0.25 : 2000;
  for (int n = 1; std::ldexp(length / even_parts, -n) > shortest; ++n)
    stations.insert(stations.end(),
                    {std::ldexp(length / even_parts, -n), length - std::ldexp(length / even_parts, -n)});
  std::ranges::sort(stations);
  return stations;
}

/// `lift` gives the metres by which the path lies over the straight line.
template <class Lift>
bool is_clear(const query::Scene& scene, const glm::dvec3& from, const glm::dvec3& way, double length,
              const Beam& beam, const Lift& lift) {
  glm::dvec3 last = from;
  for (const double along : stations_on(length, beam)) {
    const glm::dvec3 straight = from + way * along;
    const glm::dvec3 next = straight + glm::normalize(straight) * lift(along);
    if (scene.first_hit({last, next})) return false;
    last = next;
  }
  return true;
}

/// Degrees by which the whole air lifts a radio source in space (ITU-R P.834).
double lift_by_air(double elevation, double kilometres) {
  const double e = std::max(elevation, -1.0);
  const double h = std::max(kilometres, 0.0);
  return 1 / (1.728 + 0.5411 * e + 0.03723 * e * e + h * (0.1815 + 0.06272 * e + 0.0138 * e * e) +
              h * h * (0.01727 + 0.008288 * e));
}

glm::dvec3 way_at(const LatLon& where, double azimuth, double elevation) {
  return planet_from_ned(where) * ned_from_body({azimuth, elevation, 0}) * glm::dvec3(1, 0, 0);
}

}  // namespace sighting
}  // namespace

glm::dvec3 eye_of(const query::Scene& scene, const Site& site) {
  // A ray that starts in the surface meets it at once.
  constexpr double least_mast = 1e-4;
  const query::Footing footing = scene.footing_at(site.where);
  return to_planet(
      scene.world().ground->planet().body(),
      {site.where, footing.water_height.value_or(footing.height) + std::max(site.mast, least_mast)});
}

double Beam::bulge(const Body& body, double along, double length) const {
  return along * (length - along) * (1 - 1 / refraction) / (2 * body.equatorial_radius);
}

bool is_clear_between(const query::Scene& scene, const glm::dvec3& from, const glm::dvec3& to,
                      const Beam& beam) {
  const Body& body = scene.world().ground->planet().body();
  const double length = glm::distance(from, to);
  return length < 1e-3 ||
         sighting::is_clear(
             scene, from, (to - from) / length, length, beam,
             [&](double along) {
               return beam.bulge(body, along, length) - clear_share_of_zone * beam.zone(along, length);
             });
}

bool is_clear_to_space(const query::Scene& scene, const glm::dvec3& from, const glm::dvec3& to,
                       const Beam& beam) {
  const Body& body = scene.world().ground->planet().body();
  const Geodetic place = to_geodetic(body, from);
  const sky::Sighting seen = sky::sight(body, place, to);
  const double lift = beam.refraction != 1 ? sighting::lift_by_air(seen.elevation, place.height / 1000) : 0;
  const glm::dvec3 way = sighting::way_at(place.where, seen.azimuth, std::min(seen.elevation + lift, 90.0));
  return sighting::is_clear(
      scene, from, way, std::min(seen.range, horizon_reach(body, place.height)), beam, [&](double along) {
        return beam.bulge(body, along, 0) - clear_share_of_zone * beam.zone(along, seen.range);
      });
}

double Skyline::at(double azimuth) const {
  const double place = azimuth / 360 * static_cast<double>(elevations.size());
  const auto before = static_cast<size_t>(place);
  return std::lerp(elevations[before % elevations.size()], elevations[(before + 1) % elevations.size()],
                   place - static_cast<double>(before));
}

// The tracer of sunlight finds the far skyline. Rays, which are exact but slow over long ways, may raise it
// from near by.
Skyline skyline_of(const Study& study, const Site& site, int azimuths) {
  constexpr double near_metres = 300;
  constexpr double steepest = 1.5;
  const query::Scene& scene = study.bare_scene();
  const glm::dvec3 eye = eye_of(scene, site);
  terrain::ReliefReader relief(study.relief());
  Skyline skyline;
  for (int n = 0; n < azimuths; ++n) {
    if (study.crew().is_stopped()) throw Stopped();
    const auto way_at = [&](double elevation) {
      return sighting::way_at(site.where, 360.0 * n / azimuths, elevation);
    };
    const auto is_blocked = [&](double elevation) {
      return scene.first_hit({eye, eye + way_at(elevation) * near_metres}).has_value();
    };
    double low = -glm::degrees(terrain::trace_clearance(relief, {eye}, way_at(0), steepest));
    for (double high = is_blocked(low) ? 90 : low; high - low > 0.001;) {
      const double between = (low + high) / 2;
      (is_blocked(between) ? low : high) = between;
    }
    skyline.elevations.push_back(low);
  }
  return skyline;
}

void warn_of_short_terrain(const Study& study, const Site& site) {
  constexpr int azimuths = 36;
  const Body& body = study.body();
  const Geodetic eye = to_geodetic(body, eye_of(study.bare_scene(), site));
  const Skyline skyline = skyline_of(study, site, azimuths);
  const double reach = horizon_reach(body, eye.height);
  double nearest = INFINITY;
  double farthest = 0;
  int short_ways = 0;
  for (int n = 0; n < azimuths; ++n) {
    const glm::dvec3 way = sighting::way_at(site.where, 360.0 * n / azimuths, 0);
    bool is_short = false;
    for (int step = 0; step <= 200; ++step) {
      const double distance = reach * std::pow(1e-4, 1 - step / 200.0);
      const double arc = distance / body.equatorial_radius;
      const glm::dvec3 up = up_at(site.where) * std::cos(arc) + way * std::sin(arc);
      if (sky::sight(body, eye, to_planet(body, up, highest_peak(body))).elevation <= skyline.elevations[n])
        continue;
      farthest = std::max(farthest, distance);
      if (is_short || !study.ground().at(lat_lon_of(up)).source.empty()) continue;
      is_short = true;
      nearest = std::min(nearest, distance);
    }
    short_ways += is_short ? 1 : 0;
  }
  if (short_ways == 0) return;
  study.log().warn_once(
      "short terrain",
      fmt::format("the heights end {:.3g} km from {:.4f},{:.4f}. In {}% of directions the {}'s highest "
                  "ground could be on its skyline "
                  "from beyond them, where all counts as sea level. Add a raster that reaches {:.0f} km, "
                  "however coarse.",
                  nearest / 1000, site.where.lat, site.where.lon, 100 * short_ways / azimuths, body.name,
                  10 * std::ceil(1.05e-4 * farthest)));
}

void require_data(const Study& study, const LatLon& where) {
  if (!study.ground().layers().rasters(terrain::Role::elevation).empty() &&
      study.ground().at(where).source.empty())
    throw InputError("there are no heights at {},{}. Check that latitude comes first, or add a raster.",
                     where.lat, where.lon);
}

}  // namespace earthrise::analysis
