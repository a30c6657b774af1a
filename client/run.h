#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "channel.h"
#include "outbox.h"

namespace earthrise::client {

/// One run, from connecting to closing: decides when what has been said is sent, and when the caller waits.
/// For one thread at a time; a thread of its own sends what would otherwise be left lying. Its functions
/// throw Failure.
class Run {
 public:
  explicit Run(const Options& options);
  ~Run();
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  /// Gives `action` the outbox.
  template <class Action>
  auto with_outbox(const Action& action) {
    const std::scoped_lock lock(mutex_);
    channel_.throw_if_lost();
    return action(outbox_);
  }

  void say(wire::Words words);
  void begin_step(double time);
  void end_step();
  void pace(double speed);
  /// Sends all that waits with the question. Unless the question itself was refused, the reply has `count`
  /// numbers, which `take` gets before any earlier refusal is thrown.
  void ask(wire::Ask what, std::span<const double> numbers, size_t count = 0,
           const std::function<void(const wire::Reply&)>& take = {});
  /// The same about something that has a name. The answer may be of any length.
  [[nodiscard]] std::vector<double> ask_about(wire::Ask what, const std::string& name);
  [[nodiscard]] std::optional<wire::Event> next_event();
  void close();

 private:
  void finish_step();
  /// In real-time mode, only if the viewer is keeping up.
  void flush();
  const wire::Reply& send_and_wait(wire::Ask what, std::span<const double> numbers);
  void send_leftovers();

  wire::Mode mode_;
  std::mutex mutex_;
  Channel channel_;
  Outbox outbox_;
  std::optional<double> time_;
  /// When the open step began.
  std::optional<Clock::time_point> step_begun_;

  /// The simulation's time and the wall clock's that `pace` counts from.
  struct Beat {
    double time;
    Clock::time_point wall;
    double speed;
  };
  std::optional<Beat> beat_;

  bool is_ending_ = false;
  std::condition_variable ending_;
  std::thread courier_;
};

}  // namespace earthrise::client
