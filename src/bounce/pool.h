#pragma once

#include "bounce/lamp.h"
#include "bounce/patches.h"
#include "bounce/props.h"
#include "query/rays.h"

namespace earthrise::bounce {

/// Metres. Light that lands further from its lamp does not bounce.
inline constexpr float longest_throw = 150;

/// Where does a lamp's light land? All but `origin` is in metres from that, along the planet's axes.
struct PoolQuestion {
  /// In the planet frame.
  glm::dvec3 origin{0};
  /// At the origin.
  Lamp lamp;
  size_t patches = 4;
  std::vector<Prop> props{};
  /// Null if there is no planet.
  std::shared_ptr<const terrain::Ground> ground{};
  world::Databases databases{};

  bool operator==(const PoolQuestion&) const = default;
};

struct PoolPatch {
  Patch patch;
  /// Metres beyond which it is not worth its cost.
  float reach = 0;
  /// Most of its light comes from baked props.
  bool is_on_baked = false;
  /// There is ground, a rock or a building that it could light.
  bool sees_land = false;
};

struct Pool {
  glm::dvec3 origin{0};
  std::vector<PoolPatch> patches;
};

/// Each patch stands for a fixed part of the beam, so it moves smoothly as the lamp does. Up to six more
/// stand for all later bounces among the props. Reads from disk.
[[nodiscard]] Pool pool_of(const PoolQuestion& question, query::Rays& rays, Shells& shells);

}  // namespace earthrise::bounce
