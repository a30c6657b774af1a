#include "runtime/timeline.h"

#include "link/track.h"
#include "runtime/take.h"
#include "scene/modelica/animation.h"
#include "world/advance.h"

namespace earthrise::runtime {

Timeline::Timeline(const Setup& setup, bool hurried, Log& log)
    : setup_(setup), log_(log), director_(hurried) {
  if (setup.recording) {
    replay_.emplace(setup.recording, setup.take ? setup.take->opening() : open_world(setup, log), log);
  } else {
    world_.emplace(open_world(setup, log));
    if (needs_rehearsal(setup.scene.settings, world_->state())) {
      rehearsal_.emplace(setup.scene.settings, log);
      rehearsed_ = world_;
    }
    if (setup.track || rehearsal_) opening_state_ = world_->save();
    const auto leaves_marks = [](const world::Entity& entity) {
      return entity.tracks || entity.trail || (entity.effects && entity.effects->memory() > 0);
    };
    if (setup.track && std::ranges::any_of(world_->state().entities, leaves_marks)) walk_ = Walk();
  }
  if (setup.retouch.utc) calendar_ = {.utc = setup.retouch.utc};
  if (!setup.take && !(setup.recording && setup.recording->hour_at({}))) choose_hour();
}

void Timeline::choose_hour() {
  const auto first = world::advanced_to(state_at({}, {}), {}, log_);
  if (!first->calendar.utc || setup_.recording)
    hour_ = first_time(setup_, *first, director_.shot_of(setup_, *first).eye);
}

std::optional<Moment> Timeline::at(RunTime time, const std::function<bool()>& keep_going) {
  // Until a take is past its first step, the eye may yet be anywhere.
  if (setup_.take && read_length_ == RunTime(0)) choose_hour();
  const auto state = state_at(time, keep_going);
  if (!state) return {};
  if (setup_.take) {
    extent_ = setup_.take->head().extent;
  } else if (setup_.recording && state->extent && !extent_) {
    const auto last = state_at(setup_.recording->length(), keep_going);
    if (!last) return {};
    extent_ = last->extent.value_or(*state->extent);
  }
  Moment moment{time, world::advanced_to(retouched(state), time, log_,
                                         {smoothing_of(setup_.scene.settings.display())})};
  const std::optional<Utc> hour = setup_.recording && !hour_ ? setup_.recording->hour_at(time) : hour_;
  moment.utc = moment.world->utc_at(time).value_or(hour.value_or(Utc()));
  moment.shot = director_.shot_of(setup_, *moment.world, time);
  if (time >= read_length_) moment.revision = revision_;
  return moment;
}

std::shared_ptr<const world::Snapshot> Timeline::state_at(RunTime time,
                                                          const std::function<bool()>& keep_going) {
  if (setup_.take) {
    bool is_found = false;
    const Take::Head head =
        setup_.take->read(time, [&] { is_found = replay_.value().seek(time, keep_going); });
    revision_ = head.revision;
    read_length_ = head.time;
    return is_found ? replay_.value().world().snapshot() : nullptr;
  }
  if (replay_) return replay_->seek(time, keep_going) ? replay_->world().snapshot() : nullptr;
  if (walk_ && !walk_to(*walk_, time, keep_going)) return nullptr;
  if (rehearsal_ && !rehearse_to(time, keep_going)) return nullptr;
  if (setup_.track && !rehearsal_) world_->restore(opening_state_);
  move_hosts(*world_, time);
  if (!walk_) return world_->snapshot();
  auto marked = std::make_shared<world::Snapshot>(*world_->snapshot());
  for (size_t i = 0; i < std::min(marked->entities.size(), walk_->entities.size()); ++i) {
    marked->entities[i].tracks = walk_->entities[i].tracks;
    marked->entities[i].trail = walk_->entities[i].trail;
    marked->entities[i].effects = walk_->entities[i].effects;
  }
  return marked;
}

void Timeline::move_hosts(world::World& world, RunTime time) const {
  const link::Track* track = setup_.track.get();
  // The earlier poses give the aircraft their velocities.
  for (const double before : {0.05, 0.0}) {
    if (track != nullptr)
      world.apply(link::poses_at(*track, track->start() + to_seconds(time) - before,
                                 world.state().ground->planet().body()),
                  time);
  }
  if (!setup_.animation) return;
  // All at run time 0, so that no velocity is made of the moments asked for before.
  for (const command::Command& command : setup_.animation->commands_at(to_seconds(time)))
    world.apply(command, {});
}

bool Timeline::rehearse_to(RunTime time, const std::function<bool()>& keep_going) {
  world::World& world = rehearsed_.value();
  if (rehearsal_.value().is_past(time)) {
    rehearsal_.emplace(setup_.scene.settings, log_);
    world.restore(opening_state_);
  }
  if (!rehearsal_->go_to(world, time, [&](RunTime then) { move_hosts(world, then); }, keep_going))
    return false;
  world_ = world;
  return true;
}

/// Its steps are fixed, so it does not matter where it stopped before.
bool Timeline::walk_to(Walk& walk, RunTime time, const std::function<bool()>& keep_going) {
  constexpr double most_steps = 200'000;
  const link::Track& track = *setup_.track;
  const double length = track.end() - track.start();
  const double step = std::max(0.1, length / most_steps);
  const int steps = 1 + static_cast<int>(std::clamp(to_seconds(time), 0.0, length) / step);
  if (steps == walk.steps) return true;
  if (steps < walk.steps) walk = {};
  world_.value().restore(walk.steps == 0 ? opening_state_ : walk.state);
  for (; walk.steps < steps && (!keep_going || walk.steps % 256 != 255 || keep_going()); ++walk.steps) {
    world_->apply(
        link::poses_at(track, track.start() + walk.steps * step, world_->state().ground->planet().body()),
        from_seconds(walk.steps * step));
  }
  walk.entities = world_->state().entities;
  walk.state = world_->save();
  return walk.steps == steps;
}

std::shared_ptr<const world::Snapshot> Timeline::retouched(
    std::shared_ptr<const world::Snapshot> state) const {
  if (!calendar_ && !setup_.retouch.ev && !extent_) return state;
  auto copy = std::make_shared<world::Snapshot>(*state);
  copy->calendar = calendar_.value_or(copy->calendar);
  if (extent_ && copy->frame) copy->extent = extent_;
  if (setup_.retouch.ev) copy->environment.exposure.ev = setup_.retouch.ev;
  return copy;
}

std::optional<RunTime> length_of(const Setup& setup) {
  if (setup.take) return setup.take->head().time;
  if (setup.recording) return setup.recording->length();
  if (setup.track) return from_seconds(setup.track->end() - setup.track->start());
  if (setup.animation) return from_seconds(setup.animation->length());
  return {};
}

}  // namespace earthrise::runtime
