// What commands do to the poses of the World's entities.
#include "command/poses.h"
#include "command/schema.pb.h"
#include "core/error.h"
#include "world/advance.h"
#include "world/datum.h"
#include "world/world.h"

namespace earthrise::world {
namespace {

bool gives_position(const command::Entity& change) { return change.has_pos() || change.has_cartesian(); }

bool is_valid_place(const command::Entity& change) {
  return command::is_valid({0, 0, change.pos().lat(), change.pos().lon(), change.pos().height(),
                            change.rot().heading(), change.rot().pitch(), change.rot().roll()});
}

std::optional<uint32_t> parent_of(const Entity& entity) {
  return entity.mount ? std::optional(entity.mount->parent) : std::nullopt;
}

/// Null unless there is more to it than its last pose.
std::shared_ptr<const Course> if_needed(Course course) {
  const Rates& rates = course.rates;
  const bool is_needed =
      course.interval > 0 || rates.moves() || rates.blend > 0 || rates.retardation > 0 || rates.top_speed > 0;
  return is_needed ? std::make_shared<const Course>(std::move(course)) : nullptr;
}

}  // namespace

void World::place(Entity& entity, Placement& placement, const command::Entity& change) const {
  const Body& body = state_.ground->planet().body();
  if (!entity.spice.empty()) {
    if (entity.index >= 0 || gives_position(change) || !change.parent().empty()) {
      throw InputError("\"{}\" follows a kernel, so nothing else can place it. Remove its {}.", entity.name,
                       entity.index >= 0 ? "index" : (gives_position(change) ? "pos or xyz" : "parent"));
    }
    std::ignore = state_.ephemeris->coverage_of(entity.spice, body.kind);
  }
  if (change.has_pos() && !state_.has_planet)
    throw InputError("there is no planet, so pos cannot place \"{}\". Give at=\"x,y,z\", or name a terrain.",
                     entity.name);
  if (!is_valid_place(change))
    throw InputError("\"{}\" is given an impossible place. Check its numbers.", entity.name);
  if (change.has_cartesian() != change.has_quaternion() ||
      (change.has_cartesian() && (change.has_pos() || change.has_rot())))
    throw InputError("\"{}\" needs cartesian and quaternion together, and then neither pos nor rot.",
                     entity.name);

  const bool lets_go =
      entity.mount && change.has_parent() && change.parent().empty() && !gives_position(change);
  if (!lets_go && !gives_position(change) && !change.has_rot() && !change.has_datum() && !change.has_clamp())
    return;
  if (placement.moved && !entity.mount) placement = placement_of(entity.pose);
  if (lets_go) {
    const Entity carried = advanced(entity.id);
    placement = placement_of(carried.pose);
    entity.placed = carried.placed;
  } else if (entity.course && entity.course->rates.moves() && !entity.mount && !gives_position(change)) {
    placement = placement_of(reckoned_at(*entity.course, now_, &body).pose);
  }
  if (lets_go || gives_position(change)) entity.mount.reset();
  if (change.has_clamp()) entity.clamp = static_cast<Clamp>(change.clamp());
  if (change.has_datum()) placement.datum = to_datum(change.datum());
  if (change.has_rot())
    placement.attitude = {change.rot().heading(), change.rot().pitch(), change.rot().roll()};
  if (gives_position(change)) {
    placement.velocity = {};
    placement.is_parked = false;
    entity.velocity = entity.spin = glm::dvec3(0);
    entity.placed = true;
  }
  if (change.has_cartesian()) {
    const command::Vector& at = change.cartesian();
    const command::Quaternion& turn = change.quaternion();
    const double utc = change.utc().seconds();
    const std::optional<Pose> pose =
        in_planet_frame({{at.x(), at.y(), at.z()}, {turn.w(), turn.x(), turn.y(), turn.z()}},
                        change.frame() == command::FRAME_J2000, change.has_utc() ? &utc : nullptr);
    if (!pose) {
      throw InputError(
          "\"{}\" has no Cartesian place. Give metres from the centre of the {}, a quaternion that is not 0, "
          "and for J2000 a time.",
          entity.name, body.name);
    }
    entity.pose = *pose;
    placement = placement_of(*pose);
    return;
  }
  if (change.has_pos()) {
    placement.where = {change.pos().lat(), change.pos().lon()};
    placement.height = change.pos().height();
  }
  if (entity.clamp != Clamp::none) placement.datum = Datum::ellipsoid;
  entity.attitude_in_flight = placement.attitude;
  if (entity.placed && entity.spice.empty() && !entity.mount) entity.pose = pose_of(placement);
}

void World::steer(Entity& entity, const Entity& before, const command::Entity& change) const {
  const Body* body = entity.mount ? nullptr : &state_.ground->planet().body();
  if (parent_of(entity) != parent_of(before)) entity.course.reset();
  const bool is_put = gives_position(change) || change.has_rot() || change.has_datum() ||
                      change.has_clamp() || change.has_offset() || change.has_parent_part();
  if (!change.has_rates() && !(is_put && entity.course)) return;

  const Pose put = entity.mount ? entity.mount->pose : entity.pose;
  Course course;
  if (is_put || !entity.course) {
    course = course_through(entity.course.get(), {now_, put}, 0, body);
  } else if (entity.course->fixes.back().time + from_seconds(entity.course->interval) > now_) {
    // They belong to the pose that came with them.
    course = *entity.course;
  } else {
    course =
        course_through(entity.course.get(), {now_, reckoned_at(*entity.course, now_, body).pose}, 0, body);
  }
  if (change.has_rates())
    course.rates = rates_after({course.fixes.back().pose, course.rates}, change.rates(), body);
  if (entity.mount) {
    entity.mount->pose = course.fixes.back().pose;
  } else if (entity.placed) {
    entity.pose = course.fixes.back().pose;
  }
  entity.course = if_needed(std::move(course));
}

size_t World::move_entities(const command::PoseBatch& batch) {
  constexpr float longest_interval = 10;
  const Body& body = state_.ground->planet().body();
  size_t unknown = 0;
  for (int row = 0, rows = command::pose_count(batch); row < rows; ++row) {
    const auto found = id_of_index_.find(batch.index(row));
    if (found == id_of_index_.end()) ++unknown;
    if (found == id_of_index_.end()) continue;
    Entity& entity = state_.entities[found->second];
    Placement& placement = placements_[found->second];
    const Clamp clamp_before = entity.clamp;
    if (!take_row(batch, row, entity, placement)) continue;

    note_mount(entity.id, entity.mount, {});
    if (std::exchange(entity.mount, std::nullopt) || entity.clamp != clamp_before) entity.course.reset();
    entity.velocity = placement.velocity.update(entity.pose.position, batch.time(row), now_);
    entity.placed = true;
    const bool is_timed = row < std::min(batch.age_size(), batch.interval_size()) &&
                          std::abs(batch.age(row)) < longest_interval && batch.interval(row) > 1e-6F &&
                          batch.interval(row) < longest_interval;
    if (is_timed || entity.course) {
      entity.course = if_needed(course_through(
          entity.course.get(), {now_ - from_seconds(is_timed ? batch.age(row) : 0), entity.pose},
          is_timed ? batch.interval(row) : 0, &body));
    }
    published_.reset();
  }
  return unknown;
}

/// False if it is invalid, and changed nothing.
bool World::take_row(const command::PoseBatch& batch, int row, Entity& entity, Placement& placement) const {
  const Clamp clamp = batch.has_clamp() ? static_cast<Clamp>(batch.clamp()) : entity.clamp;
  const VelocityEstimator velocity = placement.velocity;
  if (batch.x_size() > 0) {
    const auto [index, time, at, turn] = command::cartesian_at(batch, row);
    const std::optional<Pose> pose = in_planet_frame(
        {{at[0], at[1], at[2]}, {turn[0], turn[1], turn[2], turn[3]}}, batch.frame() == command::FRAME_J2000,
        row < batch.utc_size() ? &batch.utc()[row] : nullptr);
    if (!pose || !std::isfinite(time)) return false;
    entity.pose = *pose;
    placement = placement_of(*pose);
  } else {
    const command::HostPose given = command::pose_at(batch, row);
    if (!command::is_valid(given)) return false;
    const bool is_over_ellipsoid = batch.datum() == command::DATUM_ELLIPSOID || clamp != Clamp::none;
    placement = {{given.lat, given.lon},
                 given.height,
                 is_over_ellipsoid ? Datum::ellipsoid : Datum::sea_level,
                 {given.heading, given.pitch, given.roll}};
    entity.pose = pose_of(placement);
  }
  placement.velocity = velocity;
  entity.clamp = clamp;
  return true;
}

std::optional<Pose> World::in_planet_frame(Pose pose, bool is_j2000, const double* utc) const {
  const Body& body = state_.ground->planet().body();
  const double height = glm::length(pose.position) - body.polar_radius;
  const double size = glm::length(pose.parent_from_body);
  if (!((height >= command::lowest_height || !state_.has_planet) && height <= command::highest_height &&
        size > 1e-6 && size < 1e6))
    return {};
  pose.parent_from_body /= size;
  if (!is_j2000) return pose;
  const std::optional<Utc> when = utc != nullptr ? Utc{*utc} : state_.utc_at(now_);
  if (!when || !(std::abs(when->seconds) < 1e12)) return {};
  const glm::dmat3 turn = state_.ephemeris->at(body.kind, *when, *log_).planet_from_celestial;
  return Pose{turn * pose.position, glm::quat_cast(turn) * pose.parent_from_body};
}

Entity World::advanced(uint32_t id) const {
  std::vector<Entity> chain{state_.entities[id]};
  while (const std::optional<Mount> mount = chain.back().mount)
    chain.push_back(state_.entities[mount->parent]);
  for (uint32_t link = 0; link < chain.size(); ++link) {
    Entity& entity = chain[link];
    advance(entity, state_, now_, {});
    entity.id = link;
    if (entity.mount) entity.mount->parent = link + 1;
  }
  place_children(chain, now_);
  return chain.front();
}

World::Placement World::placement_of(const Pose& pose) const {
  const Body& body = state_.ground->planet().body();
  const Geodetic at = to_geodetic(body, pose.position);
  return {at.where, at.height, Datum::ellipsoid, attitude_of(body, pose)};
}

Pose World::pose_of(const Placement& placement) const {
  const terrain::Ground& ground = *state_.ground;
  const double height = ground.ellipsoid_height(placement.where, placement.height, placement.datum);
  return make_pose(ground.planet().body(), {placement.where, height}, placement.attitude);
}

}  // namespace earthrise::world
