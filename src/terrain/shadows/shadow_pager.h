#pragma once

#include <array>
#include <chrono>
#include <optional>

#include "terrain/shadows/clearance_map.h"
#include "terrain/tiles/tile_workers.h"

namespace earthrise::terrain {

/// Runs on a worker for each map that has texels or bounce. It may wait, but must return (with null) soon
/// after a stop is requested.
using PrepareMap = std::function<std::shared_ptr<const TilePayload>(const ClearanceMap&, std::stop_token)>;

struct ShadowOptions {
  /// Of the maps: 128 or 256.
  int side = 128;
  /// Bytes of maps, beyond which those that the last frame did not use are dropped.
  size_t memory_budget = size_t{192} << 20;
  /// Bytes of heights that the workers keep. With less than about 12 for each texel in view, they are often
  /// made again.
  size_t relief_budget = size_t{192} << 20;
  /// Yield to other threads, and make the maps of ancestors to fall back on.
  bool live = true;
  /// Give each map its `bounce`. For the Moon.
  bool bounces = false;
};

/// A clearance map to draw a tile with.
struct TileShadow {
  /// Whose map it is: the tile's, or an ancestor's.
  TileKey key;
  /// The light that it was made for. Add the elevation of the true light minus this one's, held within half
  /// of `clearance_range`.
  glm::dvec3 light{0};
  /// Null if its map has neither texels nor bounce.
  std::shared_ptr<const TilePayload> payload;
  /// The degrees that hold everywhere; 0 if it has texels.
  float constant = 0;
};

/// Degrees of clearance at a place, and at one, two and three thirds of a height above it.
using Clearances = std::array<float, 4>;

/// Keeps the terrain's shadows from one distant light. For one thread, which it never makes wait.
/// Each frame: `begin_frame`, then any `map_for` and `skyline_at`, then `end_frame`. Once nothing is missing,
/// each answer depends only on its own question and the light.
class ShadowPager {
 public:
  ShadowPager(std::shared_ptr<const Ground> ground, const ShadowOptions& options, PrepareMap prepare);
  ~ShadowPager();

  /// `light` is a unit vector in the planet frame. Rethrows what a worker threw.
  void begin_frame(const glm::dvec3& light);
  /// The best map at hand, if any; asks for a better one. Ask for the nearest tiles first.
  [[nodiscard]] std::optional<TileShadow> map_for(const TileShape& tile);
  /// The light over the skyline from `position` (planet frame) and up to `height` metres above it. `who` is
  /// any number that names the asker from frame to frame, whose last answer stands in while it moves. Absent
  /// until there is a first.
  [[nodiscard]] std::optional<Clearances> skyline_at(uint64_t who, const glm::dvec3& position, double height);
  void end_frame();

  /// How many of this frame's answers were not final.
  [[nodiscard]] int missing() const;
  /// Of the maps that are kept.
  [[nodiscard]] size_t bytes() const;
  /// For settling offline: until more answers are ready, or for `timeout`.
  void wait(std::chrono::milliseconds timeout);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace earthrise::terrain
