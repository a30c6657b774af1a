#include "runtime/eye.h"

#include "runtime/framing.h"
#include "runtime/showroom.h"
#include "world/local_frame.h"

namespace earthrise::runtime {
namespace {

/// Its host may place a view, though no aircraft is main.
bool has_cigi(const Setup& setup) {
  return std::ranges::count(setup.scene.settings.connect(), command::PROTOCOL_CIGI,
                            &command::Connect::protocol) > 0;
}

/// The eye may come 40 times nearer, or go 4 times further.
ui::Subject pivot_at(const glm::dvec3& point, const Pose& eye) {
  return {{point}, {}, std::max(glm::distance(point, eye.position), 0.1) / 50};
}

bool goes_its_own_way(ui::CameraMode mode) {
  return mode == ui::CameraMode::free || mode == ui::CameraMode::walk;
}

double eye_height_of(const command::Display& display) {
  return display.has_eye_height() ? display.eye_height() : ui::usual_eye_height;
}

/// A walker is put on the ground from wherever it is, so there is no need to warn that it is under it.
Geodetic place_to_probe(const Body& body, const Pose& eye, bool walks) {
  Geodetic place = to_geodetic(body, eye.position);
  if (walks) place.height = INFINITY;
  return place;
}

}  // namespace

Eye::Eye(const Setup& setup, const world::Snapshot& snapshot, Log& log)
    : body_(snapshot.ground->planet().body()),
      view_(setup.scene.settings.display().view()),
      eye_height_(eye_height_of(setup.scene.settings.display())),
      has_lamp_on_(setup.scene.settings.display().headlamp() ||
                   !setup.scene.settings.display().has_headlamp()),
      pose_(first_view(setup, snapshot, true)),
      chase_(setup.chase),
      well_lit_(first_time(setup, snapshot, pose_)),
      lit_place_(glm::normalize(pose_.position)),
      camera_(body_,
              setup.camera || (snapshot.main_entity() == nullptr && !has_cigi(setup)) ? ui::CameraMode::free
                                                                                      : setup.follow,
              pose_, setup.chase),
      probe_(snapshot.ground, place_to_probe(body_, pose_, setup.scene.settings.display().walk()), log) {
  if (setup.scene.settings.display().walk()) {
    set_mode(ui::CameraMode::walk);
    update(snapshot, {}, 0);
    velocity_ = glm::dvec3(0);
  }
  if (const world::Entity* own = snapshot.main_entity()) {
    followed_ = own - snapshot.entities.data();
    if (!orbits_from_camera(setup) || is_taken_) return;
    std::vector<double> values;
    world::values_at(*own, {}, values);
    exhibit_ = own->id;
    bulk_ = bulk_of(*own->model, values).box;
    camera_.set_mode(ui::CameraMode::orbit);
  } else if (!snapshot.entities.empty() && snapshot.has_planet && camera_.mode() == ui::CameraMode::free) {
    followed_ = 0;
  }
}

ui::Subject Eye::subject(const world::Entity& entity) const {
  if (exhibit_ != entity.id || camera_.mode() == ui::CameraMode::chase) return subject_of(entity);
  return {entity.pose, entity.eye, glm::distance(bulk_.min, bulk_.max) / 2, (bulk_.min + bulk_.max) / 2.0};
}

void Eye::set_mode(ui::CameraMode mode) {
  is_taken_ = true;
  camera_.set_mode(mode);
}

void Eye::follow(size_t entity) {
  is_taken_ = true;
  followed_ = entity;
  if (goes_its_own_way(camera_.mode())) camera_.set_mode(ui::CameraMode::chase);
}

double Eye::ground_under(const world::Snapshot& snapshot, bool walks) {
  if (!snapshot.has_planet) return walks ? snapshot.frame->floor : no_ground;
  return probe_.height_under(snapshot.ground, place_to_probe(body_, pose_, walks));
}

const world::Entity* Eye::find_followed(const world::Snapshot& snapshot, bool wants_next) {
  const std::vector<world::Entity>& entities = snapshot.entities;
  if (followed_ && (*followed_ >= entities.size() || entities[*followed_].is_removed)) followed_.reset();
  for (size_t step = 0, from = followed_ ? *followed_ + 1 : 0; wants_next && step < entities.size(); ++step) {
    const size_t next = (from + step) % entities.size();
    if (entities[next].is_removed) continue;
    follow(next);
    break;
  }
  return followed_ && entities[*followed_].placed ? &entities[*followed_] : nullptr;
}

void Eye::update(const world::Snapshot& snapshot, const UserInput& input, double dt) {
  const world::Entity* entity = find_followed(snapshot, input.pressed(Key::n) || input.pressed(Key::tab));
  std::optional<Seat> seat;
  if (entity != nullptr) seat = {entity, subject(*entity)};
  if (camera_.mode() == ui::CameraMode::cockpit && (!followed_ || snapshot.entities[*followed_].main))
    seat = seat_in(snapshot, view_);
  if (!snapshot.has_planet && !pivot_) pivot_ = pivot_at(snapshot.frame->pose.position, pose_);
  const bool walks = camera_.mode() == ui::CameraMode::walk || input.pressed(Key::five);
  const double ground = ground_under(snapshot, walks);
  if (walks && input.pressed(Key::h)) toggle_headlamp();
  camera_.set_eye_height(eye_height_);
  if (pivot_ && !snapshot.has_planet)
    camera_.set_pace(std::max(glm::distance(pose_.position, pivot_->pose.position), pivot_->radius) / 2);
  const auto unseated = camera_.mode() == ui::CameraMode::orbit ? pivot_ : std::nullopt;
  const Pose moved = camera_.update(input, dt, seat ? std::optional(seat->subject) : unseated, ground);

  carried_ = seat && !goes_its_own_way(camera_.mode());
  velocity_ = (moved.position - pose_.position) / std::max(dt, 1e-3);
  inside_.reset();
  if (seat && carried_) {
    velocity_ = seat->entity->velocity;
    if (camera_.mode() == ui::CameraMode::cockpit && is_inside(*seat)) inside_ = seat->entity->id;
  }
  pose_ = moved;
}

void Eye::update(const world::Snapshot& snapshot, const Shot& shot, const UserInput& input, double dt) {
  if (!is_taken_) {
    camera_ = ui::Camera(body_, shot.mode, shot.eye, chase_);
    followed_ = shot.followed;
    pivot_.reset();
  }
  if (shot.pane && !pivot_) pivot_ = pivot_at(shot.pane->focus, shot.eye);
  if (shot.pane && pivot_) pivot_->pose.position = shot.pane->focus;
  update(snapshot, input, dt);
  is_taken_ = is_taken_ || ui::works_camera(input);
  if (is_taken_) return;
  pose_ = shot.eye;
  inside_ = shot.inside;
  if (shot.mode == ui::CameraMode::free) velocity_ = glm::dvec3(0);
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
