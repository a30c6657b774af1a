#include "model/forms/wrapping.h"

#include <algorithm>
#include <numbers>

namespace earthrise::model {
namespace {
namespace wrapping {

constexpr float pi = std::numbers::pi_v<float>;

/// The axis, or the opposite of one, that is nearest to a direction.
glm::vec3 nearest_axis(const glm::vec3& direction) {
  const glm::vec3 size = glm::abs(direction);
  const int axis = size.x >= size.y && size.x >= size.z ? 0 : (size.y >= size.z ? 1 : 2);
  glm::vec3 nearest(0);
  nearest[axis] = direction[axis] < 0 ? -1 : 1;
  return nearest;
}

/// `place` is from -0.5 to 0.5 over its bounds.
glm::vec2 on_side(const glm::vec3& place, const glm::vec3& outward, const glm::vec3& up) {
  const glm::vec3 top = glm::dot(outward, up) == 0 ? up : glm::cross(outward, glm::vec3(1, 0, 0));
  return {0.5F + glm::dot(place, glm::cross(top, outward)), 0.5F - glm::dot(place, top)};
}

float share_round(const glm::vec3& place, const glm::vec3& axis, const glm::vec3& front) {
  return 0.5F + std::atan2(glm::dot(place, glm::cross(axis, front)), glm::dot(place, front)) / (2 * pi);
}

void wrap_triangle(std::span<Vertex, 3> corners, Form form, const Box& bounds, const glm::vec3& up) {
  const glm::vec3 along(1, 0, 0);
  const glm::vec3 outward = nearest_axis(
      glm::cross(corners[1].position - corners[0].position, corners[2].position - corners[0].position));
  const bool is_tube = (form == Form::cylinder || form == Form::pipe || form == Form::cone) && outward.x == 0;
  const auto place_of = [&](const glm::vec3& position) {
    return glm::vec3((glm::dvec3(position) - (bounds.min + bounds.max) / 2.0) /
                     glm::max(bounds.max - bounds.min, 1e-20));
  };
  const glm::vec3 middle = place_of((corners[0].position + corners[1].position + corners[2].position) / 3.0F);
  for (Vertex& corner : corners) {
    const glm::vec3 place = place_of(corner.position);
    corner.uv = on_side(place, outward, up);
    if (form != Form::sphere && !is_tube) continue;
    const glm::vec3 axis = is_tube ? along : up;
    const glm::vec3 front = is_tube ? up : along;
    // A triangle on the seam or at a pole keeps to the side of its middle.
    const float of_middle = share_round(middle, axis, front);
    const float own =
        glm::length(glm::cross(place, axis)) > 1e-4F ? share_round(place, axis, front) : of_middle;
    corner.uv = {own - std::round(own - of_middle),
                 is_tube ? 0.5F - place.x : std::acos(std::clamp(2 * glm::dot(place, up), -1.0F, 1.0F)) / pi};
  }
}

void wrap_solid(Mesh& mesh, Form form, const Box& bounds, const glm::vec3& up) {
  std::vector<Vertex> apart(mesh.indices.size());
  for (uint32_t i = 0; i < apart.size(); ++i) apart[i] = mesh.vertices[std::exchange(mesh.indices[i], i)];
  for (size_t i = 0; i + 2 < apart.size(); i += 3)
    wrap_triangle(std::span<Vertex, 3>(&apart[i], 3), form, bounds, up);
  mesh.vertices = std::move(apart);
}

}  // namespace wrapping
}  // namespace

std::shared_ptr<const Model> wrapped(const Model& plain, const Design& design, const glm::dvec3& up) {
  auto model = std::make_shared<Model>(plain);
  if (design.wireframe || design.form == Form::label) return model;
  model->is_fleeting = true;
  for (Mesh& mesh : model->meshes) {
    if (design.uv && design.uv->size() == mesh.vertices.size()) {
      for (size_t v = 0; v < mesh.vertices.size(); ++v) mesh.vertices[v].uv = (*design.uv)[v];
    } else if (design.form == Form::surface && !mesh.vertices.empty()) {
      const glm::vec2 last = mesh.vertices.back().uv;
      for (Vertex& vertex : mesh.vertices) vertex.uv /= last;
    } else {
      wrapping::wrap_solid(mesh, design.form, bounds_of(plain), up);
    }
  }
  return model;
}

}  // namespace earthrise::model
