#pragma once

#include <span>

#include "world/snapshot.h"

namespace earthrise::command {
class Command;
}

namespace earthrise::world {

/// The body and the rasters of all the terrain commands among `commands`. It opens no file.
[[nodiscard]] terrain::Sources terrain_sources(std::span<const command::Command> commands);

struct OpenTerrain {
  std::shared_ptr<const terrain::Ground> ground;
  Databases databases;
  /// Null for none.
  std::shared_ptr<const Drape> drape{};
  std::shared_ptr<const features::Fixtures> fixtures{};
};

/// Those that have names, in order. Throws InputError.
[[nodiscard]] std::vector<TerrainName> terrain_names(std::span<const command::Command> commands);

/// Opens the rasters and databases of the terrain of that name, or else of the first, with those that have no
/// name. Throws InputError. `log` must outlive the ground.
[[nodiscard]] OpenTerrain open_terrain(std::span<const command::Command> commands,
                                       const terrain::GroundOptions& options, Log& log,
                                       std::string name = {});

/// False if the last body that they name is none.
[[nodiscard]] bool names_a_planet(std::span<const command::Command> commands);

}  // namespace earthrise::world
