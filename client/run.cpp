#include "run.h"

#include <cmath>
#include <sstream>
#include <utility>

namespace earthrise::client {

Run::Run(const Options& options)
    : mode_(options.mode), channel_(options), courier_([this] { send_leftovers(); }) {}

Run::~Run() {
  std::unique_lock lock(mutex_);
  is_ending_ = true;
  lock.unlock();
  ending_.notify_all();
  courier_.join();
}

void Run::send_leftovers() {
  constexpr std::chrono::milliseconds period(10);
  constexpr std::chrono::milliseconds longest_step(100);
  std::unique_lock lock(mutex_);
  while (!ending_.wait_for(lock, period, [this] { return is_ending_; })) {
    // Where every step is kept, what a step holds must not depend on the clock.
    const bool is_due =
        !step_begun_ || (mode_ == wire::MODE_REAL_TIME && Clock::now() - *step_begun_ > longest_step);
    try {
      if (is_due && !outbox_.is_empty()) flush();
    } catch (const std::exception&) {
      // The caller's next call finds the viewer lost.
      return;
    }
  }
}

void Run::flush() {
  channel_.listen();
  if (outbox_.is_empty() || (mode_ == wire::MODE_REAL_TIME && !channel_.is_clear())) return;
  wire::Request& request = outbox_.request();
  if (mode_ == wire::MODE_REAL_TIME) request.set_ask(wire::ASK_RECEIPT);
  channel_.send(request);
  outbox_.clear();
}

void Run::say(wire::Words words) {
  constexpr size_t most_waiting = size_t{1} << 29;
  constexpr size_t most_in_step = size_t{1} << 20;
  const std::scoped_lock lock(mutex_);
  channel_.throw_if_lost();
  require(outbox_.bytes() + words.ByteSizeLong() < most_waiting,
          "more than 512 MB of commands and files would wait for the viewer. Send less, or call er_sync.");
  outbox_.add(std::move(words));
  if (!step_begun_ || outbox_.bytes() > most_in_step) flush();
  if (mode_ != wire::MODE_REAL_TIME) channel_.wait_for_room();
}

void Run::begin_step(double time) {
  const std::scoped_lock lock(mutex_);
  channel_.throw_if_lost();
  require(std::abs(time) <= 4e9, "a step's time must be a finite number of seconds, within 4e9.");
  if (time_ && time < *time_) {
    std::ostringstream message;
    message.precision(15);
    message << "time cannot go back, from " << *time_ << " to " << time
            << ". Begin steps only at times that the solver has accepted.";
    throw Failure(ER_INVALID, message.str());
  }
  if (step_begun_ && time == time_) return;
  if (step_begun_) finish_step();
  // What was said before belongs to the time before.
  if (mode_ != wire::MODE_REAL_TIME) std::ignore = outbox_.request();
  outbox_.add_time(time);
  time_ = time;
  step_begun_ = Clock::now();
  channel_.throw_any_refusal();
}

void Run::end_step() {
  const std::scoped_lock lock(mutex_);
  finish_step();
  channel_.throw_any_refusal();
}

void Run::finish_step() {
  const bool was_open = std::exchange(step_begun_, {}).has_value();
  if (mode_ == wire::MODE_LOCKSTEP && was_open) {
    send_and_wait(wire::ASK_DRAWN, {});
    return;
  }
  flush();
  if (mode_ != wire::MODE_REAL_TIME) channel_.wait_for_room();
}

void Run::pace(double speed) {
  // A model that has fallen further behind does not race to make it up.
  constexpr std::chrono::milliseconds most_made_up(250);
  require(speed > 1e-9 && speed < 1e12, "the speed must be above 0.");
  const double time = time_.value_or(0);
  const auto due_by = [&](const Beat& beat) {
    return beat.wall + std::chrono::duration_cast<Clock::duration>(
                           std::chrono::duration<double>(std::min((time - beat.time) / speed, 1e9)));
  };
  if (!beat_ || beat_->speed != speed || Clock::now() - due_by(*beat_) > most_made_up)
    beat_ = {time, Clock::now(), speed};
  // The model keeps to the clock even once the viewer is lost.
  std::this_thread::sleep_until(due_by(*beat_));
  end_step();
}

const wire::Reply& Run::send_and_wait(wire::Ask what, std::span<const double> numbers) {
  channel_.throw_if_lost();
  wire::Request& request = outbox_.request();
  request.set_ask(what);
  request.mutable_numbers()->Add(numbers.begin(), numbers.end());
  const wire::Reply& reply = channel_.ask(request);
  outbox_.clear();
  return reply;
}

void Run::ask(wire::Ask what, std::span<const double> numbers, size_t count,
              const std::function<void(const wire::Reply&)>& take) {
  const std::scoped_lock lock(mutex_);
  const wire::Reply& reply = send_and_wait(what, numbers);
  const bool is_answered = static_cast<size_t>(reply.numbers_size()) == count;
  if (is_answered && take) take(reply);
  channel_.throw_any_refusal();
  if (!is_answered) throw Failure(ER_REFUSED, "the viewer gave no answer.");
}

std::vector<double> Run::ask_about(wire::Ask what, const std::string& name) {
  const std::scoped_lock lock(mutex_);
  channel_.throw_if_lost();
  outbox_.request().set_name(name);
  const wire::Reply& reply = send_and_wait(what, {});
  channel_.throw_any_refusal();
  return {reply.numbers().begin(), reply.numbers().end()};
}

std::optional<wire::Event> Run::next_event() {
  const std::scoped_lock lock(mutex_);
  return channel_.next_event();
}

void Run::close() {
  const std::scoped_lock lock(mutex_);
  finish_step();
  send_and_wait(wire::ASK_END, {});
  channel_.part();
  channel_.throw_any_refusal();
}

}  // namespace earthrise::client
