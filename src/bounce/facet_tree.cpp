#include "bounce/facet_tree.h"

#include <embree3/rtcore.h>

#include <numeric>

namespace earthrise::bounce {
namespace {

RTCRay embree_ray(const glm::vec3& from, const glm::vec3& direction, float range) {
  return {from.x, from.y, from.z, 0, direction.x, direction.y, direction.z, 0, range, ~0U, 0, 0};
}

/// Embree takes no others.
bool is_castable(const glm::vec3& from, const glm::vec3& direction, float range) {
  return glm::length(from) + glm::length(direction) < 1e15F && range > 0;
}

}  // namespace

FacetTree::FacetTree(const query::Device& device, std::span<const Facet> facets) {
  for (uint32_t i = 0; i < facets.size(); ++i) {
    for (const glm::vec3& corner : facets[i].corners) lift_ = std::max(lift_, 3e-6F * glm::length(corner));
    if (facets[i].is_solid != 0 && glm::length(facets[i].area_vector()) > 0) facets_.push_back(i);
  }
  if (facets_.empty()) return;
  const std::shared_ptr<RTCGeometryTy> geometry(rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_TRIANGLE),
                                                rtcReleaseGeometry);
  auto* corners = static_cast<glm::vec3*>(rtcSetNewGeometryBuffer(
      geometry.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(glm::vec3), 3 * facets_.size()));
  auto* indices = static_cast<uint32_t*>(rtcSetNewGeometryBuffer(
      geometry.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(uint32_t), facets_.size()));
  if (corners == nullptr || indices == nullptr) throw std::bad_alloc();
  std::iota(indices, indices + 3 * facets_.size(), 0);
  for (const uint32_t index : facets_) {
    const Facet& facet = facets[index];
    const glm::vec3 out = glm::normalize(facet.area_vector()) * (facet.is_two_sided != 0 ? 0 : lift_);
    for (const glm::vec3& corner : facet.corners) *corners++ = corner + out;
  }
  rtcCommitGeometry(geometry.get());
  scene_ = {rtcNewScene(device.get()), rtcReleaseScene};
  rtcAttachGeometry(scene_.get(), geometry.get());
  rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST);
  rtcCommitScene(scene_.get());
}

std::optional<FacetHit> FacetTree::first_hit(const glm::vec3& from, const glm::vec3& direction,
                                             float range) const {
  if (!scene_ || !is_castable(from, direction, range)) return {};
  RTCRayHit cast{.ray = embree_ray(from, direction, range), .hit = {}};
  cast.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  rtcIntersect1(scene_.get(), &context, &cast);
  if (cast.hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
  return FacetHit{facets_[cast.hit.primID], cast.ray.tfar,
                  glm::dot(direction, glm::vec3(cast.hit.Ng_x, cast.hit.Ng_y, cast.hit.Ng_z)) > 0};
}

bool FacetTree::blocks(const glm::vec3& from, const glm::vec3& direction, float range) const {
  if (!scene_ || !is_castable(from, direction, range)) return false;
  RTCRay ray = embree_ray(from, direction, range);
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  rtcOccluded1(scene_.get(), &context, &ray);
  return ray.tfar < 0;
}

}  // namespace earthrise::bounce
