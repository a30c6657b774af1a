#include "render/lights/gather.h"

#include <algorithm>
#include <span>

#include "core/luminance.h"
#include "render/lights/carrier.h"

namespace earthrise::render {
namespace {

/// Lights that share a frame and a dimmer.
template <class Lamp>
struct LightBatch {
  std::span<const Lamp> lamps;
  float level = 1;
  /// Null for fixed lights.
  const world::Entity* entity = nullptr;
  Pose pose;

  [[nodiscard]] bool is_lit(const Lamp& lamp, double seconds) const {
    return lamp.intensity > 0 && (entity == nullptr || entity->circuits.feed(lamp.circuit)) &&
           lamp.flash.is_lit(seconds);
  }
};

/// Those of one kind, by their list in a set and in a model. Only the entities that are `wanted` count.
template <class Lamp, class Predicate>
std::vector<LightBatch<Lamp>> live_batches(const world::Snapshot& snapshot, LightCarrier carrier,
                                           std::vector<Lamp> world::LightSet::* of_set,
                                           std::vector<Lamp> model::Model::* of_model,
                                           const Predicate& wanted) {
  std::vector<LightBatch<Lamp>> batches;
  const auto add_groups = [&](const world::LightGroups* groups, const world::Entity* entity) {
    if (groups == nullptr) return;
    for (const world::LightGroup& group : *groups) {
      if (group.level > 0)
        batches.push_back(
            {*group.members.*of_set, group.level, entity, entity != nullptr ? entity->pose : Pose()});
    }
  };
  add_groups(snapshot.lights.get(), nullptr);
  for (const world::Entity& entity : snapshot.entities) {
    if (!entity.shown() || !wanted(entity)) continue;
    const std::vector<Lamp>& own = *entity.model.*of_model;
    for (auto first = own.begin(); first != own.end();) {
      const auto end =
          std::find_if(first, own.end(), [&](const Lamp& lamp) { return lamp.node != first->node; });
      if (const std::optional<Pose> pose = carrier.pose_of(entity, first->node))
        batches.push_back({{first, end}, 1, &entity, *pose});
      first = end;
    }
    add_groups(entity.lights.get(), &entity);
  }
  return batches;
}

optics::View with_margin(optics::View view, double pixels) {
  optics::Frustum& edges = view.frustum;
  const double across = pixels * (edges.right - edges.left) / view.width;
  const double down = pixels * (edges.top - edges.bottom) / view.height;
  edges = {edges.left - across, edges.right + across, edges.bottom - down, edges.top + down};
  return view;
}

}  // namespace

LitLights gather_lights(const world::Snapshot& snapshot, const glm::dvec3& eye, RunTime now) {
  const double seconds = to_seconds(now);
  const glm::dquat planet_from_level =
      planet_from_ned(to_geodetic(snapshot.ground->planet().body(), eye).where);
  LitLights lit;
  for (const auto& batch : live_batches(snapshot, {eye, 1, now}, &world::LightSet::lights,
                                        &model::Model::lights, [](const world::Entity&) { return true; })) {
    const Pose& pose = batch.pose;
    const glm::dmat3 planet_from_batch = glm::mat3_cast(pose.parent_from_body);
    for (const model::Light& light : batch.lamps) {
      if (!batch.is_lit(light, seconds)) continue;
      const glm::vec3 strength = light.colour * (light.intensity * batch.level);
      const glm::dvec3 axis = planet_from_batch * light.direction;
      const double steady_lux = light.flash.period > 0 ? 0 : luminance(strength);
      if (light.kind == model::LightKind::ambient) {
        lit.ambient += strength;
        lit.steady_lux += steady_lux;
      } else if (light.kind == model::LightKind::directional) {
        const glm::dvec3 shining = batch.entity != nullptr ? axis : planet_from_level * axis;
        lit.directional.push_back({-shining, strength});
        // A low light still falls fully on slopes and walls.
        lit.steady_lux +=
            steady_lux * std::max(glm::dot(shining, planet_from_level * glm::dvec3(0, 0, 1)), 0.3);
      } else {
        if (light.shadows) lit.casters.push_back(lit.local.size());
        const glm::dvec3 offset = pose.position - eye + planet_from_batch * light.position;
        lit.local.push_back(make_local_light(light, offset, axis, batch.level));
        lit.carriers.push_back(batch.entity);
      }
    }
  }
  if (snapshot.lights) {
    for (const world::LightGroup& group : *snapshot.lights) lit.steady_lux += group.worn_lux;
  }
  std::ranges::stable_sort(lit.casters, {},
                           [&](uint32_t index) { return glm::length(lit.local[index].offset); });
  return lit;
}

std::vector<SeenPoint> gather_points(const world::Snapshot& snapshot, const optics::View& view, RunTime now,
                                     double margin, std::optional<uint32_t> hidden_entity) {
  const double seconds = to_seconds(now);
  const std::array<glm::dvec3, 4> normals = optics::side_normals(with_margin(view, margin));
  std::vector<SeenPoint> seen;
  const LightCarrier carrier(view.eye.position, model::range_scale_for(optics::pixel_angle(view)), now);
  for (const auto& batch :
       live_batches(snapshot, carrier, &world::LightSet::points, &model::Model::light_points,
                    [&](const world::Entity& entity) { return entity.id != hidden_entity; })) {
    // The eye and its planes move into the batch's frame, so that only the points that are seen move out.
    const Pose& pose = batch.pose;
    const glm::dmat3 planet_from_batch = glm::mat3_cast(pose.parent_from_body);
    const glm::dmat3 batch_from_planet = glm::transpose(planet_from_batch);
    const glm::dvec3 eye = batch_from_planet * (view.eye.position - pose.position);
    const glm::mat3x4 depths_inside =
        glm::transpose(batch_from_planet * glm::dmat4x3(normals[0], normals[1], normals[2], normals[3]));
    const glm::mat3 turn = planet_from_batch;
    for (const model::LightPoint& point : batch.lamps) {
      const glm::vec3 offset = point.position - eye;
      if (glm::any(glm::lessThan(depths_inside * offset, glm::vec4(-point.size / 2)))) continue;
      const float range = glm::length(offset);
      if (range < optics::near_plane || !batch.is_lit(point, seconds)) continue;
      const glm::vec3 candela = model::intensity_towards(point, offset * (-1 / range)) * batch.level;
      if (candela != glm::vec3(0)) seen.push_back({turn * offset, point.size, candela, range});
    }
  }
  return seen;
}

}  // namespace earthrise::render
