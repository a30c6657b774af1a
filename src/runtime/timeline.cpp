#include "runtime/timeline.h"

#include "link/track.h"
#include "world/advance.h"

namespace earthrise::runtime {

Timeline::Timeline(const Setup& setup, bool hurried, Log& log)
    : setup_(setup), log_(log), director_(hurried) {
  if (setup.recording) {
    replay_.emplace(setup.recording, open_world(setup, log), log);
  } else {
    world_.emplace(open_world(setup, log));
    if (setup.track) opening_state_ = world_->save();
  }
  if (setup.retouch.utc) calendar_ = {.utc = setup.retouch.utc};
  if (setup.recording && setup.recording->hour_at({})) return;
  const auto first = world::advanced_to(state_at({}, {}), {}, log);
  if (!first->calendar.utc || setup.recording)
    hour_ = first_time(setup, *first, director_.shot_of(setup, *first).eye);
}

std::optional<Moment> Timeline::at(RunTime time, const std::function<bool()>& keep_going) {
  const auto state = state_at(time, keep_going);
  if (!state) return {};
  Moment moment{time, world::advanced_to(retouched(state), time, log_,
                                         {smoothing_of(setup_.scene.settings.display())})};
  const std::optional<Utc> hour = setup_.recording && !hour_ ? setup_.recording->hour_at(time) : hour_;
  moment.utc = moment.world->utc_at(time).value_or(hour.value_or(Utc()));
  moment.shot = director_.shot_of(setup_, *moment.world);
  return moment;
}

std::shared_ptr<const world::Snapshot> Timeline::state_at(RunTime time,
                                                          const std::function<bool()>& keep_going) {
  if (replay_) return replay_->seek(time, keep_going) ? replay_->world().snapshot() : nullptr;
  if (const link::Track* track = setup_.track.get()) {
    world_->restore(opening_state_);
    // The earlier poses give the aircraft their velocities.
    for (const double before : {0.05, 0.0})
      world_->apply(link::poses_at(*track, track->start() + to_seconds(time) - before,
                                   world_->state().ground->planet().body()),
                    time);
  }
  return world_->snapshot();
}

std::shared_ptr<const world::Snapshot> Timeline::retouched(
    std::shared_ptr<const world::Snapshot> state) const {
  if (!calendar_ && !setup_.retouch.ev) return state;
  auto copy = std::make_shared<world::Snapshot>(*state);
  copy->calendar = calendar_.value_or(copy->calendar);
  if (setup_.retouch.ev) copy->environment.exposure.ev = setup_.retouch.ev;
  return copy;
}

std::optional<RunTime> length_of(const Setup& setup) {
  if (setup.recording) return setup.recording->length();
  if (setup.track) return from_seconds(setup.track->end() - setup.track->start());
  return {};
}

}  // namespace earthrise::runtime
