#pragma once

#include "model/model.h"

namespace earthrise::features {

/// A facade repeats after so many windows across and storeys down.
inline constexpr int facade_cells = 16;

/// Pale walls with windows, of which a share are lit.
[[nodiscard]] model::Material facade(double lit);

}  // namespace earthrise::features
