#pragma once

#include "query/search.h"

struct RTCDeviceTy;
struct RTCSceneTy;

namespace earthrise::query {

/// Embree's device.
using Device = std::shared_ptr<RTCDeviceTy>;
[[nodiscard]] Device make_device();

/// Triangles in a frame of their own, near its origin, each with the node that it belongs to.
struct Soup {
  /// Three in a row make one.
  std::vector<glm::vec3> corners;
  std::vector<int> nodes;

  /// Leaves out those that are not finite.
  void add(std::span<const glm::dvec3> triangles, int node);
};

/// A soup with Embree's tree over it. Embree finds the triangle, and the hit on it is worked out in doubles.
/// Safe from any thread.
class Triangles {
 public:
  /// The soup must not be empty.
  Triangles(const Device& device, Soup soup);

  /// Offers the search the first hit on a triangle whose node is `shown`.
  void probe(Search& search, const glm::dmat4& search_from_soup, std::span<const uint8_t> shown) const;
  [[nodiscard]] size_t bytes() const;

 private:
  [[nodiscard]] Triangle placed(size_t index, const glm::dmat4& search_from_soup) const;
  void probe_line(Search& search, const Stretch& near, const glm::dmat4& search_from_soup,
                  std::span<const uint8_t> shown) const;
  void probe_sphere(Search& search, const Stretch& near, const glm::dmat4& search_from_soup,
                    std::span<const uint8_t> shown) const;

  Soup soup_;
  glm::dvec3 centre_{0};
  double radius_ = 0;
  std::shared_ptr<RTCSceneTy> scene_;
};

}  // namespace earthrise::query
