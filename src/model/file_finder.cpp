#include "model/file_finder.h"

#include <algorithm>
#include <array>
#include <vector>

#include "core/scratch.h"
#include "core/text.h"

namespace earthrise::model {
namespace {

constexpr auto usual_texture_folders =
    std::to_array<std::string_view>({"textures", "texture", "tex", "maps", "images"});

/// Those that are decoded, with the ones that keep alpha and lose least first.
constexpr auto image_extensions = std::to_array<std::string_view>(
    {".png", ".dds", ".tga", ".rgba", ".rgb", ".sgi", ".inta", ".int", ".bw", ".bmp", ".jpg", ".jpeg"});
constexpr auto other_image_extensions = std::to_array<std::string_view>({".tif", ".tiff", ".gif", ".psd"});

/// Longer ones are not tried, which bounds the search.
constexpr size_t longest_tail = 32;

std::string folded_name(std::string_view name) { return to_lower(ensure_utf8(name)); }

/// The name itself, and then the same image in other formats.
std::vector<std::string> spellings_of(std::string_view name) {
  std::vector<std::string> spellings{std::string(name)};
  const std::string_view stem = name.substr(0, name.rfind('.'));
  const std::string extension = to_lower(name.substr(stem.size()));
  if (std::ranges::count(image_extensions, extension) +
          std::ranges::count(other_image_extensions, extension) ==
      0)
    return spellings;
  for (const std::string_view other : image_extensions) {
    if (other != extension) spellings.push_back(std::string(stem).append(other));
  }
  return spellings;
}

}  // namespace

const FileFinder::Listing& FileFinder::listing_of(const std::filesystem::path& folder) {
  const auto [known, is_new] = listings_.try_emplace(folder.native());
  if (!is_new) return known->second;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    known->second.emplace(folded_name(name), name);
  }
  return known->second;
}

std::filesystem::path FileFinder::entry_in(const std::filesystem::path& folder, std::string_view name,
                                           std::filesystem::file_type type) {
  const auto fits = [&](std::string_view entry) {
    std::error_code ignored;
    return std::filesystem::status(folder / entry, ignored).type() == type;
  };
  if (fits(name)) return folder / name;
  // The least of several, since the order of a listing differs between machines.
  std::string_view best;
  for (auto [entry, end] = listing_of(folder).equal_range(folded_name(name)); entry != end; ++entry) {
    if ((best.empty() || entry->second < best) && fits(entry->second)) best = entry->second;
  }
  return best.empty() ? std::filesystem::path() : folder / best;
}

std::filesystem::path FileFinder::folder_at(std::filesystem::path start,
                                            std::span<const std::string_view> steps) {
  for (const std::string_view step : steps) {
    if (!start.empty()) start = entry_in(start, step, std::filesystem::file_type::directory);
  }
  return start;
}

std::filesystem::path FileFinder::find(const std::filesystem::path& folder, std::string_view written) {
  written = trim(written.substr(0, written.find('\0')));
  if (std::error_code ignored;
      !is_sealed(folder) && std::filesystem::is_regular_file(folder / written, ignored))
    return folder / written;
  // A colon ends a drive's letter, and parts the folders of the classic Mac OS.
  std::vector<std::string_view> steps = split(written, "/\\:");
  std::erase_if(steps, [](std::string_view step) { return step.empty() || step == "."; });
  if (steps.empty()) return {};
  const std::vector<std::string> spellings = spellings_of(steps.back());
  steps.pop_back();

  const std::filesystem::path home = folder.empty() ? "." : folder;
  std::vector<std::filesystem::path> places;
  if (written.starts_with('/') && steps.size() <= longest_tail) places.push_back(folder_at("/", steps));
  for (size_t length = std::min(steps.size(), longest_tail); length > 0; --length)
    places.push_back(folder_at(home, std::span(steps).last(length)));
  places.push_back(home);
  for (const std::filesystem::path& start : {home, home / ".."}) {
    for (const std::string_view& usual : usual_texture_folders)
      places.push_back(folder_at(start, {&usual, 1}));
  }
  std::erase(places, std::filesystem::path());
  if (is_sealed(folder)) places = {folder};

  for (const std::string& name : spellings) {
    for (const std::filesystem::path& place : places) {
      if (auto file = entry_in(place, name, std::filesystem::file_type::regular); !file.empty()) return file;
    }
  }
  return {};
}

std::filesystem::path find_named_file(const std::filesystem::path& folder, std::string_view written) {
  return FileFinder().find(folder, written);
}

}  // namespace earthrise::model
