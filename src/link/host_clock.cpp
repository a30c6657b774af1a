#include "link/host_clock.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "command/schema.pb.h"

namespace earthrise::link {
namespace {

/// Seconds of silence, or of disagreement between the clocks, after which all that was learnt is void.
constexpr double longest_silence = 2;
/// Seconds for which a timestamp may stand still, and for which arrivals may stray, before the line is given
/// up.
constexpr double longest_doubt = 0.3;

}  // namespace

void append(command::PoseBatch& batch, const Timing& timing) {
  batch.add_age(static_cast<float>(timing.age));
  batch.add_interval(static_cast<float>(timing.interval));
}

Timing HostClock::place(std::optional<double> host_time, RunTime arrived) {
  const double arrival = to_seconds(arrived);
  const double gap = arrival - arrival_;
  const double elapsed = host_time ? *host_time - host_time_ : 0;
  host_time_ = host_time.value_or(0);
  if (count_ == 0 || gap > longest_silence || !(elapsed >= 0 && elapsed < 1e6)) {
    start_again(arrival);
    return {};
  }

  const bool is_repeat = is_stamped_ && host_time && elapsed == 0 && gap < std::max(longest_doubt, 2 * gap_);
  if (is_repeat) return is_proven(arrival_) ? Timing{arrival - instant_, interval_} : Timing();
  note_gap(gap);
  const bool is_stamped = elapsed > 0;
  const bool has_other_pace = !is_stamped && count_ > 1 && std::abs(pace_ - gap_) > 0.3 * gap_;
  if ((std::exchange(is_stamped_, is_stamped) != is_stamped && count_ > 1) || has_other_pace) {
    start_again(arrival);
  } else if (count_ == 1) {
    pace_ = is_stamped ? gap / elapsed : gap_;
    instant_ = arrival;
    count_ = 2;
  } else {
    // A message that seems early follows one that was late, and was counted as two steps.
    fit(is_stamped ? elapsed : std::max(std::round((arrival - instant_) / pace_), count_ > 4 ? 0.0 : 1.0),
        arrival);
  }
  arrival_ = arrival;
  return is_proven(arrival) ? Timing{std::max(arrival - instant_, -interval_), interval_} : Timing();
}

bool HostClock::is_proven(double arrival) const { return arrival - start_ >= longest_doubt; }

void HostClock::start_again(double arrival) {
  count_ = 1;
  start_ = arrival_ = instant_ = arrival;
  gaps_ = falling_behind_ = 0;
  spread_ = 0;
  astray_since_.reset();
}

void HostClock::note_gap(double gap) {
  constexpr int memory = 64;
  constexpr double shortest = 1e-5;
  gaps_ = std::min(gaps_ + 1, memory);
  gap_ = std::max(gap_ + ((gaps_ > 2 ? std::min(gap, 4 * gap_) : gap) - gap_) / gaps_, shortest);
  if (std::abs(gap_ - interval_) > 0.15 * gap_ || !is_proven(arrival_)) interval_ = gap_;
}

/// An alpha-beta filter whose gains are those of least squares over all the messages so far, up to its
/// memory.
void HostClock::fit(double steps, double arrival) {
  constexpr int memory = 300;
  constexpr int settled = 10;
  constexpr double most_jitter = 0.02;
  constexpr double least_spread = 2e-4;
  if (steps == 0) return;
  instant_ += pace_ * steps;
  const double error = arrival - instant_;
  const bool is_young = count_ < settled || !is_proven(arrival);
  const double limit = is_young ? std::max(gap_, most_jitter) : 4 * std::max(spread_, least_spread);
  const bool is_astray = std::abs(error) > limit;
  if (!is_astray) astray_since_.reset();
  if (is_astray && !astray_since_) astray_since_ = arrival;
  // A host that catches up comes ever nearer to the line. One that has slowed down does the opposite.
  falling_behind_ = error - std::exchange(error_, error) > gap_ / 2 && is_astray ? falling_behind_ + 1 : 0;
  if ((is_astray && is_young) || falling_behind_ > 2 || std::abs(error) > longest_silence ||
      arrival - astray_since_.value_or(arrival) > longest_doubt)
    return start_again(arrival);

  const double believed = std::clamp(error, -limit, limit);
  count_ = std::min(count_ + 1, memory);
  const double n = count_;
  spread_ += (std::abs(believed) - spread_) / std::min(n - 2, 50.0);
  instant_ += believed * 2 * (2 * n - 1) / (n * (n + 1));
  pace_ = std::max(pace_ + believed * 6 / (n * (n + 1)) / steps, pace_ / 2);
}

}  // namespace earthrise::link
