#include "trace/pieces.h"

#include <algorithm>
#include <map>

#include "core/luminance.h"
#include "terrain/moonscape/moonscape.h"
#include "terrain/surface/layers.h"

namespace earthrise::trace {
namespace {
namespace posing {

/// With each vertex taken by a transform of its own.
template <class Transform>
model::Mesh bent(const model::Mesh& mesh, const Transform& transform_of) {
  model::Mesh made{mesh.vertices, mesh.indices};
  for (size_t i = 0; i < made.vertices.size(); ++i) {
    const glm::dmat4 transform = transform_of(i);
    model::Vertex& vertex = made.vertices[i];
    vertex.position = transform * glm::dvec4(vertex.position, 1);
    const glm::dvec3 normal = turn_of_normals(transform) * glm::dvec3(vertex.normal);
    if (std::isnormal(glm::length(normal))) vertex.normal = glm::normalize(normal);
  }
  return made;
}

model::Mesh skinned(const model::Mesh& mesh, const model::Skin& skin, const model::Posture& posture) {
  return bent(mesh, [&](size_t vertex) {
    const model::Influence& influence = mesh.influences[vertex];
    glm::dmat4 sum(0);
    for (int n = 0; n < 4; ++n) {
      if (const size_t joint = influence.joints[n]; joint < skin.joints.size())
        sum += posture.model_from_node[skin.joints[joint]] * skin.joint_from_mesh[joint] *
               double{influence.weights[n]};
    }
    return sum;
  });
}

/// Embree could not take rays into its frame.
bool is_flat(const glm::dmat3& transform) {
  const double longest =
      std::max({glm::length(transform[0]), glm::length(transform[1]), glm::length(transform[2])});
  return !(std::abs(glm::determinant(transform)) > std::max(1e-6 * longest * longest * longest, 1e-24));
}

std::vector<double> areas_of(const model::Mesh& mesh) {
  std::vector<double> sums(mesh.indices.size() / 3);
  double sum = 0;
  for (size_t i = 0; i < sums.size(); ++i) {
    const auto corner = [&](size_t n) { return glm::dvec3(mesh.vertices[mesh.indices[3 * i + n]].position); };
    sums[i] = sum += glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
  }
  return sums;
}

}  // namespace posing
}  // namespace

Pieces::Pieces(const Subject& subject, const std::vector<StandingRock>& rocks) : subject_(subject) {
  for (const Figure& figure : subject.figures) add(figure);
  find_glow();
  add(rocks);
}

void Pieces::add(const Figure& figure) {
  // What lies in the plane of something else comes nearer by this share of its distance, for each layer.
  constexpr double lift = 5e-5;
  const world::Entity& entity = *figure.entity;
  const model::Model& model = *entity.model;
  const glm::dvec3 offset = entity.pose.position - subject_.view.eye.position;
  const glm::dmat3 turn = glm::mat3_cast(entity.pose.parent_from_body) * entity.body_from_model;
  const glm::dvec3 eye = posing::is_flat(turn) ? -offset : glm::inverse(turn) * -offset;
  std::vector<double> values;
  world::values_at(entity, subject_.now, values);
  model::Posture posture;
  world::take_posture(entity, values, {eye, model::range_scale_for(optics::pixel_angle(subject_.view))},
                      posture);
  for (size_t n = 0; n < model.nodes.size(); ++n) {
    if (posture.shown[n] == 0) continue;
    const model::Node& node = model.nodes[n];
    for (const int number : node.meshes) {
      const model::Mesh* mesh = &model.meshes[number];
      if (mesh->indices.empty()) continue;
      const model::Material& material = model.materials[mesh->material];
      glm::dmat4 placed(turn);
      if (node.skin < 0) {
        placed *= posture.model_from_node[n];
      } else {
        mesh = &made_.emplace_back(posing::skinned(*mesh, model.skins[node.skin], posture));
      }
      if (posing::is_flat(placed)) {
        mesh = &made_.emplace_back(posing::bent(*mesh, [&](size_t) { return placed; }));
        placed = glm::dmat4(1);
      }
      placed[3] += glm::dvec4(offset, 0);
      pieces_.push_back({mesh, glm::dmat4x3(placed) * (1 - lift * material.layer), &figure, &material});
    }
  }
}

void Pieces::add(const std::vector<StandingRock>& rocks) {
  std::map<uint32_t, const model::Mesh*> shapes;
  for (const StandingRock& rock : rocks) {
    const model::Mesh*& mesh = shapes[rock.shape];
    if (mesh == nullptr) {
      const terrain::RockMesh& shape =
          subject_.ground->layers().moonscape()->shapes()[rock.shape].levels.back();
      model::Mesh& made = made_.emplace_back(model::Mesh{.indices = shape.indices});
      for (size_t i = 0; i < shape.positions.size(); ++i)
        made.vertices.push_back({shape.positions[i], shape.normals[i]});
      mesh = &made;
    }
    pieces_.push_back({.mesh = mesh, .offset_from_mesh = rock.offset_from_shape, .albedo = rock.albedo});
  }
}

void Pieces::find_glow() {
  std::map<const model::Mesh*, std::shared_ptr<const std::vector<double>>> known;
  double sum = 0;
  for (uint32_t n = 0; n < pieces_.size(); ++n) {
    Piece& piece = pieces_[n];
    if (!piece.figure->meets_light || !(luminance(piece.material->emissive) > 0)) continue;
    auto& areas = known[piece.mesh];
    if (!areas) areas = std::make_shared<const std::vector<double>>(posing::areas_of(*piece.mesh));
    const double stretch = std::cbrt(glm::determinant(glm::dmat3(glm::mat3(piece.offset_from_mesh))));
    const double density = luminance(piece.material->emissive) * stretch * stretch;
    if (!std::isnormal(density * areas->back())) continue;
    piece.glow_density = static_cast<float>(density);
    glowing_.push_back({n, sum += density * areas->back(), areas});
  }
  for (const Glow& glow : glowing_) pieces_[glow.piece].glow_density /= static_cast<float>(sum);
}

Spot Pieces::glowing_spot(glm::vec2 choice, glm::vec2 place) const {
  const Glow& glow = *std::ranges::upper_bound(glowing_, choice.x * glowing_.back().sum, {}, &Glow::sum);
  const auto triangle = std::ranges::upper_bound(*glow.areas, choice.y * glow.areas->back());
  const float root = std::sqrt(place.x);
  return {glow.piece, static_cast<uint32_t>(triangle - glow.areas->begin()),
          root * glm::vec2(1 - place.y, place.y)};
}

}  // namespace earthrise::trace
