#include "query/solids/triangles.h"

#include <embree3/rtcore.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "core/error.h"

namespace earthrise::query {
namespace {

/// No less than the most by which it lengthens anything.
double greatest_stretch(const glm::dmat3& transform) {
  const glm::dmat3 squared = glm::transpose(transform) * transform;
  const auto sum = [&](int i) { return glm::dot(glm::abs(squared[i]), glm::dvec3(1)); };
  return std::sqrt(std::max({sum(0), sum(1), sum(2)}));
}

struct Filter {
  RTCIntersectContext context;
  const int* nodes;
  const uint8_t* shown;
};

void pass_hidden(const RTCFilterFunctionNArguments* arguments) {
  const auto* filter = reinterpret_cast<const Filter*>(arguments->context);
  for (unsigned i = 0; i < arguments->N; ++i) {
    if (arguments->valid[i] != 0 &&
        filter->shown[filter->nodes[RTCHitN_primID(arguments->hit, arguments->N, i)]] == 0)
      arguments->valid[i] = 0;
  }
}

}  // namespace

Device make_device() {
  // Trees are built by whoever asks, and so always come out alike.
  RTCDevice device = rtcNewDevice("threads=1");
  if (device == nullptr) throw InputError("Embree cannot start on this processor.");
  return {device, rtcReleaseDevice};
}

void Soup::add(std::span<const glm::dvec3> triangles, int node) {
  constexpr double furthest = 1e12;
  for (size_t i = 0; i + 2 < triangles.size(); i += 3) {
    const std::span<const glm::dvec3> three = triangles.subspan(i, 3);
    if (!(glm::length(three[0]) + glm::length(three[1]) + glm::length(three[2]) < furthest)) continue;
    corners.insert(corners.end(), three.begin(), three.end());
    nodes.push_back(node);
  }
}

Triangles::Triangles(const Device& device, Soup soup)
    : soup_(std::move(soup)), scene_(rtcNewScene(device.get()), rtcReleaseScene) {
  glm::vec3 low = soup_.corners.front();
  glm::vec3 high = low;
  for (const glm::vec3& corner : soup_.corners) {
    low = glm::min(low, corner);
    high = glm::max(high, corner);
  }
  centre_ = glm::dvec3(low + high) / 2.0;
  radius_ = 0.501 * glm::distance(low, high) + 0.001;

  const size_t count = soup_.corners.size();
  // Embree reads 16 bytes at the last corner.
  soup_.corners.emplace_back(0);
  soup_.corners.shrink_to_fit();
  const std::shared_ptr<RTCGeometryTy> geometry(rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_TRIANGLE),
                                                rtcReleaseGeometry);
  rtcSetSharedGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                             soup_.corners.data(), 0, sizeof(glm::vec3), count);
  auto* indices = static_cast<uint32_t*>(rtcSetNewGeometryBuffer(
      geometry.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(uint32_t), count / 3));
  if (indices == nullptr) throw std::bad_alloc();
  std::iota(indices, indices + count, 0);
  rtcCommitGeometry(geometry.get());
  rtcAttachGeometry(scene_.get(), geometry.get());
  rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION);
  rtcCommitScene(scene_.get());
}

size_t Triangles::bytes() const {
  constexpr size_t for_a_tree = 4096;
  constexpr size_t for_a_triangle = 128;
  return for_a_tree + soup_.nodes.size() * for_a_triangle;
}

Triangle Triangles::placed(size_t index, const glm::dmat4& search_from_soup) const {
  Triangle triangle;
  for (int i = 0; i < 3; ++i) triangle[i] = search_from_soup * glm::dvec4(soup_.corners[3 * index + i], 1);
  return triangle;
}

void Triangles::probe(Search& search, const glm::dmat4& search_from_soup,
                      std::span<const uint8_t> shown) const {
  const glm::dmat3 axes(search_from_soup);
  const std::optional<Stretch> near =
      stretch_in_ball(search.ray, search.limit(), search_from_soup * glm::dvec4(centre_, 1),
                      radius_ * greatest_stretch(axes));
  // A part may be scaled to nothing, and from far enough away doubles cannot tell where a ray arrives.
  constexpr double furthest = 1e13;
  if (!near || !(std::abs(glm::determinant(axes)) > 1e-24) || !(near->to < furthest)) return;
  if (search.ray.radius > 0) {
    probe_sphere(search, *near, search_from_soup, shown);
  } else {
    probe_line(search, *near, search_from_soup, shown);
  }
}

void Triangles::probe_line(Search& search, const Stretch& near, const glm::dmat4& search_from_soup,
                           std::span<const uint8_t> shown) const {
  const Ray& ray = search.ray;
  const glm::dmat3 soup_from_search = glm::inverse(glm::dmat3(search_from_soup));
  const glm::vec3 origin(soup_from_search * (ray.at(near.from) - glm::dvec3(search_from_soup[3])));
  const glm::vec3 direction(soup_from_search * ray.direction);
  RTCRayHit query{.ray = {origin.x, origin.y, origin.z, 0, direction.x, direction.y, direction.z, 0,
                          static_cast<float>(near.to - near.from), ~0U}};
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  Filter filter{{}, soup_.nodes.data(), shown.data()};
  rtcInitIntersectContext(&filter.context);
  filter.context.filter = pass_hidden;
  rtcIntersect1(scene_.get(), &filter.context, &query);
  if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return;

  const Triangle triangle = placed(query.hit.primID, search_from_soup);
  const glm::dvec3 normal = glm::normalize(glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]));
  const double closing = glm::dot(ray.direction, normal);
  if (!(std::abs(closing) > 0)) return;
  const double range = std::clamp(glm::dot(triangle[0] - ray.origin, normal) / closing, near.from, near.to);
  search.offer({range, ray.at(range), closing < 0 ? normal : -normal});
}

/// Covers the path with balls, and tries the triangles that Embree finds in each.
void Triangles::probe_sphere(Search& search, const Stretch& near, const glm::dmat4& search_from_soup,
                             std::span<const uint8_t> shown) const {
  constexpr double most_balls = 64;
  const Ray& ray = search.ray;
  const glm::dmat4 soup_from_search = glm::inverse(search_from_soup);
  const double scale = greatest_stretch(soup_from_search);
  const int balls = static_cast<int>(std::clamp((near.to - near.from) / ray.radius, 1.0, most_balls));
  const double step = (near.to - near.from) / balls;
  std::function<void(size_t)> try_triangle = [&](size_t index) {
    if (shown[soup_.nodes[index]] == 0) return;
    if (const std::optional<Hit> hit = sweep(ray, placed(index, search_from_soup))) search.offer(*hit);
  };
  const auto callback = [](RTCPointQueryFunctionArguments* arguments) {
    (*static_cast<std::function<void(size_t)>*>(arguments->userPtr))(arguments->primID);
    return false;
  };
  for (int i = 0; i < balls && near.from + i * step <= search.limit(); ++i) {
    const glm::vec3 centre(soup_from_search * glm::dvec4(ray.at(near.from + (i + 0.5) * step), 1));
    const double reach = (ray.radius + step / 2) * scale + 1e-6 * (glm::length(centre_) + radius_);
    RTCPointQuery query{centre.x, centre.y, centre.z, 0, static_cast<float>(reach)};
    RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    rtcPointQuery(scene_.get(), &query, &context, callback, &try_triangle);
  }
}

}  // namespace earthrise::query
