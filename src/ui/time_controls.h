#pragma once

#include <array>
#include <deque>
#include <optional>

#include "core/input.h"
#include "core/utc.h"

namespace earthrise::ui {

/// What the user did to the calendar. What is absent stays as it is.
struct TimeChange {
  std::optional<Utc> utc;
  /// Seconds of UTC a second; 0 holds it.
  std::optional<double> rate;
};

/// The part of the panel that runs, stops, sets and scrubs the time. It uses the current ImGui context.
class TimeControls {
 public:
  /// Before each ImGui frame: hands on what was typed for the date's field.
  void take_keys(const UserInput& input);
  [[nodiscard]] TimeChange draw(Utc utc, double rate);
  /// Whether the keys belong to the date's field.
  [[nodiscard]] bool typing() const { return typing_; }

 private:
  void draw_speed(double rate, TimeChange& change);
  void draw_field(Utc utc, TimeChange& change);
  void draw_sliders(Utc utc, TimeChange& change);

  /// The rate at which it runs, or last ran.
  double speed_ = 1;
  std::array<char, 48> text_{};
  std::deque<Keystroke> waiting_;
  bool typing_ = false;
  bool misread_ = false;
  /// The time when a slider was taken hold of, so that a running clock cannot carry it to another day.
  std::optional<Utc> grabbed_at_;
};

}  // namespace earthrise::ui
