#include "link/cigi/answers.h"

#include <algorithm>

#include "command/poses.h"
#include "link/cigi/codec.h"
#include "link/cigi/overlap.h"
#include "link/cigi/tuples.h"
#include "world/articulate.h"
#include "world/mounts.h"
#include "world/views.h"

namespace earthrise::link::cigi {
namespace {

enum Material : uint32_t { land_material, water_material, entity_material };
enum ObjectClass { entity_object, part_object, view_object, group_object };
enum PositionSystem { geodetic_system, parent_system, submodel_system };

uint32_t material_of(const query::Hit& hit) {
  if (hit.entity) return entity_material;
  return hit.is_water ? water_material : land_material;
}

/// Azimuth and elevation.
glm::dvec2 bearing_of(const glm::dvec3& normal, const LatLon& where) {
  const glm::dvec3 ned = glm::conjugate(planet_from_ned(where)) * normal;
  const double level = std::hypot(ned.x, ned.y);
  return glm::degrees(glm::dvec2(level > 1e-9 ? std::atan2(ned.y, ned.x) : 0, std::atan2(-ned.z, level)));
}

Packet as_asked(const LosExtendedResponse& full, bool is_extended) {
  if (is_extended) return full;
  return LosResponse{full.request_id, full.host_frame_lsn, full.response_count, full.entity_id,
                     full.valid,      full.entity_valid,   full.visible,        full.range};
}

Pose carried_by(const Pose& carrier, const Pose& pose) {
  return {carrier.to_parent(pose.position), carrier.parent_from_body * pose.parent_from_body};
}

Pose seen_from(const Pose& carrier, const Pose& pose) {
  const glm::dquat back = glm::conjugate(carrier.parent_from_body);
  return {back * (pose.position - carrier.position), back * pose.parent_from_body};
}

/// A pose in the planet frame, and the entity that carries it, if any.
struct Whereabouts {
  Pose pose;
  const world::Entity* carrier = nullptr;
};

std::optional<Whereabouts> whereabouts_of_view(const world::Snapshot& world, int number) {
  const auto seat = world::place_view(world, number).seat;
  if (!seat) return {};
  const world::Entity& carrier = world.entities[seat->first];
  return Whereabouts{carried_by(carrier.pose, seat->second), &carrier};
}

std::optional<Whereabouts> whereabouts_of_group(const world::Snapshot& world, int number) {
  if (!world.views || !world.views->groups.contains(number)) return {};
  const command::View& group = world.views->groups.at(number);
  const auto carrier = std::ranges::find(world.entities, group.entity(), &world::Entity::name);
  if (carrier == world.entities.end() || !carrier->placed) return {};
  const Pose seat{{group.x(), group.y(), group.z()},
                  ned_from_body({group.yaw(), group.pitch(), group.roll()})};
  return Whereabouts{carried_by(carrier->pose, seat), &*carrier};
}

/// Of the point that it turns about. Its own freedoms go into `response`.
std::optional<Whereabouts> whereabouts_of_part(const world::Entity& entity, const std::string& name,
                                               RunTime now, PositionResponse& response) {
  const std::vector<int> controls = world::find_controls(*entity.model, model::Control::Kind::part, name);
  if (controls.empty()) return {};
  const std::optional<world::Mount> mount =
      world::mount_on(entity, {entity.model->controls[controls.front()].name});
  if (!mount) return {};
  std::vector<double> values;
  world::values_at(entity, now, values);
  std::array<double, 7> own{};
  for (const int control : controls)
    own.at(static_cast<size_t>(entity.model->controls[control].freedom)) = values[control];
  response.at = {own[1], own[2], own[3]};
  response.angles = to_angles({own[4], own[5], own[6]});
  return Whereabouts{world::carried_pose(entity, mount->node, values, mount->pose), &entity};
}

}  // namespace

Answerer::Answerer(const query::Scene& scene, const Terms& terms)
    : scene_(scene), body_(scene.world().ground->planet().body()), terms_(terms) {
  for (const world::Entity& each : scene.world().entities) {
    if (each.placed && each.index >= terms.first_index) entities_[each.index - terms.first_index] = &each;
  }
}

std::optional<Packet> Answerer::answer(const Request& request) const {
  return std::visit([this](const auto& each) { return answer_to(each); }, request);
}

std::optional<Packet> Answerer::answer_to(const HatHotRequest& request) const {
  enum Type { hat, hot };
  HatHotExtendedResponse full{request.request_id, frame_nibble()};
  const bool has_no_height = request.request_type == hot && !request.coordinate_system;
  if (const auto point = point_of(has_no_height ? glm::dvec3(request.at.x, request.at.y, 0) : request.at,
                                  request.coordinate_system, request.entity_id)) {
    const Geodetic place = to_geodetic(body_, *point);
    const query::Footing footing = scene_.footing_at(place.where);
    const double surface = footing.water_height.value_or(footing.height);
    const glm::dvec2 normal =
        footing.water_height ? glm::dvec2(0, 90) : bearing_of(footing.normal, place.where);
    full.valid = footing.has_data;
    full.hat = place.height - surface;
    full.hot = surface - datum_at(place.where);
    full.normal_azimuth = normal.x;
    full.normal_elevation = normal.y;
    full.material = footing.water_height ? water_material : land_material;
  }
  if (request.request_type > hot) return full;
  return HatHotResponse{full.request_id, full.host_frame_lsn, full.valid, request.request_type == hot,
                        request.request_type == hot ? full.hot : full.hat};
}

std::optional<Packet> Answerer::answer_to(const LosSegmentRequest& request) const {
  LosExtendedResponse response{request.request_id, frame_nibble(), 1};
  const auto from = point_of(request.source, request.source_system, request.source_entity_id);
  const auto to = point_of(request.dest, request.dest_system,
                           request.dest_entity_valid ? request.dest_entity_id : request.source_entity_id);
  if (!from || !to) return as_asked(response, request.request_type);
  query::Segment segment{*from, *to};
  if (request.source_system) segment.ignored = entity(request.source_entity_id)->id;
  if (const std::optional<query::Hit> hit = scene_.first_hit(segment)) {
    take_hit(*hit, request.response_system, response);
  } else {
    response.valid = response.visible = true;
    response.range = glm::distance(*from, *to);
    response.at = place_of(*to);
  }
  return as_asked(response, request.request_type);
}

std::optional<Packet> Answerer::answer_to(const LosVectorRequest& request) const {
  LosExtendedResponse response{request.request_id, frame_nibble(), 1};
  const auto from = point_of(request.source, request.source_system, request.entity_id);
  const double nearest = std::max(request.min_range, 0.0);
  const double furthest = std::min(request.max_range, command::highest_height);
  if (!from || furthest <= nearest) return as_asked(response, request.request_type);
  const world::Entity* source = request.source_system ? entity(request.entity_id) : nullptr;
  const glm::dquat axes = source != nullptr ? source->pose.parent_from_body
                                            : planet_from_ned({request.source.x, request.source.y});
  const glm::dvec3 along = axes * ned_from_body({request.azimuth, request.elevation}) * glm::dvec3(1, 0, 0);
  query::Segment segment{*from + along * nearest, *from + along * furthest};
  if (source != nullptr) segment.ignored = source->id;
  if (const std::optional<query::Hit> hit = scene_.first_hit(segment)) {
    take_hit(*hit, request.response_system, response);
    response.range += nearest;
  }
  return as_asked(response, request.request_type);
}

void Answerer::take_hit(const query::Hit& hit, bool in_body_axes, LosExtendedResponse& response) const {
  const std::optional<int> id = host_id_of(hit);
  const glm::dvec3 place = place_of(hit.point);
  const glm::dvec2 normal = bearing_of(hit.normal, {place.x, place.y});
  response.valid = response.range_valid = true;
  response.entity_valid = id.has_value();
  response.entity_id = id.value_or(0);
  response.range = hit.range;
  response.at = id && in_body_axes ? seen_from(entity(*id)->pose, {hit.point}).position : place;
  response.alpha = 255;
  response.material = material_of(hit);
  response.normal_azimuth = normal.x;
  response.normal_elevation = normal.y;
}

std::optional<Packet> Answerer::answer_to(const NamedPositionRequest& request) const {
  PositionResponse response{request.object_id, request.part_id, request.object_class};
  const world::Snapshot& world = scene_.world();
  std::optional<Whereabouts> found;
  if (request.object_class == view_object) found = whereabouts_of_view(world, request.object_id);
  if (request.object_class == group_object) found = whereabouts_of_group(world, request.object_id);
  if (const world::Entity* object = entity(request.object_id)) {
    if (request.object_class == part_object)
      found = whereabouts_of_part(*object, request.part, scene_.now(), response);
    if (request.object_class == entity_object)
      found = {object->pose, object->mount ? &world.entities[object->mount->parent] : nullptr};
  }
  if (!found) return {};
  if (request.coordinate_system == submodel_system && request.object_class == part_object) {
    response.coordinate_system = submodel_system;
  } else if (request.coordinate_system != geodetic_system && found->carrier != nullptr) {
    const Pose carried = seen_from(found->carrier->pose, found->pose);
    response.coordinate_system = parent_system;
    response.at = carried.position;
    response.angles = to_angles(attitude_of(carried.parent_from_body));
  } else {
    response.at = place_of(found->pose.position);
    response.angles = to_angles(attitude_of(body_, found->pose));
  }
  return response;
}

std::optional<Packet> Answerer::answer_to(const CollisionSegmentDefinition& segment) const {
  const auto from = point_of(segment.from, true, segment.entity_id);
  const auto to = point_of(segment.to, true, segment.entity_id);
  if (!from || !to || !entity(segment.entity_id)->shown()) return {};
  const std::optional<query::Hit> hit = scene_.first_hit({*from, *to, 0, entity(segment.entity_id)->id});
  if (!hit) return {};
  const std::optional<int> id = host_id_of(*hit);
  return CollisionSegmentNotification{segment.entity_id, segment.segment_id, id.value_or(0),
                                      id.has_value(),    material_of(*hit),  hit->range};
}

std::vector<CollisionVolumeNotification> Answerer::meetings(std::span<const Volume> volumes,
                                                            size_t most) const {
  std::vector<std::pair<const Volume*, BoxOrBall>> placed;
  placed.reserve(volumes.size());
  for (const Volume& volume : volumes) {
    const CollisionVolumeDefinition& shape = volume.shape;
    const world::Entity* owner = entity(shape.entity_id);
    if (owner == nullptr || !owner->shown()) continue;
    const Pose pose = carried_by(owner->pose, {shape.centre, ned_from_body(to_attitude(shape.angles))});
    const glm::dvec3 size = glm::abs(glm::dvec3(shape.depth, shape.width, shape.height_or_radius));
    placed.emplace_back(
        &volume, shape.volume_type ? BoxOrBall{pose, size / 2.0} : BoxOrBall{pose, glm::dvec3(0), size.z});
  }
  std::vector<CollisionVolumeNotification> found;
  for (const auto& [own, own_box] : placed) {
    if (!own->reports) continue;
    for (const auto& [other, other_box] : placed) {
      if (found.size() >= most || own->shape.entity_id == other->shape.entity_id ||
          !overlap(own_box, other_box))
        continue;
      found.push_back(
          {own->shape.entity_id, own->shape.volume_id, other->shape.entity_id, other->shape.volume_id, true});
    }
  }
  return found;
}

const world::Entity* Answerer::entity(int id) const {
  const auto found = entities_.find(id);
  return found != entities_.end() ? found->second : nullptr;
}

std::optional<int> Answerer::host_id_of(const query::Hit& hit) const {
  const int id = hit.entity ? scene_.world().entities[*hit.entity].index - terms_.first_index : -1;
  return id <= highest_id && entity(id) != nullptr ? std::optional(id) : std::nullopt;
}

std::optional<glm::dvec3> Answerer::point_of(const glm::dvec3& at, bool is_on_entity, int id) const {
  if (is_on_entity) {
    if (entity(id) == nullptr || glm::length(at) > command::highest_height) return {};
    return entity(id)->pose.to_parent(at);
  }
  if (!command::is_valid({.lat = at.x, .lon = at.y, .height = at.z})) return {};
  return to_planet(body_, {{at.x, at.y}, at.z + datum_at({at.x, at.y})});
}

glm::dvec3 Answerer::place_of(const glm::dvec3& point) const {
  const Geodetic place = to_geodetic(body_, point);
  return {place.where.lat, place.where.lon, place.height - datum_at(place.where)};
}

double Answerer::datum_at(const LatLon& where) const {
  return terms_.datum == command::DATUM_ELLIPSOID ? 0 : scene_.world().ground->planet().sea_level(where);
}

}  // namespace earthrise::link::cigi
