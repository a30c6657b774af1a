#include "terrain/land/ball_tree.h"

#include <algorithm>

namespace earthrise::terrain {

BallTree::BallTree(std::span<const Ball> balls) {
  nodes_.reserve(balls.size());
  for (const Ball& ball : balls) nodes_.push_back({nodes_.size(), ball, ball});
  sort(nodes_);
}

void BallTree::sort(std::span<Node> nodes) {
  if (nodes.empty()) return;
  glm::dvec3 low(HUGE_VAL);
  glm::dvec3 high(-HUGE_VAL);
  for (const Node& node : nodes) {
    low = glm::min(low, node.own.centre);
    high = glm::max(high, node.own.centre);
  }
  Ball whole{(low + high) / 2.0};
  for (const Node& node : nodes)
    whole.radius = std::max(whole.radius, glm::distance(whole.centre, node.own.centre) + node.own.radius);

  const glm::dvec3 size = high - low;
  const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  const size_t middle = nodes.size() / 2;
  std::ranges::nth_element(nodes, nodes.begin() + static_cast<ptrdiff_t>(middle), {},
                           [&](const Node& node) { return node.own.centre[axis]; });
  nodes[middle].whole = whole;
  sort(nodes.first(middle));
  sort(nodes.subspan(middle + 1));
}

}  // namespace earthrise::terrain
