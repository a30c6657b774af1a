#pragma once

#include "model/model.h"

// A model rearranged to be drawn in few calls: all that is shown together in one material is one *batch*,
// whose vertices lie as the model does at rest and follow *joints* when it moves.
namespace earthrise::model {

/// One version of a batch's triangles.
struct Detail {
  /// Metres across the cells within which vertices were merged, or as good as that; 0 as it was authored.
  float cell = 0;
  uint32_t first_index = 0;
  uint32_t index_count = 0;
};

struct Batch {
  int material = 0;
  /// It is drawn while this node is shown; -1 for always.
  int gate = -1;
  /// It has vertices that follow a joint other than 0; and ones that follow several.
  bool is_jointed = false;
  bool is_skinned = false;
  /// Holds it at rest.
  glm::vec3 centre{0};
  glm::vec3 halves{0};
  float radius = 0;
  /// Square metres that it hides when seen along each axis, roughly, and its mean colour.
  glm::vec3 outlines{0};
  glm::vec3 colour{0};
  /// From the authored one, with ever larger cells. In those, a two-sided material has its backs as
  /// triangles.
  std::vector<Detail> details;
};

struct Joint {
  /// -1 for the model itself.
  int node = -1;
  glm::dmat4 node_from_vertex{1};
};

struct Batches {
  /// Their colours are in the vertices, so that more of them are alike.
  std::vector<Material> materials;
  std::vector<Vertex> vertices;
  /// One for each vertex. They name `joints`.
  std::vector<Influence> influences;
  /// One for each vertex, if the model has any.
  std::vector<BakedLight> baked;
  std::vector<uint32_t> indices;
  /// In order of layer.
  std::vector<Batch> batches;
  /// The first is the model itself.
  std::vector<Joint> joints{{}};
  /// Its joints matter even at rest, as those of skins and billboards do.
  bool is_always_posed = false;
};

[[nodiscard]] Batches make_batches(const Model& model);

/// The coarsest whose cells are no larger.
[[nodiscard]] int detail_for(const Batch& batch, double cell);

}  // namespace earthrise::model
