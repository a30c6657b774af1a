#pragma once

#include "world/fittings.h"

// Named values: those that commands set, and those that follow from entities. docs/overlays.md lists them.
namespace earthrise::world {

inline constexpr size_t most_signals = 16384;

struct Signal {
  std::string name;
  double value = 0;
  std::optional<std::string> text{};
};

/// The past of a signal that a scope shows, at even steps of run time.
struct Plot {
  static constexpr int length = 500;

  std::string signal;
  /// Seconds between values; and how many of those from run time 0 the one after the last is due.
  double stride = 0;
  int64_t next = 0;
  /// NaN where it had none.
  std::vector<float> values;
};

struct Signals {
  /// In order of name.
  Named<Signal> all;
  Named<Plot> plots;
};

/// Both throw InputError. The second is for a world whose overlay has just taken the change.
[[nodiscard]] std::shared_ptr<const Signals> signals_after(const Signals* before,
                                                           const command::Signal& change);
[[nodiscard]] std::shared_ptr<const Signals> signals_after(const Snapshot& world,
                                                           const command::Overlay& change, RunTime now);
/// The world's own, if no plot has a value to add before then.
[[nodiscard]] std::shared_ptr<const Signals> with_plots_until(const Snapshot& world, RunTime time);

/// Of those that commands have set. The first may be null.
[[nodiscard]] const Signal* signal_named(const Snapshot& world, const std::string& name);
[[nodiscard]] std::span<const std::shared_ptr<const Signal>> signals_starting(const Snapshot& world,
                                                                              const std::string& start);

/// Of any signal, in a world that is advanced to `time`.
[[nodiscard]] std::optional<double> reading_of(const Snapshot& world, const std::string& name, RunTime time);

/// Where a control's value goes.
[[nodiscard]] inline const std::string& signal_of(const command::Overlay& control) {
  return control.has_signal() ? control.signal() : control.name();
}
/// Seconds between the values of a scope's plots.
[[nodiscard]] inline double stride_of(const command::Overlay& scope) {
  return (scope.has_seconds() ? scope.seconds() : 10) / Plot::length;
}

/// How an entity flies. With no planet, its height is along the local frame's up.
struct Flight {
  LatLon where;
  /// Above sea level.
  double height = 0;
  Attitude attitude;
  /// North, east and down.
  glm::dvec3 velocity{0};

  [[nodiscard]] double ground_speed() const { return std::hypot(velocity.x, velocity.y); }
  /// Degrees from north; at rest, its heading.
  [[nodiscard]] double track() const {
    return ground_speed() < 0.5 ? attitude.heading
                                : glm::mod(glm::degrees(std::atan2(velocity.y, velocity.x)), 360.0);
  }
};

[[nodiscard]] Flight flight_of(const Entity& entity, const Snapshot& world);

}  // namespace earthrise::world
