#pragma once

#include "link/session.h"

namespace earthrise::link::flightgear {

/// As docs/flightgear.md describes it.
[[nodiscard]] std::unique_ptr<Session> open_session(const command::Connect& connect);

}  // namespace earthrise::link::flightgear
