#include "bench/scenes.h"

#include <algorithm>

#include "bench/setup.h"
#include "core/error.h"
#include "model/load.h"

namespace earthrise::bench {
namespace {

Scene scene_from(const Context& context, Utc utc, const LatLon& where, double above_ground,
                 const Attitude& attitude) {
  const runtime::Setup setup = basic_setup(context.rainier);
  const auto world = runtime::open_world(setup, context.log).snapshot();
  const Geodetic eye{where, world->ground->at(where).height_ellipsoid + above_ground};
  return {*world, utc, view_of(setup, make_pose(earth, eye, attitude))};
}

bool is_in_sight(const Scene& scene, const glm::dvec3& place) {
  constexpr int steps = 24;
  const glm::dvec3 offset = place - scene.view.eye.position;
  for (const glm::dvec3& inward : optics::side_normals(scene.view)) {
    if (glm::dot(offset, inward) <= 0) return false;
  }
  for (int step = 1; step < steps; ++step) {
    const Geodetic on_way = to_geodetic(earth, place - offset * std::pow(step / double{steps}, 2));
    if (on_way.height < scene.world.ground->at(on_way.where).height_ellipsoid) return false;
  }
  return true;
}

/// The nearest places in sight on a grid that lies askew to the view, at a height above the ground.
std::vector<glm::dvec3> places_in_sight(const Scene& scene, size_t count, glm::dvec2 spacing, double height) {
  constexpr double farthest = 12000;
  const Pose grid = make_pose(earth, to_geodetic(earth, scene.view.eye.position), {});
  std::vector<glm::dvec2> nodes;
  const glm::ivec2 half(farthest / spacing);
  for (int north = -half.x; north <= half.x; ++north) {
    for (int east = -half.y; east <= half.y; ++east) nodes.push_back(glm::dvec2(north, east) * spacing);
  }
  std::ranges::stable_sort(nodes, {}, [](const glm::dvec2& node) { return glm::dot(node, node); });
  std::vector<glm::dvec3> places;
  for (const glm::dvec2& node : nodes) {
    const LatLon where = to_geodetic(earth, grid.to_parent({node, 0})).where;
    const glm::dvec3 place =
        make_pose(earth, {where, scene.world.ground->at(where).height_ellipsoid + height}, {}).position;
    if (is_in_sight(scene, place)) places.push_back(place);
    if (places.size() == count) return places;
  }
  throw InputError("the night scene has room for only {} of {} lights.", places.size(), count);
}

}  // namespace

Scene day_scene(const Context& context) {
  Scene scene = scene_from(context, morning, {46.74, -121.86}, 1500, {32, -6, 0});
  const auto airliner = std::make_shared<model::Model>(model::load_model("airliner"));
  const Pose& eye = scene.view.eye;
  scene.world.entities.push_back(
      {.model = airliner,
       .radius = model::radius_of(*airliner),
       .placed = true,
       .pose = {eye.to_parent({65, 0, 8}), eye.parent_from_body * glm::angleAxis(0.7, glm::dvec3(0, 0, 1))}});
  return scene;
}

Scene night_scene(const Context& context) {
  Scene scene =
      scene_from(context, *parse_utc("2026-06-27T07:30:00Z"), {46.075, -121.05}, 400, {335, -14, 0});
  // They would slow the scene that has no lights.
  scene.world.environment.city_lights = false;
  return scene;
}

world::LightSet town_in(const Scene& night) {
  const std::array colours{model::light_colour({1, 0.42, 0.08}), model::light_colour({1, 0.72, 0.42}),
                           glm::vec3(1)};
  world::LightSet town;
  for (const glm::dvec3& place : places_in_sight(night, town_lights, {62, 62}, 10)) {
    town.lights.push_back(
        {.position = place, .colour = colours.at(town.lights.size() % 3), .intensity = 800, .range = 35});
  }
  for (const glm::dvec3& place : places_in_sight(night, town_points, {75, 20}, 6)) {
    // From 3 to 300 cd, as evenly as the golden ratio spreads them.
    const double share = glm::fract(std::numbers::phi * static_cast<double>(town.points.size()));
    town.points.push_back({.position = place,
                           .colour = colours.at(town.points.size() % 3),
                           .intensity = static_cast<float>(3 * std::pow(100, share))});
  }
  return town;
}

Scene with_lights(Scene scene, world::LightSet lights) {
  scene.world.lights = std::make_shared<world::LightGroups>(
      1, world::LightGroup{.members = std::make_shared<world::LightSet>(std::move(lights))});
  return scene;
}

}  // namespace earthrise::bench
