#include "model/batches/batches.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <limits>
#include <map>
#include <numbers>

#include "model/batches/coarsen.h"
#include "model/maps.h"

namespace earthrise::model {
namespace {

constexpr size_t most_joints = std::numeric_limits<uint16_t>::max();

/// The meshes of one batch, by the joint that they follow. No triangle may come to span two joints.
using Pieces = std::map<int, Mesh>;

/// How a node's meshes are drawn.
struct Seat {
  int gate = -1;
  int joint = 0;
  glm::dmat4 vertex_from_node{1};
};

glm::vec4 mean_of(const media::Image& image) {
  constexpr size_t samples = 251;
  glm::vec4 sum(0);
  const size_t count = image.rgba.size() / 4;
  for (size_t i = 0; i < samples; ++i) {
    const uint8_t* texel = &image.rgba[4 * (i * 2654435761 % count)];
    sum += light_of({texel[0], texel[1], texel[2], texel[3]});
  }
  return sum / static_cast<float>(samples);
}

void measure(Batch& batch, const Pieces& pieces, const Material& material, const glm::vec4& texture) {
  glm::vec3 least(HUGE_VALF);
  glm::vec3 most(-HUGE_VALF);
  float whole = 0;
  for (const auto& [joint, mesh] : pieces) {
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
      const auto at = [&, &piece = mesh](size_t k) { return piece.vertices[piece.indices[i + k]].position; };
      const glm::vec4 colour = texture * mesh.vertices[mesh.indices[i]].colour;
      const glm::vec3 area = glm::cross(at(1) - at(0), at(2) - at(0)) *
                             (material.opacity == Opacity::opaque ? 0.5F : colour.a / 2);
      batch.outlines += glm::abs(area) / 2.0F;
      batch.colour += glm::vec3(colour) * glm::length(area);
      whole += glm::length(area);
      least = glm::min(least, glm::min(at(0), glm::min(at(1), at(2))));
      most = glm::max(most, glm::max(at(0), glm::max(at(1), at(2))));
    }
  }
  const glm::vec3 size = most - least;
  batch.centre = least + size / 2.0F;
  batch.halves = size / 2.0F;
  batch.radius = glm::length(size) / 2;
  batch.outlines = glm::min(batch.outlines, {size.y * size.z, size.z * size.x, size.x * size.y});
  if (whole > 0) batch.colour /= whole;
}

size_t index_count(const Pieces& pieces) {
  size_t count = 0;
  for (const auto& [joint, mesh] : pieces) count += mesh.indices.size();
  return count;
}

class BatchMaker {
 public:
  explicit BatchMaker(const Model& model) : model_(model) {
    for (Material material : model.materials) {
      material.colour = glm::vec4(1);
      const auto alike = std::ranges::find(made_.materials, material);
      shared_materials_.push_back(static_cast<int>(alike - made_.materials.begin()));
      if (alike != made_.materials.end()) continue;
      textures_.push_back(material.texture ? mean_of(*material.texture) : glm::vec4(1));
      made_.materials.push_back(std::move(material));
    }
  }

  Batches make() && {
    seat_nodes();
    for (size_t n = 0; n < model_.nodes.size(); ++n) {
      for (const int mesh : model_.nodes[n].meshes)
        gather(model_.meshes[mesh], seats_[n], model_.nodes[n].skin);
    }
    for (const auto& [key, pieces] : gathered_) add_batch(key, pieces);
    return std::move(made_);
  }

 private:
  struct Key {
    int layer, gate, material;
    /// Terrain, and what lies in the plane of something else, must stay exactly where it is.
    bool is_exact;
    bool is_skinned;

    auto operator<=>(const Key&) const = default;
  };

  void seat_nodes() {
    const std::vector<glm::dmat4> at_rest = node_transforms(model_);
    for (int n = 0; n < std::ssize(model_.nodes); ++n) {
      const Node& node = model_.nodes[n];
      Seat seat = node.parent < 0 ? Seat() : seats_[node.parent];
      seat.vertex_from_node *= node.parent_from_node;
      if (node.level || !node.conditions.empty()) seat.gate = n;
      if (!node.motions.empty() || node.billboard != Billboard::none) {
        // A node that is scaled to nothing at rest keeps its vertices in its own frame.
        const bool is_flat =
            !std::isnormal(glm::determinant(at_rest[n])) && made_.joints.size() < most_joints;
        seat.vertex_from_node = is_flat ? glm::dmat4(1) : at_rest[n];
        made_.is_always_posed = made_.is_always_posed || is_flat || node.billboard != Billboard::none;
        if (made_.joints.size() < most_joints) {
          seat.joint = static_cast<int>(made_.joints.size());
          made_.joints.push_back({n, glm::inverse(seat.vertex_from_node)});
        }
      }
      seats_.push_back(seat);
    }
    for (const Skin& skin : model_.skins) seat_skin(skin, at_rest);
  }

  /// Its vertices lie as its first joint has them at rest, which gives them about the right place and size.
  void seat_skin(const Skin& skin, std::span<const glm::dmat4> at_rest) {
    Seat& seat = skin_seats_.emplace_back();
    if (skin.joints.empty()) return;
    const glm::dmat4 placed = at_rest[skin.joints[0]] * skin.joint_from_mesh[0];
    if (std::isnormal(glm::determinant(placed))) seat.vertex_from_node = placed;
    if (made_.joints.size() + skin.joints.size() > most_joints) return;
    seat.joint = static_cast<int>(made_.joints.size());
    for (size_t j = 0; j < skin.joints.size(); ++j)
      made_.joints.push_back({skin.joints[j], skin.joint_from_mesh[j] * glm::inverse(seat.vertex_from_node)});
    made_.is_always_posed = true;
  }

  void gather(const Mesh& mesh, Seat seat, int skin) {
    if (mesh.indices.empty()) return;
    if (skin >= 0) seat = {seat.gate, skin_seats_[skin].joint, skin_seats_[skin].vertex_from_node};
    const Material& material = model_.materials[mesh.material];
    const bool is_skinned = skin >= 0 && seat.joint > 0;
    Mesh& piece = gathered_[{material.layer, seat.gate, shared_materials_[mesh.material],
                             mesh.is_ground || material.layer > 0, is_skinned}][seat.joint];
    const auto first = static_cast<uint32_t>(piece.vertices.size());
    for (const uint32_t index : mesh.indices) piece.indices.push_back(first + index);
    piece.baked.insert(piece.baked.end(), mesh.baked.begin(), mesh.baked.end());
    const glm::dmat3 turn = glm::transpose(glm::inverse(glm::dmat3(seat.vertex_from_node)));
    for (size_t v = 0; v < mesh.vertices.size(); ++v) {
      Vertex& vertex = piece.vertices.emplace_back(mesh.vertices[v]);
      vertex.position = seat.vertex_from_node * glm::dvec4(vertex.position, 1);
      const glm::dvec3 normal = turn * glm::dvec3(vertex.normal);
      if (std::isnormal(glm::length(normal))) vertex.normal = glm::normalize(normal);
      vertex.colour *= material.colour;
      piece.influences.push_back(is_skinned ? mesh.influences[v] : Influence());
      piece.influences.back().joints += static_cast<uint16_t>(seat.joint);
    }
  }

  Detail add_detail(const Pieces& pieces, float cell, bool may_reorder) {
    const Detail detail{cell, static_cast<uint32_t>(made_.indices.size()),
                        static_cast<uint32_t>(index_count(pieces))};
    for (const auto& [joint, mesh] : pieces) {
      std::vector<uint32_t> indices = mesh.indices;
      if (may_reorder)
        meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), mesh.vertices.size());
      for (const uint32_t index : indices) made_.indices.push_back(made_.vertices.size() + index);
      made_.vertices.insert(made_.vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
      made_.influences.insert(made_.influences.end(), mesh.influences.begin(), mesh.influences.end());
      made_.baked.insert(made_.baked.end(), mesh.baked.begin(), mesh.baked.end());
    }
    return detail;
  }

  void add_batch(const Key& key, const Pieces& pieces) {
    Batch batch{key.material, key.gate, pieces.rbegin()->first > 0, key.is_skinned};
    measure(batch, pieces, made_.materials[key.material], textures_[key.material]);
    const size_t first_vertex = made_.vertices.size();
    batch.details.push_back(add_detail(pieces, 0, false));
    if (!model_.is_generated && !key.is_exact && batch.radius > 0) add_coarser_details(batch, pieces);
    if (model_.is_generated && !model_.is_fleeting && pieces.size() == 1)
      add_collapsed_details(batch, pieces.begin()->second, first_vertex);
    made_.batches.push_back(std::move(batch));
  }

  /// Each is made from the authored triangles, and kept if it saves enough of the last one's.
  void add_coarser_details(Batch& batch, const Pieces& pieces) {
    constexpr size_t fewest_indices = 36;
    constexpr int steps = 18;
    const Material& material = made_.materials[batch.material];
    for (int step = steps; step > 0 && batch.details.back().index_count > fewest_indices; --step) {
      const auto cell = static_cast<float>(batch.radius * std::pow(std::numbers::sqrt2, -step));
      Pieces coarse;
      for (const auto& [joint, mesh] : pieces) {
        Mesh& piece = coarse[joint] = coarsened(mesh, cell);
        if (material.two_sided) add_backs(piece);
      }
      const size_t count = index_count(coarse);
      if (count == 0) return;
      const double worth_keeping = batch.details.size() == 1 ? 0.6 : 0.85;
      if (static_cast<double>(count) < worth_keeping * batch.details.back().index_count)
        batch.details.push_back(add_detail(coarse, cell, material.opacity != Opacity::blended));
    }
  }

  /// A shape is smooth and closed, so collapsing its edges leaves far fewer triangles than clustering would.
  void add_collapsed_details(Batch& batch, const Mesh& mesh, size_t first_vertex) {
    constexpr size_t fewest_indices = 72;
    const float thinnest = std::min({batch.halves.x, batch.halves.y, batch.halves.z});
    std::vector<uint32_t> indices = mesh.indices;
    for (int step = 7; step > 1 && indices.size() > fewest_indices; --step) {
      const float error = std::ldexp(thinnest, -step);
      indices = collapsed(mesh, indices, error);
      if (indices.empty()) return;
      if (4 * indices.size() > size_t{3} * batch.details.back().index_count) continue;
      batch.details.push_back(
          {3 * error, static_cast<uint32_t>(made_.indices.size()), static_cast<uint32_t>(indices.size())});
      for (const uint32_t index : indices) made_.indices.push_back(first_vertex + index);
    }
  }

  const Model& model_;
  Batches made_;
  /// For each of the model's materials, one of ours; and the mean texel of each of those.
  std::vector<int> shared_materials_;
  std::vector<glm::vec4> textures_;
  std::vector<Seat> seats_;
  std::vector<Seat> skin_seats_;
  std::map<Key, Pieces> gathered_;
};

}  // namespace

Batches make_batches(const Model& model) { return BatchMaker(model).make(); }

int detail_for(const Batch& batch, double cell) {
  int detail = static_cast<int>(batch.details.size()) - 1;
  while (batch.details[detail].cell > cell && detail > 0) --detail;
  return detail;
}

}  // namespace earthrise::model
