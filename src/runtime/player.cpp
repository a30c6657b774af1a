#include "runtime/player.h"

#include <utility>

#include "runtime/take.h"

namespace earthrise::runtime {
namespace {

constexpr std::chrono::milliseconds frames_patience(15);
constexpr std::chrono::milliseconds long_seek(250);

}  // namespace

Player::Player(const Setup& setup, Log& log)
    : take_(setup.take),
      is_at_head_(take_ && take_->is_paced()),
      timeline_(setup, true, log),
      length_(length_of(setup).value_or(RunTime(0))),
      time_(std::min(setup.play.from, length_)),
      speed_(setup.play.speed > 0 ? setup.play.speed : 1),
      is_paused_(setup.play.speed <= 0),
      shown_(timeline_.at({}).value()) {}

void Player::advance(double dt) {
  const bool is_growing = follow_take();
  if (!std::exchange(is_held_, false) && !is_paused_) {
    time_ = is_at_head_ ? length_ : std::min(time_ + from_seconds(dt * speed_), length_);
    is_paused_ = has_played_out_ = time_ == length_ && !is_growing;
    is_at_head_ = take_ && take_->is_paced() && is_growing && time_ == length_;
  }
  fetch(frames_patience);
}

bool Player::follow_take() {
  if (!take_) return false;
  const Take::Head head = take_->head();
  length_ = head.time;
  revision_ = head.revision;
  return !head.has_ended;
}

void Player::catch_up(const std::function<bool()>& keep_going) {
  while (!fetch(frames_patience) && keep_going()) collect(frames_patience);
}

bool Player::fetch(RunTime patience) {
  collect({});
  if (!coming_.valid() && (shown_.time != time_ || new_calendar_ || asked_revision_ != revision_)) {
    asked_revision_ = revision_;
    if (new_calendar_) timeline_.set_calendar(*std::exchange(new_calendar_, {}));
    gives_up_ = false;
    asked_ = WallClock::now();
    asked_for_ = time_;
    coming_ = worker_.add([this, time = time_] { return timeline_.at(time, [this] { return !gives_up_; }); });
    collect(patience);
  }
  return !coming_.valid() && shown_.time == time_ && asked_revision_ == revision_;
}

void Player::collect(RunTime patience) {
  if (!coming_.valid() || coming_.wait_for(patience) != std::future_status::ready) return;
  if (std::optional<Moment> found = coming_.get()) shown_ = std::move(*found);
}

void Player::obey(const ui::PlayheadChange& change) {
  const bool is_growing = follow_take();
  speed_ = change.speed.value_or(speed_);
  is_paused_ = change.is_paused.value_or(is_paused_);
  if (change.is_paused == false && time_ == length_ && !is_growing) time_ = {};
  if (change.time) {
    time_ = std::clamp(from_seconds(*change.time), RunTime(0), length_);
    is_held_ = true;
    is_at_head_ = false;
  }
  // A quick seek is left to end, or dragging the playhead would show nothing.
  if (coming_.valid() && time_ < asked_for_ && WallClock::now() - asked_ > long_seek) gives_up_ = true;
}

void Player::obey(const command::Time& time) {
  const world::Calendar before = new_calendar_.value_or(shown_.world->calendar);
  new_calendar_ = {time_, time.has_utc() ? Utc{time.utc().seconds()} : before.utc_at(time_),
                   time.has_rate() ? time.rate() : before.rate};
}

ui::Playhead Player::playhead() const {
  return {to_seconds(time_), to_seconds(length_), speed_, is_paused_,
          coming_.valid() && WallClock::now() - asked_ > long_seek};
}

}  // namespace earthrise::runtime
