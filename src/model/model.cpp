#include "model/model.h"

#include <optional>

namespace earthrise::model {

std::vector<glm::dmat4> node_transforms(const Model& model) {
  std::vector<glm::dmat4> model_from_node;
  model_from_node.reserve(model.nodes.size());
  for (const Node& node : model.nodes) {
    model_from_node.push_back(node.parent < 0 ? node.parent_from_node
                                              : model_from_node[node.parent] * node.parent_from_node);
  }
  return model_from_node;
}

namespace {

template <class Visit>
void for_each_position(const Model& model, Visit&& visit) {
  const std::vector<glm::dmat4> model_from_node = node_transforms(model);
  for (size_t n = 0; n < model.nodes.size(); ++n) {
    for (const int m : model.nodes[n].meshes) {
      const Mesh& mesh = model.meshes[m];
      for (const uint32_t index : mesh.indices) {
        visit(glm::dvec3(model_from_node[n] * glm::dvec4(mesh.vertices[index].position, 1)));
      }
    }
  }
}

}  // namespace

Box bounds_of(const Model& model) {
  std::optional<Box> box;
  for_each_position(model, [&](const glm::dvec3& point) {
    box = box ? Box{glm::min(box->min, point), glm::max(box->max, point)} : Box{point, point};
  });
  return box.value_or(Box{});
}

double radius_of(const Model& model) {
  double radius = 0;
  for_each_position(model,
                    [&](const glm::dvec3& position) { radius = std::max(radius, glm::length(position)); });
  return radius;
}

size_t triangle_count(const Model& model) {
  size_t count = 0;
  for (const Node& node : model.nodes) {
    for (const int mesh : node.meshes) count += model.meshes[mesh].indices.size() / 3;
  }
  return count;
}

}  // namespace earthrise::model
