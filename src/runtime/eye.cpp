#include "runtime/eye.h"

#include "runtime/first_view.h"
#include "runtime/framing.h"
#include "runtime/showroom.h"

namespace earthrise::runtime {

Eye::Eye(const Setup& setup, const world::Snapshot& snapshot, Log& log)
    : body_(snapshot.ground->planet().body()),
      pose_(first_view(setup, snapshot, true)),
      well_lit_(first_time(setup, snapshot, pose_)),
      lit_place_(glm::normalize(pose_.position)),
      camera_(body_, setup.camera || snapshot.main_entity() == nullptr ? ui::CameraMode::free : setup.follow,
              pose_, setup.chase),
      probe_(snapshot.ground, to_geodetic(body_, pose_.position), log) {
  if (const world::Entity* own = snapshot.main_entity()) {
    followed_ = own - snapshot.entities.data();
    if (!orbits_from_camera(setup)) return;
    std::vector<double> values;
    world::values_at(*own, {}, values);
    exhibit_ = own->id;
    bulk_ = bulk_of(*own->model, values).box;
    camera_.set_mode(ui::CameraMode::orbit);
  } else if (!snapshot.entities.empty()) {
    followed_ = 0;
  }
}

ui::Subject Eye::subject(const world::Entity& entity) const {
  if (exhibit_ != entity.id || camera_.mode() == ui::CameraMode::chase) return subject_of(entity);
  return {entity.pose, entity.eye, glm::distance(bulk_.min, bulk_.max) / 2, (bulk_.min + bulk_.max) / 2.0};
}

void Eye::follow(size_t entity) {
  followed_ = entity;
  if (camera_.mode() == ui::CameraMode::free) camera_.set_mode(ui::CameraMode::chase);
}

void Eye::update(const world::Snapshot& snapshot, const UserInput& input, double dt) {
  if (followed_ && (input.pressed(Key::n) || input.pressed(Key::tab)))
    follow((*followed_ + 1) % snapshot.entities.size());
  const world::Entity* entity =
      followed_ && snapshot.entities[*followed_].placed ? &snapshot.entities[*followed_] : nullptr;
  const double ground = probe_.height_under(to_geodetic(body_, pose_.position));
  const Pose moved =
      camera_.update(input, dt, entity != nullptr ? std::optional(subject(*entity)) : std::nullopt, ground);

  const glm::dvec3 step = moved.position - pose_.position;
  carried_ = entity != nullptr && camera_.mode() != ui::CameraMode::free;

  velocity_ = carried_ ? entity->velocity : step / std::max(dt, 1e-3);
  inside_ = carried_ && camera_.mode() == ui::CameraMode::cockpit ? std::optional(entity->id) : std::nullopt;
  pose_ = moved;
}

Utc Eye::utc(const world::Snapshot& snapshot, RunTime now) {
  if (const std::optional<Utc> set = snapshot.utc_at(now)) return *set;
  // A user who turns the globe expects its night side; one who is carried there by a host does not.
  constexpr double radians_away = 0.2;
  const glm::dvec3 place = glm::normalize(pose_.position);
  if (carried_ && glm::distance(place, lit_place_) > radians_away) {
    well_lit_ = default_time(body_, pose_.position);
    lit_place_ = place;
  }
  return well_lit_;
}

}  // namespace earthrise::runtime
