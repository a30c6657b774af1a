#pragma once

#include <functional>

#include "terrain/land/parcels.h"
#include "terrain/land/runway.h"

namespace earthrise::terrain {

struct HeightSample;

/// What covers the ground at a place. The numbers are shares of it.
struct Use {
  float lake = 0;
  /// Metres from the lake's shore, up to some tens.
  float offshore = 0;
  /// Of `kind`, and of an airfield's grass.
  float surfaced = 0;
  float cleared = 0;
  GroundKind kind = GroundKind::grass;
  /// Of a forest that was given an area.
  float planted = 0;
  /// Of any trees there; null for none.
  const Stand* stand = nullptr;
};

/// Runways, lakes, forests and surfaces. The first two change the ground's shape. Safe from any thread.
class LandUse {
 public:
  /// `height_of` gives the ground beneath, above sea level. Throws InputError.
  LandUse(const LandPlan& plan, const std::function<double(const glm::dvec3&)>& height_of);

  /// Metres across the finest shape of their banks.
  static constexpr double resolution = 15;

  [[nodiscard]] const std::vector<Runway>& runways() const { return runways_; }
  [[nodiscard]] bool has_trees() const { return wild_.has_value() || !stands_.empty(); }
  [[nodiscard]] bool reshapes(const Cap& area) const;
  [[nodiscard]] bool covers(const Cap& area) const;

  void lay_over(const Patch& patch, std::span<HeightSample> samples) const;

  [[nodiscard]] std::vector<Use> uses(const Patch& patch) const;
  /// That of all places beyond what it `covers`.
  [[nodiscard]] Use usual() const;

  /// Of dry ground.
  [[nodiscard]] GroundKind kind_at(const LatLon& where) const;

 private:
  void flood(const Patch& patch, std::span<HeightSample> samples) const;
  void grade(const Patch& patch, std::span<HeightSample> samples) const;
  [[nodiscard]] std::vector<const Runway*> runways_near(const Cap& area) const;

  std::vector<Runway> runways_;
  /// Each with a list of what its parcels are.
  Parcels lakes_;
  std::vector<double> levels_;
  Parcels forests_;
  std::vector<Stand> stands_;
  Parcels surfaces_;
  std::vector<GroundKind> kinds_;
  Parcels footprints_;
  /// Those that were given no area.
  std::optional<Stand> wild_;
  std::optional<GroundKind> everywhere_;
};

}  // namespace earthrise::terrain
