#pragma once

#include "model/forms/design.h"
#include "model/model.h"

namespace earthrise::model::forms {

/// The skin of a surface or a mesh that has points. A wireframe's has the same triangles, and its wires lie
/// where u or v is whole; in a mesh, also where their sum is.
[[nodiscard]] Mesh sheet_of(const Design& design);

}  // namespace earthrise::model::forms
