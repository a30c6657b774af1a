#include "record/data_files.h"

#include <algorithm>
#include <fstream>
#include <set>

#include "core/files.h"
#include "model/load.h"
#include "record/format.h"
#include "terrain/raster/folders.h"

namespace earthrise::record {
namespace {
namespace naming {

namespace fs = std::filesystem;

/// The last part stays as it is, since a link's own name and neighbours matter to its reader.
fs::path from_root(const fs::path& path) {
  std::error_code ignored;
  const fs::path whole = fs::absolute(path, ignored);
  return fs::weakly_canonical(whole.parent_path(), ignored) / whole.filename();
}

/// The archive or container in one of GDAL's names.
std::optional<NamedFile> file_within(const std::string& name) {
  const bool is_archive = name.starts_with("/vsi");
  size_t start = is_archive ? name.find('/', 1) : name.find(':');
  if (name.starts_with('<') || start == std::string::npos) return {};
  start += name[start + 1] == '"' ? 2 : 1;
  for (size_t end = start; end < name.size();) {
    end = std::min(name.find_first_of(is_archive ? "/" : ":\"", end + 1), name.size());
    const std::string path = name.substr(start, end - start);
    if (std::error_code ignored; fs::is_regular_file(path, ignored))
      return NamedFile{name.substr(0, start), from_root(path), name.substr(end)};
  }
  return {};
}

bool add_file(Fingerprint& print, const fs::path& file, int64_t most_read) {
  constexpr int64_t piece = 4096;
  std::error_code error;
  const auto size = static_cast<int64_t>(fs::file_size(file, error));
  if (error) return false;
  std::ifstream stream(file, std::ios::binary);
  const int64_t pieces = (size + piece - 1) / piece;
  const int64_t samples = std::min(pieces, std::max(most_read / piece, int64_t{2}));
  std::string bytes;
  for (int64_t sample = 0; stream && sample < samples; ++sample) {
    const int64_t start = piece * (sample * (pieces - 1) / std::max(samples - 1, int64_t{1}));
    bytes.resize(std::min(piece, size - start));
    if (samples < pieces) stream.seekg(start);
    stream.read(bytes.data(), std::ssize(bytes));
    print.crc = crc_of(bytes, print.crc);
  }
  print.size += size;
  return stream.good();
}

}  // namespace naming
}  // namespace

void list_folders(command::Terrain& terrain) {
  for (auto* list : command::raster_lists(terrain)) {
    google::protobuf::RepeatedPtrField<command::Raster> given;
    given.Swap(list);
    for (const command::Raster& raster : given) {
      for (const terrain::Source& source :
           terrain::expand_folders({{.path = raster.src(), .named_at = raster.named_at()}}))
        (*list->Add() = raster).set_src(source.path);
    }
  }
}

std::optional<NamedFile> file_named(std::string_view kind, const std::string& name) {
  if (kind == "model" && (name == "none" || std::ranges::count(model::builtin_names(), name) > 0)) return {};
  if (is_address(name)) return {};
  if (std::error_code ignored; std::filesystem::exists(name, ignored))
    return NamedFile{.path = naming::from_root(name)};
  return kind == "raster" ? naming::file_within(name) : std::nullopt;
}

std::optional<Fingerprint> fingerprint_of(const std::filesystem::path& file, int64_t most_read) {
  namespace fs = std::filesystem;
  std::set<fs::path> files;
  std::error_code error;
  if (!fs::is_directory(file, error)) files.insert(file);
  for (fs::directory_iterator entry(file, error), end; !error && entry != end; entry.increment(error)) {
    if (std::error_code ignored; entry->is_regular_file(ignored)) files.insert(entry->path());
  }
  Fingerprint print;
  for (const fs::path& each : files) {
    if (!naming::add_file(print, each, most_read / std::ssize(files))) return {};
  }
  return print;
}

}  // namespace earthrise::record
