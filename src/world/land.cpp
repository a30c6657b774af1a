#include "world/land.h"

#include "core/error.h"
#include "core/text.h"
#include "features/airfields.h"

namespace earthrise::world {
namespace {
namespace zoning {

/// Puts each one's place before any InputError.
template <class List, class Action>
void for_each_named(const List& list, const Action& action) {
  for (const auto& words : list) {
    try {
      action(words);
    } catch (const InputError& error) {
      if (words.named_at().empty()) throw;
      throw InputError("{}: {}", words.named_at(), error.what());
    }
  }
}

template <class Words>
std::vector<terrain::VectorShape> area_of(const Words& words) {
  if (words.has_src() && words.points_size() > 0)
    throw InputError("it has both src and points. Keep one of them.");
  if (words.has_src())
    return terrain::read_areas(words.src(), words.has_value() ? std::optional(words.value()) : std::nullopt);
  if (words.has_value()) throw InputError("value picks the cells of a mask. Name that with src.");
  if (words.points_size() == 0) return {};

  std::vector<LatLon> corners;
  for (int n = 1; n < words.points_size(); n += 2) {
    corners.push_back({words.points(n - 1), words.points(n)});
    if (!(std::abs(corners.back().lat) <= 90 && std::abs(corners.back().lon) <= 360))
      throw InputError("the corner {},{} is no place. Latitude comes first.", corners.back().lat,
                       corners.back().lon);
  }
  if (corners.size() < 3 || words.points_size() % 2 != 0)
    throw InputError("points needs the latitude and longitude of three corners or more.");
  return {{{corners}}};
}

}  // namespace zoning
}  // namespace

std::shared_ptr<const terrain::LandPlan> land_plan(const command::Terrain& words, Log& log) {
  using zoning::area_of;
  using zoning::for_each_named;
  if (words.airfield_size() + words.lake_size() + words.forest_size() + words.surface_size() == 0)
    return nullptr;

  auto plan = std::make_shared<terrain::LandPlan>();
  for_each_named(words.airfield(), [&](const command::Airfield& airfield) {
    std::vector<std::string> skipped;
    std::ranges::move(features::runways_of(airfield, skipped), std::back_inserter(plan->runways));
    for (const std::string& name : skipped)
      log.warn(fmt::format("{}: the runway {} is water, or has no place for both ends, and is skipped.",
                           airfield.src(), quote(name)));
  });
  for_each_named(words.lake(), [&](const command::Lake& lake) {
    plan->lakes.push_back({area_of(lake), lake.has_height() ? std::optional(lake.height()) : std::nullopt});
    if (plan->lakes.back().shapes.empty()) throw InputError("a lake needs an area. Give src or points.");
  });
  for_each_named(words.forest(), [&](const command::Forest& forest) {
    terrain::Stand stand;
    if (forest.has_density()) stand.density = static_cast<float>(forest.density());
    if (forest.has_conifers()) stand.conifers = static_cast<float>(forest.conifers());
    if (forest.has_height()) stand.height = static_cast<float>(forest.height());
    plan->forests.push_back({area_of(forest), stand});
  });
  for_each_named(words.surface(), [&](const command::Surface& surface) {
    if (!surface.has_kind()) throw InputError("a surface needs a kind, such as \"sand\".");
    plan->surfaces.push_back({area_of(surface), static_cast<terrain::GroundKind>(surface.kind())});
  });
  for_each_named(words.buildings(), [&](const command::Buildings& buildings) {
    if (!plan->forests.empty() && buildings.has_src())
      std::ranges::move(terrain::read_polygons(buildings.src(), {}), std::back_inserter(plan->footprints));
  });
  return plan;
}

std::shared_ptr<const features::Fixtures> fixtures_on(const terrain::Ground& ground,
                                                      const command::Terrain& words, Log& log) {
  std::vector<features::Fixture> all;
  zoning::for_each_named(words.buildings(),
                         [&](const command::Buildings& it) { features::add_buildings(all, it, ground); });
  zoning::for_each_named(words.models(),
                         [&](const command::Models& it) { features::add_models(all, it, ground, log); });
  return all.empty() ? nullptr : std::make_shared<const features::Fixtures>(std::move(all));
}

}  // namespace earthrise::world
