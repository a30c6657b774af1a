#pragma once

#include "link/session.h"

namespace earthrise::link::cigi {

/// Gives an entity that still exists the pose, rates, channels and controls that it had.
void restore(const world::Entity& was, Desk& desk);

}  // namespace earthrise::link::cigi
