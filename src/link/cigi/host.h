#pragma once

#include "link/play.h"

namespace earthrise::link::cigi {

/// 3 or 4. Throws InputError.
[[nodiscard]] int version_of(const command::Connect& connect);

/// An asynchronous host in Operate, whose entities are the poses' indices. Both it and this throw InputError.
[[nodiscard]] Encoder host_encoder(const command::Connect& to);

}  // namespace earthrise::link::cigi
