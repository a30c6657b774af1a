#pragma once

#include <array>
#include <functional>

#include "command/schema.pb.h"

// The words of commands that name files: rasters, databases, models, kernels, lights and the sky box.
namespace earthrise::command {

using NameVisitor = std::function<void(std::string_view kind, std::string& name)>;

/// Visits each word that may name a file.
void for_each_file_name(Command& command, const NameVisitor& visit);
/// Puts what a material's or a path's file holds in place of its name, so that the world reads no file, and a
/// recording has each version. Throws InputError.
void read_in_text(Command& command);
/// False for most commands, and quick.
[[nodiscard]] bool may_name_files(const Command& command);

[[nodiscard]] inline auto raster_lists(Terrain& terrain) {
  return std::array{terrain.mutable_raster(), terrain.mutable_elevation(), terrain.mutable_imagery()};
}

}  // namespace earthrise::command
