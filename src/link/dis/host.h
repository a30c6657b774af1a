#pragma once

#include "link/play.h"

namespace earthrise::link::dis {

/// Sends index N as the aircraft 1.1.N+1 of exercise 1, with the velocity and the turn since its last pose. A
/// pose that is sent twice stops there.
[[nodiscard]] Encoder track_encoder(double speed);

}  // namespace earthrise::link::dis
