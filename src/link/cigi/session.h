#pragma once

#include "link/session.h"

namespace earthrise::link::cigi {

/// The image generator's side of CIGI, as docs/cigi.md describes it. Throws InputError.
[[nodiscard]] std::unique_ptr<Session> open_session(const command::Connect& connect,
                                                    const command::Settings& settings);

}  // namespace earthrise::link::cigi
