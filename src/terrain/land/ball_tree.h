#pragma once

#include <glm/glm.hpp>
#include <span>
#include <vector>

namespace earthrise::terrain {

struct Ball {
  glm::dvec3 centre{0};
  double radius = 0;

  [[nodiscard]] bool touches(const Ball& other) const {
    const glm::dvec3 apart = centre - other.centre;
    return glm::dot(apart, apart) <= (radius + other.radius) * (radius + other.radius);
  }
};

/// Finds things by the balls that hold them. Safe from any thread.
class BallTree {
 public:
  BallTree() = default;
  explicit BallTree(std::span<const Ball> balls);

  /// Calls `take` with the place of each ball that `is_wanted`, which must hold for any ball around one too.
  template <class IsWanted, class Take>
  void visit(const IsWanted& is_wanted, const Take& take) const {
    visit(nodes_, is_wanted, take);
  }

 private:
  /// The middle of any range has the two halves under it.
  struct Node {
    size_t index;
    Ball own;
    Ball whole;
  };

  static void sort(std::span<Node> nodes);

  template <class IsWanted, class Take>
  static void visit(std::span<const Node> nodes, const IsWanted& is_wanted, const Take& take) {
    const size_t middle = nodes.size() / 2;
    if (nodes.empty() || !is_wanted(nodes[middle].whole)) return;
    if (is_wanted(nodes[middle].own)) take(nodes[middle].index);
    visit(nodes.first(middle), is_wanted, take);
    visit(nodes.subspan(middle + 1), is_wanted, take);
  }

  std::vector<Node> nodes_;
};

}  // namespace earthrise::terrain
