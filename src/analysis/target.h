#pragma once

#include "analysis/study.h"

namespace earthrise::analysis {

/// Instants from `from`, each `step` seconds after the last and before `to`; but there is always one.
struct Period {
  Utc from;
  Utc to;
  double step = 3600;

  /// Throws InputError if they are too many, or `to` is before `from`.
  [[nodiscard]] size_t count() const;
  /// That an instant stands for, so that they add up to the period.
  [[nodiscard]] double hours_each() const {
    return (to.seconds - from.seconds) / 3600 / static_cast<double>(count());
  }
  [[nodiscard]] Utc at(size_t n) const { return {from.seconds + static_cast<double>(n) * step}; }
  [[nodiscard]] double days_at(size_t n) const { return static_cast<double>(n) * step / 86400; }
  [[nodiscard]] std::string days_label() const { return "Days from " + to_string(from); }
};

/// A target at one instant.
struct Sight {
  /// In the planet frame.
  glm::dvec3 position{0};
  sky::Heavens heavens;
};

/// The Sun, the companion body, or a spacecraft in the kernels. Safe from any thread.
class Target {
 public:
  /// `study` must outlive this. Throws InputError if there is no such thing.
  Target(const Study& study, const std::string& name);

  [[nodiscard]] const std::string& title() const { return title_; }
  [[nodiscard]] bool is_spacecraft() const { return kind_ == Kind::spacecraft; }

  /// Both throw InputError at a time that the kernels lack.
  [[nodiscard]] Sight at(Utc utc) const;
  [[nodiscard]] std::vector<Sight> over(const Period& period) const;

  // From a point in the planet frame.

  /// Radians; never quite 0.
  [[nodiscard]] double radius_from(const Sight& sight, const glm::dvec3& eye) const;
  /// The share of it that the companion body leaves in sight.
  [[nodiscard]] double unhidden_from(const Sight& sight, const glm::dvec3& eye) const;
  /// Watts of direct sunlight on a square metre that faces it, with nothing in the way. On the Earth that is
  /// through clear air. 0 for any other target.
  [[nodiscard]] double flux_at(const Sight& sight, const glm::dvec3& eye) const;

 private:
  enum class Kind { sun, companion, spacecraft };

  const Study& study_;
  Kind kind_;
  std::string title_;
};

/// Whether a straight line passes through a ball.
[[nodiscard]] bool meets_ball(const glm::dvec3& from, const glm::dvec3& to, const glm::dvec3& centre,
                              double radius);

}  // namespace earthrise::analysis
