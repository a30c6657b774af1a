#pragma once

#include "link/session.h"

namespace earthrise::link::vsap {

/// As docs/vsap.md describes it. Throws InputError.
[[nodiscard]] std::unique_ptr<Session> open_session(const command::Connect& connect);

}  // namespace earthrise::link::vsap
