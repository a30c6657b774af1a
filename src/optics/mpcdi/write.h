#pragma once

#include <filesystem>
#include <span>

#include "core/utc.h"
#include "optics/channels/channel.h"

namespace earthrise::optics::mpcdi {

/// Writes MPCDI 2.0: the profile a3 for a moving eye, which needs channels with screens, and otherwise 3d.
/// Throws InputError.
void write(const std::filesystem::path& file, std::span<const SharedChannel> channels, bool eye_moves,
           Utc date);

}  // namespace earthrise::optics::mpcdi
