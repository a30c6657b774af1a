#pragma once

#include "terrain/moonscape/plan.h"

namespace earthrise::command {
class Detail;
}

namespace earthrise::world {

/// Reads its lists and models. Throws InputError.
[[nodiscard]] terrain::MoonscapePlan moonscape_plan(const command::Detail& detail);

}  // namespace earthrise::world
