#include "world/footings.h"

#include "core/futures.h"
#include "features/waves.h"
#include "terrain/land/land_use.h"
#include "terrain/surface/layers.h"

namespace earthrise::world {

Footing footing_at(const terrain::Ground& ground, const LatLon& where) {
  // About half a vehicle, so that it does not tip at once over a crease.
  constexpr double reach = 1;
  const Body& body = ground.planet().body();
  const auto surface = [&](const LatLon& place) {
    const terrain::GroundSample sample = ground.at(place);
    return to_planet(
        body, {place, sample.height_ellipsoid - sample.height + sample.water_height.value_or(sample.height)});
  };
  const Pose middle{surface(where), planet_from_ned(where)};
  const auto across = [&](const glm::dvec3& way) {
    return surface(to_geodetic(body, middle.to_parent(way)).where) -
           surface(to_geodetic(body, middle.to_parent(-way)).where);
  };
  Footing footing{middle.position, glm::normalize(glm::cross(across({0, reach, 0}), across({reach, 0, 0})))};
  if (const std::optional<double> water = ground.at(where).water_height) {
    footing.kind = terrain::GroundKind::water;
    footing.is_sea = *water == 0;
  } else if (const terrain::LandUse* land = ground.layers().land_use()) {
    footing.kind = land->kind_at(where);
  }
  return footing;
}

Footing afloat(const Footing& still, const Entity& entity, const Environment& around, RunTime time) {
  const features::Waves* waves = around.conditions.waves.get();
  if (!still.is_sea || waves == nullptr) return still;

  const Geodetic place = to_geodetic(earth, entity.pose.position);
  const glm::dvec3 foot =
      entity.pose.position - still.normal * glm::dot(entity.pose.position - still.point, still.normal);
  const glm::dquat facing =
      planet_from_ned(place.where) * ned_from_body({attitude_of(earth, entity.pose).heading, 0, 0});
  const glm::dvec2 hull = entity.effects && entity.effects->wake ? entity.effects->wake->hull
                                                                 : glm::dvec2(1.5, 0.6) * entity.radius;
  const glm::dvec2 reach = glm::max(hull * glm::dvec2(0.35, 0.5), 0.1);
  const auto surface = [&](double ahead, double right) {
    const glm::dvec3 point = foot + facing * glm::dvec3(ahead, right, 0);
    return point + still.normal * waves->height_at(to_geodetic(earth, point).where, to_seconds(time));
  };
  const glm::dvec3 bow = surface(reach.x, 0);
  const glm::dvec3 stern = surface(-reach.x, 0);
  const glm::dvec3 right = surface(0, reach.y);
  const glm::dvec3 left = surface(0, -reach.y);
  return {(bow + stern + right + left) / 4.0, glm::normalize(glm::cross(right - left, bow - stern)),
          still.kind, true};
}

Pose stood_on(const Footing& footing, const Pose& pose, Clamp clamp, const Body& body) {
  const Geodetic place = to_geodetic(body, pose.position);
  const glm::dvec3 up = up_at(place.where);
  const glm::dvec3 foot = pose.position - up * place.height;
  const double ground = glm::dot(footing.point - foot, footing.normal) / glm::dot(up, footing.normal);
  Pose stood{pose.position + up * ground, pose.parent_from_body};
  if (clamp != Clamp::conformal) return stood;

  // Seen from above, its heading stays.
  const glm::dquat facing =
      planet_from_ned(place.where) * ned_from_body({attitude_of(body, pose).heading, 0, 0});
  const glm::dvec3 ahead = glm::normalize(glm::cross(footing.normal, facing * glm::dvec3(0, 1, 0)));
  const glm::dquat on_slope =
      glm::quat_cast(glm::dmat3(ahead, glm::cross(ahead, footing.normal), -footing.normal));
  stood.parent_from_body = on_slope * glm::conjugate(facing) * pose.parent_from_body;
  return stood;
}

std::optional<Footing> Footings::under(const Entity& entity, const terrain::Ground& ground,
                                       const LatLon& where) {
  // Radians around the planet: a few hundred metres.
  constexpr double leap = 1e-4;
  if (told_) return told_->contains(entity.label) ? std::optional(told_->at(entity.label)) : std::nullopt;
  if (std::exchange(ground_, &ground) != &ground) {
    known_.clear();
    coming_ = {};
  }
  if (may_take(coming_, false)) known_ = coming_.get();
  asked_.emplace_back(entity.label, where);
  const auto found = known_.find(entity.label);
  if (found == known_.end() ||
      glm::distance(glm::normalize(found->second.point), glm::normalize(entity.pose.position)) > leap)
    return {};
  return given_[entity.label] = found->second;
}

void Footings::look_up(const std::shared_ptr<const terrain::Ground>& ground) {
  if (!asked_.empty() && !coming_.valid()) {
    coming_ = worker_.add([ground, asked = asked_] {
      Known found;
      for (const auto& [label, where] : asked) found[label] = footing_at(*ground, where);
      return found;
    });
  }
  asked_.clear();
}

}  // namespace earthrise::world
