#include "link/native/files.h"

#include <algorithm>
#include <array>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"

namespace earthrise::link::native {
namespace {

namespace fs = std::filesystem;

bool lies_under(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

/// Its last part, without what GDAL or a reader would give a meaning to.
std::string plain_name(std::string_view given) {
  constexpr size_t longest = 200;
  std::string name = ensure_utf8(given.substr(given.find_last_of("/\\") + 1));
  std::ranges::replace_if(
      name, [](unsigned char c) { return c < ' ' || c == '<' || c == ':' || c == '"'; }, '_');
  if (name.find_first_not_of('.') == std::string::npos || name.size() > longest)
    throw InputError("{} cannot be a file's name. Give a short one with its extension, such as wheel.stl.",
                     quote(given));
  return name;
}

}  // namespace

Files::Files(const std::vector<fs::path>& asset_folders) {
  for (const fs::path& folder : asset_folders) {
    std::error_code error;
    asset_folders_.push_back(fs::canonical(folder.empty() ? "." : folder, error));
    if (error || !is_directory(asset_folders_.back(), error))
      throw InputError("{}: there is no such folder of assets. Check the path.", folder.string());
  }
}

fs::path Files::find_asset(const std::string& name) const {
  for (const fs::path& folder : asset_folders_) {
    std::error_code error;
    fs::path real = fs::canonical(folder / name, error);
    const auto holds_it = [&](const fs::path& each) { return lies_under(real, each); };
    if (!error && std::ranges::any_of(asset_folders_, holds_it)) return real;
  }
  // Whether it exists elsewhere is none of a client's business.
  throw InputError(
      "{} is not in the viewer's asset folders{}. Send the file's bytes, or start the viewer with --assets "
      "FOLDER.",
      quote(name), asset_folders_.empty() ? ", of which it has none" : "");
}

std::vector<fs::path> Files::keep(const std::vector<Sent>& files) {
  constexpr size_t most_bytes = size_t{4} << 30;
  constexpr size_t least_room = 4096;
  size_t hash = 0;
  size_t bytes = 0;
  for (const Sent& file : files) {
    hash = 31 * hash + (std::hash<std::string_view>()(file.name) ^ std::hash<std::string_view>()(file.bytes));
    bytes += file.bytes.size() + least_room;
  }
  const auto is_same = [](const Sent& file, const fs::path& path) {
    return path.filename() == plain_name(file.name) && read_file(path) == file.bytes;
  };
  for (auto [known, end] = kept_.equal_range(hash); known != end; ++known) {
    if (std::ranges::equal(files, known->second, is_same)) return known->second;
  }
  if (kept_bytes_ + bytes > most_bytes)
    throw InputError(
        "clients have sent this viewer 4 GB of files. Restart it, or name files in its asset folders.");
  kept_bytes_ += bytes;
  const fs::path folder = scratch().add_sealed_folder();
  std::vector<fs::path> paths;
  for (const Sent& file : files) {
    const fs::path& path = paths.emplace_back(folder / plain_name(file.name));
    if (exists(path) && !is_same(file, path))
      throw InputError("two files of one command are named {}. Rename one.", quote(file.name));
    write_file(path, file.bytes);
  }
  return kept_.emplace(hash, std::move(paths))->second;
}

fs::path Files::fresh_name(std::string_view extension) {
  return scratch().path() / fmt::format("{}{}", ++names_, extension);
}

ScratchFolder& Files::scratch() { return scratch_ ? *scratch_ : scratch_.emplace(); }

void require_plain_raster(const Files::Sent& file) {
  using namespace std::string_view_literals;
  constexpr std::array starts{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv};
  const auto is_start = [&](std::string_view start) { return file.bytes.starts_with(start); };
  const auto is_alike = [](unsigned char a, unsigned char b) { return std::toupper(a) == b; };
  if (std::ranges::any_of(starts, is_start) &&
      std::ranges::search(file.bytes, "OVERVIEW_FILE"sv, is_alike).empty())
    return;
  throw InputError(
      "{}: a terrain that is sent must be a GeoTIFF that stands alone. Convert it, or name it in the "
      "viewer's asset folders.",
      quote(file.name));
}

}  // namespace earthrise::link::native
