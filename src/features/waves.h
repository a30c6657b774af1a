#pragma once

#include <array>
#include <mutex>
#include <vector>

#include "geo/body.h"

// The sea's surface, as a function of place and run time. Metres, seconds and degrees.
namespace earthrise::features {

/// One regular wave.
struct Train {
  /// From trough to crest.
  double height;
  double length;
  double period;
  /// That it travels along.
  double heading;
  double phase;
  bool operator==(const Train&) const = default;

  /// Crests in each metre north and east.
  [[nodiscard]] glm::dvec2 wave_vector() const;
  /// From 0 at a crest to 1 at the next.
  [[nodiscard]] double turns_at(glm::dvec2 on_chart, double time) const;
};
inline constexpr size_t most_trains = 4;

/// A length or a period of 0 follows from the other, as in deep water.
[[nodiscard]] Train train_of(Train given);

struct SeaState {
  /// The significant height of the wind's waves.
  double height = 0;
  double from = 0;
  double tide = 0;
  bool has_whitecaps = true;
  std::vector<Train> trains{};
  bool operator==(const SeaState&) const = default;
};

/// Waves are laid out on planes that touch the Earth every few degrees.
struct SeaChart {
  glm::dvec3 origin;
  glm::dvec3 north;
  glm::dvec3 east;

  explicit SeaChart(const LatLon& near);
  [[nodiscard]] glm::dvec2 place_of(const glm::dvec3& position) const {
    return {glm::dot(position - origin, north), glm::dot(position - origin, east)};
  }
};

/// The spectrum is cut into *cascades*, each of which repeats over a square of its own.
inline constexpr std::array cascade_sides{1531.0, 211.0, 29.3, 4.07};
/// No wave has so many as half this number of crests in its square.
inline constexpr int cascade_texels = 128;

struct Mode {
  /// In its square, northwards and eastwards.
  glm::ivec2 crests;
  float amplitude;
  /// 2^32 is a whole turn, of which it makes `turns` in each of the sea's cycles.
  uint32_t phase;
  uint32_t turns;

  /// At the square's corner.
  [[nodiscard]] uint32_t phase_at(uint32_t in_cycle) const { return phase - turns * in_cycle; }
};

[[nodiscard]] uint32_t place_in_cycle(double time);

/// Within 0.001.
[[nodiscard]] inline float cosine_of(uint32_t phase) {
  const float x = std::abs(static_cast<float>(static_cast<int32_t>(phase))) * -0x1p-30F + 1;
  return x * (1.5706F + x * x * (-0.6432F + x * x * 0.0727F));
}

/// Safe from any thread. The spectrum is worked out when it is first needed.
class Waves {
 public:
  explicit Waves(SeaState state) : state_(std::move(state)) {}

  [[nodiscard]] const SeaState& state() const { return state_; }
  /// Of the spectrum's peak.
  [[nodiscard]] double peak_length() const;
  /// The surface is seldom further from sea level.
  [[nodiscard]] double reach() const;

  /// The highest first.
  [[nodiscard]] const std::vector<Mode>& modes(size_t cascade) const;

  /// Above sea level, without the ripples that hold the last half percent of the energy.
  [[nodiscard]] double height_at(const LatLon& where, double time) const;

 private:
  void spread() const;

  SeaState state_;
  mutable std::once_flag is_spread_;
  mutable std::array<std::vector<Mode>, cascade_sides.size()> modes_;
  /// How many of each count for `height_at`.
  mutable std::array<size_t, cascade_sides.size()> felt_{};
};

}  // namespace earthrise::features
