#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "command/schema.pb.h"

// The files that commands name: rasters, databases, models, kernels, lights and the sky box.
namespace earthrise::record {

using NameVisitor = std::function<void(std::string_view kind, std::string& name)>;

/// Visits each word that may name a file.
void for_each_file_name(command::Command& command, const NameVisitor& visit);
/// False for most commands, and quick.
[[nodiscard]] bool may_name_files(const command::Command& command);

/// Replaces each folder of rasters with those that are in it now. Throws InputError.
void list_folders(command::Terrain& terrain);

/// GDAL's names hold more than a path, as `/vsizip/dem.zip/north.tif` does.
struct NamedFile {
  std::string before;
  /// Absolute.
  std::filesystem::path path;
  std::string after;
};

/// Absent for what is built in, or is not there.
[[nodiscard]] std::optional<NamedFile> file_named(std::string_view kind, const std::string& name);

struct Fingerprint {
  int64_t size = 0;
  uint32_t crc = 0;

  bool operator==(const Fingerprint&) const = default;
};

/// A file of more than `most_read` bytes is sampled at even steps. A folder stands for the files directly in
/// it. Absent if it cannot be read.
[[nodiscard]] std::optional<Fingerprint> fingerprint_of(const std::filesystem::path& file, int64_t most_read);

}  // namespace earthrise::record
