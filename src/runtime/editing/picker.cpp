#include "runtime/editing/picker.h"

#include "core/futures.h"
#include "world/cameras.h"
#include "world/fittings.h"
#include "world/local_frame.h"

namespace earthrise::runtime {
namespace {

std::optional<Pick> pick_along(const query::Scene& scene, const query::Segment& ray) {
  const world::Snapshot& world = scene.world();
  const std::optional<query::Hit> hit = scene.first_hit(ray);
  if (hit) {
    return Pick{
        hit->point,
        glm::degrees(std::acos(std::clamp(glm::dot(hit->normal, up_in(world, hit->point)), -1.0, 1.0))),
        hit->range, hit->entity ? world.entities[*hit->entity].name : ""};
  }
  if (world.has_planet) return {};
  const glm::dvec3 way = glm::normalize(ray.to - ray.from);
  const double range =
      (world.frame->floor - height_of_place(world, ray.from)) / glm::dot(way, up_in(world, ray.from));
  return range > 0 && range < 1e6 ? std::optional(Pick{ray.from + way * range, 0, range}) : std::nullopt;
}

}  // namespace

void Picker::ask(const Sight& sight, glm::dvec2 pixel, const std::string& ignored, Then then) {
  const glm::dvec3 eye = sight.view.eye.position;
  const world::Entity* passed = ignored.empty() ? nullptr : carrier_named(*sight.world, ignored);
  const query::Segment ray{
      .from = eye,
      .to = eye + sight.ray_through(pixel) * (sight.world->has_planet ? glm::length(eye) : 1e5),
      .ignored = passed != nullptr ? passed->id : sight.inside};
  waiting_.emplace_back(
      worker_.add([this, sight, ray] { return pick_along({rays_, sight.world, sight.time}, ray); }),
      std::move(then));
}

void Picker::deliver() {
  while (!waiting_.empty() && may_take(waiting_.front().first, false)) {
    auto [answer, then] = std::move(waiting_.front());
    waiting_.pop_front();
    then(answer.get());
  }
}

}  // namespace earthrise::runtime
