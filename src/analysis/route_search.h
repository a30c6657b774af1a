#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <glm/glm.hpp>
#include <limits>
#include <optional>
#include <vector>

namespace earthrise::analysis {

/// A rover on a grid, in whole *ticks* of time and whole units of energy. In each tick it waits, dwells, or
/// is on its way to one of eight neighbours, and then has the worse sky of the two cells.
struct RouteProblem {
  static constexpr int unlimited = std::numeric_limits<int>::max();
  /// A cell's sky is its share of the Sun, out of `full_sun`, plus `contact` if it has that.
  static constexpr uint8_t full_sun = 127;
  static constexpr uint8_t contact = 128;

  struct Stop {
    int cell = 0;
    int dwell = 0;
  };

  glm::ivec2 size{0};
  /// For each cell, in rows: 1 if the rover may be there.
  std::vector<uint8_t> open;
  /// Along x, along y, and diagonally. Each is at least 1.
  glm::ivec3 move_ticks{2, 2, 3};
  /// All cells for each *step* of so many ticks, up to the last tick. Empty for full Sun and contact.
  std::vector<uint8_t> skies;
  int ticks_in_step = 1;
  /// In order. It starts at the first, and ends when it has dwelt at the last.
  std::vector<Stop> stops;
  int last_tick = 0;

  /// What the battery holds when full, at the start, and at least.
  int64_t capacity = 0;
  int64_t charge = 0;
  int64_t reserve = 0;
  /// In a tick: from the full Sun, and used on the move and at rest.
  int64_t solar = 0;
  int64_t driving = 0;
  int64_t idle = 0;
  /// Ticks in a row with less than half of the Sun, and with no contact.
  int most_dark = unlimited;
  int most_silent = unlimited;

  [[nodiscard]] uint8_t sky_between(int from, int to, int tick) const;
};

/// What a rover has left.
struct Reserves {
  int64_t charge = 0;
  /// Each is counted only if it is limited.
  int dark = 0;
  int silent = 0;

  /// Returns false if that breaks a limit.
  bool spend_tick(const RouteProblem& problem, uint8_t sky, bool is_driving);
};

/// A move to a cell, or a dwell in it. Between them the rover waits.
struct Action {
  int start = 0;
  int end = 0;
  int cell = 0;
  bool is_dwell = false;
};

/// For each cell, the fewest ticks over open ground to `goal`; `unlimited` where there is no way.
[[nodiscard]] std::vector<int> ticks_to(const RouteProblem& problem, int goal);

/// The route that ends soonest, and of those the one with the most charge. Absent if there is none. Throws
/// Stopped once `stop` is set, and InputError if it needs more than `memory` bytes. `on_miss` is told of
/// ticks by which none ends.
[[nodiscard]] std::optional<std::vector<Action>> find_route(const RouteProblem& problem, size_t memory,
                                                            const std::atomic<bool>& stop,
                                                            const std::function<void(int)>& on_miss = {});

}  // namespace earthrise::analysis
