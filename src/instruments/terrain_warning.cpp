#include "instruments/terrain_warning.h"

#include "instruments/flat/faces.h"
#include "terrain/land/land_use.h"
#include "terrain/surface/layers.h"

namespace earthrise::instruments {
namespace {
namespace warning {

using Words = command::TerrainWarning;
using Runways = std::vector<const terrain::Runway*>;

/// Metres a second, which are some 200 feet a minute.
constexpr double steady = 1;

/// Metres from the nearest runway's pavement, and over it.
glm::dvec2 from_runway(const Runways& runways, const glm::dvec3& up, double height) {
  glm::dvec2 nearest(INFINITY);
  for (const terrain::Runway* runway : runways) {
    const glm::dvec2 spot = runway->spot_of(up);
    if (const double away = runway->beyond_pavement(spot); away < nearest.x)
      nearest = {away, height - runway->height_at(std::clamp(spot.x, 0.0, runway->length()))};
  }
  return nearest;
}

Words::Phase phase_at(glm::dvec2 from_runway, double climb) {
  const double miles = from_runway.x / metres_a_mile;
  const double feet = from_runway.y / metres_a_foot;
  if (miles > 15 || feet > 3500) return Words::PHASE_EN_ROUTE;
  if (climb > steady && feet < 1500) return Words::PHASE_DEPARTURE;
  return miles < 5 && feet < 1900 ? Words::PHASE_APPROACH : Words::PHASE_TERMINAL;
}

double required_clearance(Words::Phase phase, double climb) {
  constexpr std::array<double, 5> level{700, 700, 350, 150, 100};
  constexpr std::array<double, 5> descending{500, 500, 300, 100, 100};
  return metres_a_foot * (climb < -steady ? descending : level).at(Words::Phase_IsValid(phase) ? phase : 0);
}

bool is_inhibited(glm::dvec2 from_runway) {
  const double feet = from_runway.y / metres_a_foot;
  return (from_runway.x < 0.5 * metres_a_mile && feet < 200) || (from_runway.x < metres_a_mile && feet < 125);
}

/// Metres to half a mile before a runway that it is about to land on.
double room_before(const Runways& runways, const world::Entity& entity, const world::Flight& flight) {
  double room = INFINITY;
  for (const terrain::Runway* runway : runways) {
    const glm::dvec2 spot = runway->spot_of(up_at(flight.where));
    const glm::dvec2 way = glm::dvec2(entity.velocity * runway->axes()) / flight.ground_speed();
    const double to_go = (way.x > 0 ? -spot.x : spot.x - runway->length()) / std::abs(way.x);
    const double miss = std::min(std::abs(spot.y), std::abs(spot.y + way.y * to_go));
    const double before = std::max(to_go - 0.5 * metres_a_mile, 0.0);
    const double over = flight.height - flight.velocity.z * before / flight.ground_speed() -
                        runway->height_at(runway->length() / 2);
    if (std::abs(way.x) > 0.7 && to_go > -runway->length() && miss < 0.5 * metres_a_mile &&
        over < 1000 * metres_a_foot && -flight.velocity.z < steady)
      room = std::min(room, before);
  }
  return room;
}

double surface_at(const query::Scene& scene, const LatLon& where) {
  const query::Footing footing = scene.footing_at(where);
  return footing.water_height.value_or(footing.height) - scene.world().ground->planet().sea_level(where);
}

}  // namespace warning
}  // namespace

TerrainAhead look_ahead(const query::Scene& scene, const world::Entity& entity,
                        const command::TerrainWarning& words) {
  using namespace warning;
  constexpr double slowest = 10;
  constexpr double stride = 20;
  const world::Snapshot& world = scene.world();
  const Body& body = world.ground->planet().body();
  const world::Flight flight = flight_of(entity, world);
  const double climb = -flight.velocity.z;
  Runways runways;
  if (const terrain::LandUse* land = world.ground->layers().land_use()) {
    for (const terrain::Runway& runway : land->runways()) {
      if (glm::distance(runway.middle(), entity.pose.position) < 100'000) runways.push_back(&runway);
    }
  }
  TerrainAhead ahead{.clearance = flight.height - surface_at(scene, flight.where)};
  if (flight.ground_speed() < slowest ||
      is_inhibited(from_runway(runways, up_at(flight.where), flight.height)))
    return ahead;

  const double warning_seconds = words.has_warning() ? words.warning() : 30;
  const double seconds = std::max(words.has_caution() ? words.caution() : 60, warning_seconds);
  const double reach = std::min({seconds * flight.ground_speed(), room_before(runways, entity, flight), 2e5});
  const Pose level = make_pose(body, {flight.where, 0}, {flight.track()});
  const int lanes = std::min(static_cast<int>(std::ceil(words.width() / (4 * stride))), 10);
  for (int step = 0; step * stride < reach; ++step) {
    const double time = step * stride / flight.ground_speed();
    const double height = flight.height + climb * time;
    for (int lane = -lanes; lane <= lanes; ++lane) {
      const LatLon where =
          to_geodetic(body,
                      level.to_parent({step * stride, lane * words.width() / (2 * std::max(lanes, 1)), 0}))
              .where;
      const Words::Phase phase = words.phase() != Words::PHASE_AUTOMATIC
                                     ? words.phase()
                                     : phase_at(from_runway(runways, up_at(where), height), climb);
      if (height - surface_at(scene, where) >= required_clearance(phase, climb)) continue;
      ahead.alert = time <= warning_seconds ? Alert::warning : Alert::caution;
      return ahead;
    }
  }
  return ahead;
}

}  // namespace earthrise::instruments
