#pragma once

#include <vector>

namespace earthrise::runtime {

/// Chooses how coarsely to draw, so that frames keep to a rate. Each step of *coarseness* draws 1/√2 as many
/// pixels.
class Governor {
 public:
  static constexpr int coarsest = 8;

  explicit Governor(double frames_a_second) : period_ms_(1000 / frames_a_second) {}

  /// Of a frame that was drawn at the present coarseness.
  void note(double frame_ms);
  [[nodiscard]] int coarseness() const { return coarseness_; }

 private:
  double period_ms_;
  int coarseness_ = 0;
  /// Since the last change.
  std::vector<double> recent_ms_;
};

/// The share of a picture's width, and of its height, that is drawn.
[[nodiscard]] double fineness_of(int coarseness);

}  // namespace earthrise::runtime
