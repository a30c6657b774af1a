#include "terrain/land/land_use.h"

#include <algorithm>

#include "terrain/surface/layers.h"

namespace earthrise::terrain {
namespace {

/// Metres: over which the ground comes to a lake's level, and that its bed lies under it.
constexpr double lake_bank = 40;
constexpr double lake_depth = 4;
/// Metres around a building, over which trees come back.
constexpr float yard = 14;

/// Adds to `each` what every parcel is.
template <class What>
Parcels parcels_of(const std::vector<Zone<What>>& zones, std::vector<What>& each) {
  std::vector<Parcel> parcels;
  for (const Zone<What>& zone : zones) {
    for (const VectorShape& shape : zone.shapes) parcels.emplace_back(shape.rings);
    each.resize(parcels.size(), zone.what);
  }
  return Parcels(std::move(parcels));
}

template <class What>
std::optional<What> last_with_no_area(const std::vector<Zone<What>>& zones) {
  std::optional<What> last;
  for (const Zone<What>& zone : zones) {
    if (zone.shapes.empty()) last = zone.what;
  }
  return last;
}

}  // namespace

LandUse::LandUse(const LandPlan& plan, const std::function<double(const glm::dvec3&)>& height_of)
    : wild_(last_with_no_area(plan.forests)), everywhere_(last_with_no_area(plan.surfaces)) {
  for (RunwayPlan runway : plan.runways) {
    for (RunwayEnd& end : runway.ends) {
      if (!end.height) end.height = height_of(up_at(end.where));
    }
    runways_.emplace_back(std::move(runway));
  }
  forests_ = parcels_of(plan.forests, stands_);
  surfaces_ = parcels_of(plan.surfaces, kinds_);
  std::vector<Parcel> footprints;
  footprints.reserve(plan.footprints.size());
  for (const VectorShape& shape : plan.footprints) footprints.emplace_back(shape.rings);
  footprints_ = Parcels(std::move(footprints));

  std::vector<std::optional<double>> given;
  lakes_ = parcels_of(plan.lakes, given);
  for (const std::optional<double>& level : given) {
    std::vector<double> heights;
    for (const glm::dvec3& up : lakes_.all()[levels_.size()].some_places())
      heights.push_back(level ? *level : height_of(up));
    std::ranges::sort(heights);
    levels_.push_back(heights[heights.size() / 2]);
  }
}

std::vector<const Runway*> LandUse::runways_near(const Cap& area) const {
  std::vector<const Runway*> near;
  for (const Runway& runway : runways_) {
    if (runway.extent().touches(area)) near.push_back(&runway);
  }
  return near;
}

bool LandUse::reshapes(const Cap& area) const {
  return !runways_near(area).empty() ||
         lakes_.touches({area.centre, area.angle + lake_bank / earth.equatorial_radius});
}

bool LandUse::covers(const Cap& area) const {
  return reshapes(area) || forests_.touches(area) || surfaces_.touches(area) ||
         footprints_.touches({area.centre, area.angle + yard / earth.equatorial_radius});
}

void LandUse::lay_over(const Patch& patch, std::span<HeightSample> samples) const {
  flood(patch, samples);
  grade(patch, samples);
}

void LandUse::flood(const Patch& patch, std::span<HeightSample> samples) const {
  const std::vector<Parcels::Nearest> nearest = lakes_.over(patch, lake_bank);
  for (size_t i = 0; i < nearest.size(); ++i) {
    const auto [distance, index] = nearest[i];
    if (index < 0) continue;
    HeightSample& sample = samples[i];
    const double level = levels_[index];
    if (distance < 0) {
      sample.height = level + lake_depth * distance / lake_bank;
      sample.under_sea = true;
      sample.water = static_cast<float>(level);
    } else if (!sample.under_sea) {
      sample.height = glm::mix(level, sample.height, glm::smoothstep(0.0, lake_bank, double{distance}));
    }
  }
}

// Where runways cross, they meet half way.
void LandUse::grade(const Patch& patch, std::span<HeightSample> samples) const {
  constexpr double bank_run = 7;
  constexpr double narrowest_bank = 60;
  const std::vector<const Runway*> near = runways_near(patch.extent);
  for (size_t i = 0; !near.empty() && i < samples.size(); ++i) {
    HeightSample& sample = samples[i];
    glm::dvec2 sum(0);
    double beyond = HUGE_VAL;
    for (const Runway* runway : near) {
      if (!runway->extent().touches({patch.up[i], 0})) continue;
      const glm::dvec2 spot = runway->spot_of(patch.up[i]);
      sum += glm::dvec2(runway->height_at(spot.x), 1) / std::pow(runway->beyond_pavement(spot) + 20, 4);
      beyond = std::min(beyond, runway->beyond_strip(spot));
      if (!sample.under_sea) sample.height = runway->cut(spot, sample.height);
    }
    if (beyond >= Runway::widest_bank) continue;

    const double level = sum.x / sum.y;
    const double bank =
        std::clamp(bank_run * std::abs(sample.surface() - level), narrowest_bank, Runway::widest_bank);
    const double kept = glm::smoothstep(0.0, bank, beyond);
    sample.height = glm::mix(level, sample.height, kept);
    sample.under_sea = sample.under_sea && sample.height <= sample.water && beyond > 0;
  }
}

Use LandUse::usual() const {
  return {.surfaced = everywhere_ ? 1.0F : 0.0F,
          .kind = everywhere_.value_or(GroundKind::grass),
          .stand = wild_ ? &*wild_ : nullptr};
}

std::vector<Use> LandUse::uses(const Patch& patch) const {
  std::vector<Use> uses(patch.up.size(), usual());
  const double edge = std::max(patch.spacing, 0.01);
  const auto lay = [&](const Parcels& parcels, double reach, const auto& action) {
    const std::vector<Parcels::Nearest> nearest = parcels.over(patch, reach);
    for (size_t i = 0; i < nearest.size(); ++i) {
      const auto share = static_cast<float>(std::clamp(0.5 - nearest[i].distance / (1.5 * edge), 0.0, 1.0));
      if (nearest[i].index >= 0 && share > 0) action(uses[i], nearest[i], share);
    }
  };
  lay(surfaces_, edge, [&](Use& use, const Parcels::Nearest& nearest, float share) {
    if (share > 0.5F || use.surfaced == 0) use.kind = kinds_[nearest.index];
    use.surfaced = std::max(use.surfaced, share);
  });
  lay(forests_, edge, [&](Use& use, const Parcels::Nearest& nearest, float share) {
    use.planted = share;
    use.stand = &stands_[nearest.index];
  });
  lay(lakes_, std::max(edge, lake_bank), [](Use& use, const Parcels::Nearest& nearest, float share) {
    use.lake = share;
    use.offshore = std::max(-nearest.distance, 0.0F);
  });

  const std::vector<Parcels::Nearest> built = footprints_.over(patch, yard);
  for (size_t i = 0; i < built.size(); ++i) {
    if (built[i].index >= 0) uses[i].cleared = 1 - glm::smoothstep(0.4F * yard, yard, built[i].distance);
  }
  for (const Runway* runway : runways_near(patch.extent)) {
    for (size_t i = 0; i < uses.size(); ++i) {
      if (!runway->extent().touches({patch.up[i], 0})) continue;
      const glm::dvec2 spot = runway->spot_of(patch.up[i]);
      uses[i].cleared = std::max(uses[i].cleared, static_cast<float>(runway->cleared(spot)));
      if (runway->beyond_strip(spot) == 0) uses[i].lake = 0;
    }
  }
  return uses;
}

GroundKind LandUse::kind_at(const LatLon& where) const {
  const Patch patch = patch_at(where);
  for (const Runway* runway : runways_near(patch.extent)) {
    if (runway->beyond_pavement(runway->spot_of(patch.up[0])) == 0) return runway->plan().kind;
  }
  const Use use = uses(patch).front();
  return use.surfaced > 0.5F && use.planted < 0.5F ? use.kind : GroundKind::grass;
}

}  // namespace earthrise::terrain
