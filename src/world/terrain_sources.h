#pragma once

#include <span>

#include "terrain/sources.h"

namespace earthrise::command {
class Command;
}

namespace earthrise::world {

/// What the terrain commands among `commands` add up to. It opens no file.
[[nodiscard]] terrain::Sources terrain_sources(std::span<const command::Command> commands);

}  // namespace earthrise::world
