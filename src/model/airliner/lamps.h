#pragma once

#include "model/model.h"

namespace earthrise::model {

/// Gives the built-in airliner its navigation lights, beacons, strobes and landing lights.
void add_lamps(Model& airliner);

}  // namespace earthrise::model
