#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "command/file_names.h"

// The files that commands name, as they are on the disk.
namespace earthrise::record {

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
