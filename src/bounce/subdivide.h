#pragma once

#include "model/model.h"

// Halves edges until none is longer than a *cell*. That depends on the edge alone, so no cracks open.
namespace earthrise::bounce {

struct PlacedMesh {
  const model::Mesh* mesh;
  glm::dmat4 place_from_mesh;
};

/// About the smallest that adds no more than so many triangles, and gives no more than so many across all the
/// meshes together.
[[nodiscard]] float cell_for(std::span<const PlacedMesh> meshes, size_t added, float across);

/// It looks as the mesh does, and has no influences.
[[nodiscard]] model::Mesh subdivided(const PlacedMesh& placed, float cell);

}  // namespace earthrise::bounce
