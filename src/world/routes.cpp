#include "world/routes.h"

#include <algorithm>

#include "command/fields.h"
#include "core/error.h"
#include "world/fittings.h"
#include "world/local_frame.h"

namespace earthrise::world {
namespace {
namespace routing {

ControlPoint control_point(const command::PathPoint& words, const Snapshot& world, const FrameSource& frame,
                           bool is_centre) {
  const Planet& planet = world.ground->planet();
  if (words.has_pos() == words.has_at() || (words.has_turn() && (words.has_rot() || words.has_pos())))
    throw InputError("each point needs pos or at. It may have rot, or with at a turn.");
  if (words.has_pos() && !world.has_planet)
    throw InputError(
        "there is no planet, so pos cannot place its points. Give at=\"x,y,z\", or name a terrain.");
  const Attitude attitude{words.rot().heading(), words.rot().pitch(), words.rot().roll()};
  const glm::dvec3 at(words.at().x(), words.at().y(), words.at().z());
  const LatLon where{words.pos().lat(), words.pos().lon()};
  const command::Quaternion& turn = words.turn();
  const Pose pose =
      words.has_pos()
          ? make_pose(planet.body(), {where, words.pos().height() + planet.sea_level(where)}, attitude)
      : words.has_rot()
          ? frame().eye_at(at, attitude, planet.body())
          : frame().to_planet({at, {words.has_turn() ? turn.w() : 1, turn.x(), turn.y(), turn.z()}});
  return {
      pose.position,
      words.has_rot() || words.has_turn() || is_centre ? std::optional(pose.parent_from_body) : std::nullopt,
      words.speed()};
}

std::shared_ptr<const Trail> trail_along(const Route& route, const Entity& entity, RunTime time) {
  constexpr int count = 200;
  auto trail = std::make_shared<Trail>(*entity.trail);
  trail->points.clear();
  double back = 0;
  for (int n = 0; n < count && back <= to_seconds(time); ++n) {
    const Spline::State state = route.at(time, entity.lead - back);
    trail->points.push_back(state.pose.position);
    back += std::min(trail->length / count / std::max(glm::length(state.velocity), 1e-9),
                     route.spline->duration() / 50);
  }
  std::ranges::reverse(trail->points);
  return trail;
}

std::shared_ptr<const Effects> effects_along(const Route& route, const Entity& entity, const Snapshot& world,
                                             RunTime time) {
  auto effects = std::make_shared<Effects>(*entity.effects);
  effects->marks.clear();
  effects->course.reset();
  const double stride = effects->stride();
  for (auto n = static_cast<int64_t>((to_seconds(time) - effects->memory()) / stride) - 1;
       static_cast<double>(n) * stride < to_seconds(time); ++n) {
    const RunTime then = from_seconds(static_cast<double>(n) * stride);
    effects->marks.push_back(
        {to_seconds(then), route.at(then, entity.lead).pose, world.environment.drift_at(0, then)});
  }
  return effects;
}

}  // namespace routing
}  // namespace

void Route::lay(const Body& body) {
  try {
    spline = std::make_shared<const Spline>(plan, [body, fixed = up](const glm::dvec3& position) {
      return fixed ? *fixed : up_at(to_geodetic(body, position).where);
    });
  } catch (const std::invalid_argument& error) {
    throw InputError("{}", error.what());
  }
}

Route route_after(const Route* before, const command::Path& change, const Snapshot& world,
                  const FrameSource& frame) {
  command::Path words = before != nullptr ? *before->words : command::Path();
  command::overwrite(words, change);
  const bool is_circle = words.type() == command::Path::TYPE_CIRCLE;
  if (!command::Path::Type_IsValid(words.type()))
    throw InputError("its type is unknown. Install a newer Earthrise.");
  Route route{.plan = {.curve = static_cast<Curve>(words.type()),
                       .is_closed = words.closed(),
                       .loops = words.has_loop() ? words.loop() : words.closed() || is_circle,
                       .radius = words.radius()}};
  for (const command::PathPoint& point : words.point()) {
    if (!point.has_speed() && !words.has_speed() && (words.point_size() > 1 || is_circle))
      throw InputError("a point has no speed. Give one to it, or to the path.");
    route.plan.points.push_back(
        routing::control_point(point, world, frame, is_circle || words.point_size() == 1));
    if (!point.has_speed()) route.plan.points.back().speed = words.speed();
  }
  if (!world.has_planet) route.up = frame().pose.parent_from_body * frame().up;
  route.words = std::make_shared<const command::Path>(std::move(words));
  route.lay(world.ground->planet().body());
  return route;
}

const Route* route_named(const Snapshot& world, const std::string& name) {
  return name.empty() ? nullptr : find_named(fittings_of(world).routes, name);
}

bool follow_path(Entity& entity, const Snapshot& world, RunTime time) {
  const Route* route = route_named(world, entity.path);
  if (route == nullptr) return false;
  const Spline::State state = route->at(time, entity.lead);
  entity.pose = state.pose;
  entity.velocity = state.velocity;
  entity.placed = true;
  if (entity.clamp != Clamp::none) {
    const Body& body = world.ground->planet().body();
    entity.pose.position = to_planet(body, {to_geodetic(body, state.pose.position).where, 0});
  }
  if (entity.trail) entity.trail = routing::trail_along(*route, entity, time);
  if (entity.effects && entity.effects->memory() > 0)
    entity.effects = routing::effects_along(*route, entity, world, time);
  return true;
}

}  // namespace earthrise::world
