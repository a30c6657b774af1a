#pragma once

#include "products/fetch.h"

namespace earthrise::products {

/// The text of a scene file that uses them all, and credits them.
[[nodiscard]] std::string scene_of(const std::vector<Delivery>& deliveries);

}  // namespace earthrise::products
