#include "render/terrain/ground_marks.h"

#include <algorithm>

#include "features/airfields.h"
#include "features/waves.h"
#include "render/terrain/runway_signs.h"
#include "terrain/land/land_use.h"
#include "terrain/surface/layers.h"

namespace earthrise::render {
namespace {

/// By GroundKind.
constexpr std::array<glm::vec3, 6> runway_albedos{{{0.12F, 0.16F, 0.05F},
                                                   {0.2F, 0.15F, 0.1F},
                                                   {0.42F, 0.33F, 0.21F},
                                                   {0.6F, 0.63F, 0.68F},
                                                   {0.26F, 0.255F, 0.24F},
                                                   {0.075F, 0.075F, 0.078F}}};

}  // namespace

GroundMarks::GroundMarks(const Outlook& outlook)
    : weather_(outlook.world.environment.conditions), view_(outlook.view) {
  add_runways(outlook);
  std::vector<const world::Entity*> ships;
  for (const world::Entity& entity : outlook.world.entities) {
    if (entity.effects && entity.effects->wake && entity.effects->wake->is_on && entity.shown())
      ships.push_back(&entity);
  }
  std::ranges::stable_sort(ships, {}, [&](const world::Entity* it) {
    return glm::distance(it->pose.position, outlook.view.eye.position);
  });
  for (const world::Entity* ship : ships) add_wake(*ship, outlook);
}

void GroundMarks::add_runways(const Outlook& outlook) {
  constexpr double unlit_margin = 600;
  const terrain::LandUse* land = outlook.world.ground->layers().land_use();
  if (land == nullptr) return;
  const glm::dvec3& eye = outlook.view.eye.position;
  std::vector<const terrain::Runway*> nearest;
  for (const terrain::Runway& runway : land->runways()) nearest.push_back(&runway);
  std::ranges::stable_sort(nearest, {},
                           [&](const terrain::Runway* it) { return glm::distance(it->middle(), eye); });
  nearest.resize(std::min(nearest.size(), block_.runways.size()));
  // The first that was named has its marks where two cross.
  std::ranges::sort(nearest);

  for (const terrain::Runway* runway : nearest) {
    const terrain::RunwayPlan& plan = runway->plan();
    const auto& [first, last] = plan.ends;
    const glm::dvec3 from_middle = (eye - runway->middle()) * runway->axes();
    const double length = runway->length();
    block_.runways.at(block_.runway_count++) = {
        .along = {runway->axes()[0], from_middle.x + length / 2},
        .right = {runway->axes()[1], from_middle.y},
        .albedo = runway_albedos.at(static_cast<size_t>(plan.kind)),
        .painted = plan.kind >= terrain::GroundKind::concrete ? 1.0F : 0.0F,
        .size = {length, plan.width},
        .displaced = {first.displaced, last.displaced},
        .aims = {features::aiming_distance(length - first.displaced),
                 features::aiming_distance(length - last.displaced)},
        .signs = {signs_of(first.designator), signs_of(last.designator)}};
    runways_.push_back({runway->middle(), length / 2 + unlit_margin});
  }
}

void GroundMarks::add_wake(const world::Entity& ship, const Outlook& outlook) {
  constexpr int pieces = 12;
  if (block_.wake_count + pieces > std::ssize(block_.wakes)) return;
  const glm::dvec2 hull = ship.effects->wake->hull;
  const std::vector<features::Mark> way = world::way_of(ship, outlook.world, outlook.now);
  const features::SeaChart chart(outlook.place.where);
  const glm::dvec2 eye = chart.place_of(outlook.view.eye.position);
  const auto place_at = [&](double age) {
    return features::mark_at(way, to_seconds(outlook.now) - age).pose.position;
  };

  // The first piece is the fore half of the hull.
  glm::dvec3 from = ship.pose.to_parent({hull.x / 2, 0, 0});
  double from_age = 0;
  double behind = 0;
  for (int n = 0; n < pieces; ++n) {
    const double age = world::Wake::lifetime * std::pow(n / (pieces - 1.0), 1.5);
    const glm::dvec3 to = place_at(age);
    const double length = glm::distance(chart.place_of(from), chart.place_of(to));
    const double speed = glm::distance(place_at(from_age), place_at(from_age + 1));
    if (length < 0.01 || speed > 100) continue;
    block_.wakes.at(block_.wake_count++) = {
        {chart.place_of(from) - eye, chart.place_of(to) - eye},
        {behind, behind + length, from_age / world::Wake::lifetime, age / world::Wake::lifetime},
        {hull, speed, 0}};
    behind += length;
    wakes_.push_back({(from + to) / 2.0, length / 2 + 0.55 * behind + hull.y});
    from = to;
    from_age = age;
  }
}

Features GroundMarks::features_for(const terrain::TileShape& tile) const {
  const auto touches = [&](const terrain::Ball& ball) {
    const glm::dvec3 own = (ball.centre - tile.origin) * tile.axes;
    return glm::distance(own, glm::clamp(own, tile.low, tile.high)) < ball.radius;
  };
  // Pixels are narrower towards a view's corners, and longer on the water at a slant.
  const glm::dvec3 eye = (view_.eye.position - tile.origin) * tile.axes;
  const double range = glm::distance(eye, glm::clamp(eye, tile.low, tile.high));
  const double slant = std::max(range / (std::abs(eye.z - tile.low.z) + 1), 1.0);
  const bool is_near = 0.5 * range * optics::pixel_angle(view_) * std::sqrt(slant) < 3;
  const Features of_waves =
      (std::ranges::any_of(wakes_, touches) ? feature::wakes : 0) | (weather_.waves ? feature::waves : 0);
  return (std::ranges::any_of(runways_, touches) ? feature::runways : 0) |
         (tile.has_water ? feature::water | of_waves : 0) |
         (tile.has_water && of_waves != 0 && is_near ? feature::near_water : 0) |
         (weather_.wetness > 0 || weather_.snow_cover > 0 ? feature::weathered_ground : 0);
}

}  // namespace earthrise::render
