#include "runtime/first_view.h"

#include "command/poses.h"
#include "core/error.h"
#include "sky/sun.h"
#include "terrain/landmark.h"
#include "terrain/raster/raster.h"
#include "world/local_frame.h"
#include "world/views.h"

namespace earthrise::runtime {
namespace {

Pose follow_pose(const world::Snapshot& world, const world::Entity& entity, ui::CameraMode mode,
                 const ui::ChaseView& chase) {
  const Body& body = world.ground->planet().body();
  const auto over = [&](double ground) {
    return ui::Camera(body, mode, entity.pose, chase).update({}, 0, subject_of(entity), ground);
  };
  const Pose unlifted = over(no_ground);
  if (!world.has_planet) return unlifted;
  return over(world.ground->at(to_geodetic(body, unlifted.position).where).height_ellipsoid);
}

Pose from_orbit(const Body& body, const LatLon& where) {
  return make_pose(body, {where, 2.5 * body.equatorial_radius}, {0, -90, 0});
}

/// The place `metres` along a heading.
LatLon walk(const Body& body, const LatLon& from, double heading, double metres) {
  const Pose facing = make_pose(body, {from, 0}, {heading, 0, 0});
  return to_geodetic(body, facing.to_parent({metres, 0, 0})).where;
}

/// Degrees of heading from `from` to `to`.
double bearing(const LatLon& from, const LatLon& to) {
  const glm::dvec3 way = glm::conjugate(planet_from_ned(from)) * (up_at(to) - up_at(from));
  return glm::degrees(std::atan2(way.y, way.x));
}

/// The highest summit from a little above, with as much of the data behind it as can be.
Pose view_of_summit(const terrain::Ground& ground, const terrain::Landmark& land, double resolution) {
  const Body& body = ground.planet().body();
  const double relief = land.highest - land.median;
  const double distance =
      std::min(std::max({4.5 * relief, land.width / 10, 90 * resolution}), 0.35 * land.width);
  const double inwards = bearing(land.summit, land.middle);
  LatLon eye = land.summit;
  for (const double turn : {0, 30, -30, 60, -60, 90, -90, 135, -135, 180}) {
    eye = walk(body, land.summit, inwards + turn, -distance);
    if (!ground.at(eye).source.empty()) break;
  }
  const double height = std::max(land.highest + std::max(0.03 * distance, 0.3 * distance - relief),
                                 ground.at(eye).height + 0.1 * distance);
  const double pitch = glm::degrees(std::atan2(land.highest - height, distance)) - 6;
  return make_pose(body, {eye, height + ground.planet().sea_level(eye)},
                   {bearing(eye, land.summit), pitch, 0});
}

/// Most of an area, from the side opposite its summit.
Pose view_of_area(const terrain::Ground& ground, const terrain::Landmark& land) {
  constexpr double pitch = -20;
  const Body& body = ground.planet().body();
  const double distance = std::min(0.9 * land.width, 5000 + 0.35 * land.width);
  const LatLon eye = walk(body, land.middle, bearing(land.middle, land.summit), -distance);
  const double aim = (land.median + land.highest) / 2;
  const double height =
      std::max(aim - distance * std::tan(glm::radians(pitch)), ground.at(eye).height + 0.1 * distance);
  return make_pose(body, {eye, height + ground.planet().sea_level(eye)},
                   {bearing(eye, land.middle), pitch, 0});
}

Pose view_of_raster(const terrain::Ground& ground, const terrain::Raster& raster, bool hurried) {
  constexpr double small_width = 20'000;
  const terrain::Landmark land = terrain::landmark_of(ground, raster, hurried);
  return land.width < small_width || ground.planet().body().kind == BodyKind::moon
             ? view_of_area(ground, land)
             : view_of_summit(ground, land, raster.place.resolution());
}

}  // namespace

ui::Subject subject_of(const world::Entity& entity) { return {entity.pose, entity.eye, entity.radius}; }

bool is_inside(const Seat& seat) {
  return glm::distance(seat.subject.pose.position, seat.entity->pose.position) <= seat.entity->radius;
}

std::optional<Seat> seat_in(const world::Snapshot& snapshot, int view) {
  if (const auto seat = world::place_view(snapshot, view).seat) {
    const world::Entity& entity = snapshot.entities[seat->first];
    const Pose& on_entity = seat->second;
    return Seat{&entity,
                {{entity.pose.to_parent(on_entity.position),
                  entity.pose.parent_from_body * on_entity.parent_from_body},
                 {},
                 entity.radius}};
  }
  const world::Entity* own = snapshot.main_entity();
  if (own == nullptr || !own->placed) return {};
  return Seat{own, subject_of(*own)};
}

const world::Entity* stand_in_for(const Setup& setup, const world::Snapshot& snapshot) {
  if (snapshot.main_entity() != nullptr || setup.follow == ui::CameraMode::cockpit) return nullptr;
  const auto first = std::ranges::find(snapshot.entities, true, &world::Entity::placed);
  return first == snapshot.entities.end() ? nullptr : &*first;
}

Shot Director::shot_of(const Setup& setup, const world::Snapshot& snapshot, RunTime time) {
  if (std::optional<Shot> local = local_shot(setup, snapshot, time)) return std::move(*local);
  Shot shot = shot_of_planet(setup, snapshot);
  shot.insets = insets_of(setup, snapshot, time);
  return shot;
}

Shot Director::shot_of_planet(const Setup& setup, const world::Snapshot& snapshot) {
  const terrain::Ground& ground = *snapshot.ground;
  const Body& body = ground.planet().body();
  const world::Entity* main = snapshot.main_entity();
  const auto standing_at = [&](const Pose& eye) {
    return Shot{eye, ui::CameraMode::free, main != nullptr ? std::optional(main->id) : std::nullopt};
  };
  if (const auto& camera = setup.camera) {
    const auto& [lat, lon] = camera->where;
    if (!snapshot.has_planet)
      return standing_at(snapshot.frame->eye_at({lat, lon, camera->height}, camera->attitude, body));
    if (!command::is_valid({0, 0, lat, lon, camera->height})) {
      throw InputError(
          "the camera at {},{},{} is at no place: latitude comes first and is within -90..90, then "
          "longitude, then metres.",
          lat, lon, camera->height);
    }
    return standing_at(make_pose(
        body, {camera->where, camera->height + ground.planet().sea_level(camera->where)}, camera->attitude));
  }
  if (const std::optional<Seat> seat = seat_in(snapshot, setup.scene.settings.display().view())) {
    const auto& [own, subject] = *seat;
    if (setup.follow != ui::CameraMode::cockpit)
      return {follow_pose(snapshot, *own, setup.follow, setup.chase), setup.follow, own->id};
    return {{subject.pose.to_parent(subject.eye), subject.pose.parent_from_body},
            setup.follow,
            standing_at({}).followed,
            is_inside(*seat) ? std::optional(own->id) : std::nullopt};
  }
  const terrain::Raster* raster = terrain::finest_raster(ground);
  const auto first_placed = std::ranges::find(snapshot.entities, true, &world::Entity::placed);
  if (raster != nullptr && raster->place.footprint().angle < 0.5 &&
      stand_in_for(setup, snapshot) == nullptr) {
    if (!views_of_data_.contains(snapshot.ground))
      views_of_data_[snapshot.ground] = view_of_raster(ground, *raster, hurried_);
    return standing_at(views_of_data_[snapshot.ground]);
  }
  if (first_placed != snapshot.entities.end())
    return {follow_pose(snapshot, *first_placed, ui::CameraMode::chase, setup.chase), ui::CameraMode::chase,
            first_placed->id};
  if (raster == nullptr || raster->place.wraps())
    return standing_at(from_orbit(body, {body.kind == BodyKind::earth ? 30.0 : 0.0, 10}));
  return standing_at(from_orbit(body, raster->place.lat_lon_at(glm::dvec2(raster->place.size()) / 2.0)));
}

Pose first_view(const Setup& setup, const world::Snapshot& snapshot, bool hurried) {
  return Director(hurried).shot_of(setup, snapshot).eye;
}

Utc first_time(const Setup& setup, const world::Snapshot& snapshot, const Pose& eye) {
  const Body& body = snapshot.ground->planet().body();
  if (setup.camera || snapshot.main_entity() != nullptr) return default_time(body, eye.position);
  return sky::well_lit_time(body.kind, to_geodetic(body, eye.position).where, attitude_of(body, eye).heading);
}

Utc default_time(const Body& body, const glm::dvec3& eye) {
  // People choose round coordinates, so the steps lie off them.
  const auto stepped = [](double degrees) { return std::round(degrees + 0.137); };
  const LatLon where = to_geodetic(body, eye).where;
  return sky::well_lit_time(body.kind, {std::min(stepped(where.lat), 90.0), stepped(where.lon)},
                            where.lat < -0.637 ? 180 : 0);
}

}  // namespace earthrise::runtime
