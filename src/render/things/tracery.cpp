#include "render/things/tracery.h"

#include <algorithm>

#include "model/forms/sweeps.h"
#include "render/things/look.h"

namespace earthrise::render {
namespace {
namespace tracing {

using model::forms::Knot;

/// Added to the id of the entity that they belong to.
constexpr uint32_t trace_ids = 1U << 30;
constexpr uint32_t dart_ids = 1U << 29;

/// `mesh` is about the owner's position, along the planet's axes.
world::Entity drawn_with(const world::Entity& owner, uint32_t ids, model::Mesh mesh, model::Shading shading) {
  world::Entity entity{.id = owner.id + ids, .label = unlabelled, .placed = !mesh.indices.empty()};
  entity.pose.position = owner.pose.position;
  for (const model::Vertex& vertex : mesh.vertices)
    entity.radius = std::max(entity.radius, glm::length(glm::dvec3(vertex.position)));
  model::Model model = model::forms::model_of(std::move(mesh), {.shading = shading});
  model.is_fleeting = true;
  entity.model = std::make_shared<const model::Model>(std::move(model));
  return entity;
}

/// From the entity backwards, without the points that the eye could not tell from the last.
std::vector<Knot> knots_of(const world::Entity& entity, const optics::View& view) {
  const world::Trail& trail = *entity.trail;
  const double pixel_angle = optics::pixel_angle(view);
  const auto knot_at = [&](const glm::dvec3& point) {
    const double least_radius = 0.65 * pixel_angle * glm::distance(point, view.eye.position);
    return Knot{point - entity.pose.position, static_cast<float>(std::max(trail.width / 2, least_radius))};
  };
  glm::dvec3 last = entity.pose.position;
  std::vector<Knot> knots{knot_at(last)};
  double left = trail.length;
  for (size_t n = trail.points.size(); n-- > 0 && left > 0;) {
    const double step = glm::distance(last, trail.points[n]);
    last = step > left ? glm::mix(last, trail.points[n], left / step) : trail.points[n];
    left -= step;
    const Knot knot = knot_at(last);
    if (n == 0 || left <= 0 || glm::distance(knot.at, knots.back().at) > 1.5F * knot.radius)
      knots.push_back(knot);
  }
  return knots;
}

/// It is unlit, so that it shows by night too, and only darkened towards its edges.
world::Entity trace_of(const world::Entity& entity, const optics::View& view) {
  constexpr int sides = 8;
  model::Mesh tube;
  model::forms::add_tube(tube, knots_of(entity, view), sides);
  const glm::vec3 eye = view.eye.position - entity.pose.position;
  for (model::Vertex& vertex : tube.vertices) {
    const glm::vec3 to_eye = eye - vertex.position;
    const float facing = std::abs(glm::dot(vertex.normal, to_eye)) / (glm::length(to_eye) + 1e-20F);
    vertex.colour = {entity.trail->colour * std::min(0.6F + 0.5F * facing, 1.0F), 1};
  }
  return drawn_with(entity, trace_ids, std::move(tube), model::Shading::unlit);
}

/// The middle line of a flow, about its position and along the planet's axes.
class Channel {
 public:
  explicit Channel(const world::Entity& flow) {
    const glm::dmat3 placed = glm::mat3_cast(flow.pose.parent_from_body) * flow.body_from_model;
    const std::vector<glm::vec3> unit{{0, 0, 0}, {1, 0, 0}};
    const model::SharedList<glm::vec3>& given = flow.thing->design.points;
    for (const glm::dvec3 own : given && !given->empty() ? *given : unit) {
      const glm::dvec3 point = placed * own;
      lengths_.push_back(points_.empty() ? 0 : lengths_.back() + glm::distance(points_.back(), point));
      points_.push_back(point);
    }
  }

  [[nodiscard]] double length() const { return lengths_.back(); }
  [[nodiscard]] glm::dvec3 at(double along) const {
    const size_t next = std::ranges::upper_bound(lengths_, std::max(along, 0.0)) - lengths_.begin();
    if (next == points_.size()) return points_.back();
    return glm::mix(points_[next], points_[next - 1],
                    (lengths_[next] - along) / (lengths_[next] - lengths_[next - 1]));
  }

 private:
  std::vector<glm::dvec3> points_;
  std::vector<double> lengths_;
};

/// They point the way that they move, and dwindle at both ends of the tube.
world::Entity darts_of(const world::Entity& flow, RunTime now) {
  constexpr int sides = 16;
  constexpr int most_darts = 200;
  const Channel channel(flow);
  const world::Running& travel = flow.thing->travel;
  const double width = std::max(flow.thing->design.size.y, 1e-7);
  const double spacing = std::max(2.5 * width, channel.length() / most_darts);
  const double first = glm::fract(travel.at(now) / spacing) * spacing;
  model::Mesh darts;
  for (int n = 0; n <= most_darts && first + n * spacing < channel.length(); ++n) {
    const double middle = first + n * spacing;
    const double half = std::min({0.65 * width, middle, channel.length() - middle});
    const double ahead = std::copysign(half, travel.rate < 0 ? -1.0 : 1.0);
    const std::array<Knot, 2> cone{
        {{channel.at(middle - ahead), static_cast<float>(0.55 * half)}, {channel.at(middle + ahead), 0}}};
    model::forms::add_tube(darts, cone, sides);
  }
  world::Entity entity = drawn_with(flow, dart_ids, std::move(darts), model::Shading::pbr);
  const Look look = look_of(flow).value_or(Look());
  entity.coat = {.colour = look.colour, .gloss = look.gloss};
  return entity;
}

}  // namespace tracing
}  // namespace

std::vector<world::Entity> tracery_of(const world::Snapshot& world, const optics::View& view, RunTime now) {
  std::vector<world::Entity> tracery;
  for (const world::Entity& entity : world.entities) {
    if (entity.trail && entity.shown()) tracery.push_back(tracing::trace_of(entity, view));
    if (entity.thing && entity.thing->design.form == model::Form::flow && entity.shown())
      tracery.push_back(tracing::darts_of(entity, now));
  }
  return tracery;
}

}  // namespace earthrise::render
