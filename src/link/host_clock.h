#pragma once

#include <optional>

#include "core/clock.h"

namespace earthrise::command {
class PoseBatch;
}

namespace earthrise::link {

/// Seconds.
struct Timing {
  /// From the instant that a message stands for to its arrival. It may be a little below 0.
  double age = 0;
  /// Between the host's messages; 0 until its pace is known.
  double interval = 0;
};

/// For the batch's last row.
void append(command::PoseBatch& batch, const Timing& timing);

/// Finds the instants, by our clock, that a host's messages stand for. It fits a line through their arrivals,
/// against their timestamps or else against a count of the host's steps. So they include the network's mean
/// delay, but not its jitter. The host's clock may drift, run at any speed, pause, or start again.
class HostClock {
 public:
  /// `host_time` is in seconds. One that never changes counts as none.
  [[nodiscard]] Timing place(std::optional<double> host_time, RunTime arrival);

 private:
  void start_again(double arrival);
  /// A young line may rest on a burst, in which a host catches up.
  [[nodiscard]] bool is_proven(double arrival) const;
  void note_gap(double gap);
  void fit(double steps, double arrival);

  /// Messages that the line rests on, up to its memory; 0 before the first.
  int count_ = 0;
  bool is_stamped_ = false;
  double host_time_ = 0;
  /// Seconds by our clock: when the last message that had a new instant arrived, and that instant.
  double arrival_ = 0;
  double instant_ = 0;
  /// Our seconds in one of the host's, or in one of its steps.
  double pace_ = 1;
  /// Means: of how far arrivals lie from the line, and of the gaps between them.
  double spread_ = 0;
  double gap_ = 0;
  int gaps_ = 0;
  /// The gap as it is reported, which changes seldom.
  double interval_ = 0;
  /// When the present run of arrivals far from the line began.
  std::optional<double> astray_since_;
  /// How far the last arrival lay after the line, and how many in a row have lain ever further.
  double error_ = 0;
  int falling_behind_ = 0;
  /// The arrival with which the line began.
  double start_ = 0;
};

}  // namespace earthrise::link
