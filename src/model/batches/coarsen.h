#pragma once

#include "model/model.h"

namespace earthrise::model {

/// The mesh must have influences. Gives one whose vertices are merged within cells of about `cell` metres.
/// Unlike the collapse of edges, that keeps the outline of thin things such as wings. Each triangle keeps the
/// normals, colours and texture of one that it stands for.
[[nodiscard]] Mesh coarsened(const Mesh& mesh, float cell);

/// Gives a back to each triangle that has none, so that the mesh looks two-sided while back faces are culled.
/// Merging makes most triangles of a thin part into such pairs, of which only one then has to be drawn.
void add_backs(Mesh& mesh);

/// Fewer triangles of the same vertices, within about `error` metres of those given. Creases are kept.
[[nodiscard]] std::vector<uint32_t> collapsed(const Mesh& mesh, std::span<const uint32_t> indices,
                                              float error);

}  // namespace earthrise::model
