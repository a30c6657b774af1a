#include "scene/paths.h"

#include <fnmatch.h>

#include <algorithm>
#include <array>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "model/load.h"

namespace earthrise::scene {
namespace {

namespace fs = std::filesystem;

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

// Sorted; empty if it cannot be listed.
std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; !error && entry != end;
       entry.increment(error)) {
    names.push_back(entry->path().filename());
  }
  std::ranges::sort(names);
  return names;
}

fs::path as_typed(const fs::path& base, std::string_view name) {
  if (is_there(base / name)) return name;
  std::string text(trim(name));
  std::ranges::replace(text, '\\', '/');
  return text;
}

[[noreturn]] void refuse_missing(const fs::path& path) {
  fs::path missing = path;
  while (missing.has_relative_path() && missing.has_parent_path() && !is_there(missing.parent_path())) {
    missing = missing.parent_path();
  }
  const std::string nearest = nearest_name(missing.filename().string(), names_in(missing.parent_path()));
  throw InputError("{}: there is no such file or folder. Check the path{}.", path.string(),
                   nearest.empty() ? "" : fmt::format("; the nearest name is \"{}\"", nearest));
}

std::vector<fs::path> match_wildcards(const fs::path& base, const fs::path& pattern) {
  std::vector<fs::path> matches{base};
  for (const fs::path& part : pattern) {
    std::vector<fs::path> deeper;
    for (const fs::path& folder : matches) {
      if (is_there(folder / part)) {
        deeper.push_back(folder / part);
        continue;
      }
      for (const std::string& name : names_in(folder)) {
        if (fnmatch(part.c_str(), name.c_str(), FNM_PERIOD | FNM_CASEFOLD) == 0)
          deeper.push_back(folder / name);
      }
    }
    matches = std::move(deeper);
  }
  return matches;
}

}  // namespace

fs::path model_in(const fs::path& folder) {
  std::vector<std::string> models = names_in(folder);
  std::erase_if(models,
                [](const std::string& name) { return name[0] == '.' || !model::is_model_file(name); });
  if (models.empty()) {
    throw InputError("{}: this folder holds no model file. Put one there, such as a .glb.", folder.string());
  }
  const std::string own_name = to_lower((folder / "").parent_path().filename().string());
  std::vector<std::string> chosen = models;
  if (chosen.size() > 1) {
    std::erase_if(chosen, [&](const std::string& name) {
      return to_lower(fs::path(name).stem().string()) != own_name;
    });
  }
  if (chosen.size() != 1) {
    throw InputError("{}: this folder holds {}. Give the path of one of them.", folder.string(),
                     join(models, "and"));
  }
  return folder / chosen.front();
}

fs::path find_path(const fs::path& base, std::string_view name) {
  fs::path path = base / as_typed(base, name);
  if (!is_there(path)) refuse_missing(path);
  return path;
}

std::vector<fs::path> find_rasters(const fs::path& base, std::string_view pattern) {
  if (is_address(trim(pattern))) return {trim(pattern)};
  // GDAL's own names for a raster in an archive or a container are for GDAL to find.
  for (const std::string_view prefix : {"/vsizip/", "/vsigzip/", "/vsitar/", "NETCDF:", "HDF5:", "GPKG:"}) {
    if (pattern.starts_with(prefix)) return {pattern};
  }
  const fs::path typed = as_typed(base, pattern);
  if (is_there(base / typed) || pattern.find_first_of("*?[") == std::string_view::npos) {
    return {find_path(base, pattern)};
  }
  std::vector<fs::path> matches = match_wildcards(base, typed);
  std::erase_if(matches, is_side_file);
  if (matches.empty()) {
    throw InputError("{}: no file matches this pattern. Check its folder and its extension.",
                     (base / typed).string());
  }
  return matches;
}

bool is_side_file(const fs::path& file) {
  constexpr std::array<std::string_view, 13> endings{".aux.xml", ".tif.xml", ".aux",  ".ovr", ".msk",
                                                     ".prj",     ".tfw",     ".tifw", ".jgw", ".pgw",
                                                     ".j2w",     ".wld",     ".hdr"};
  const std::string name = to_lower(file.filename().string());
  return std::ranges::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); });
}

fs::path find_world(const std::vector<fs::path>& bases, std::string_view name) {
  for (const fs::path& base : bases) {
    if (fs::path folder = base / "terrains" / trim(name); is_folder(folder)) return folder;
  }
  refuse_missing(bases.front() / "terrains" / trim(name));
}

std::string find_model(const std::vector<fs::path>& bases, std::string_view name) {
  const fs::path typed = as_typed(bases.front(), name);
  const fs::path path = bases.front() / typed;
  if (is_there(path) && !is_folder(path) && typed.has_extension()) return path;
  std::vector<std::string> names = model::builtin_names();
  const bool built_in = std::ranges::count(names, typed.string()) > 0;
  for (const fs::path& base : bases) {
    if (is_folder(base / "models" / typed)) return model_in(base / "models" / typed);
    for (const std::string& other : names_in(base / "models")) {
      if (is_folder(base / "models" / other)) names.push_back(other);
    }
  }
  if (built_in || typed == "none") return typed;
  if (is_folder(path)) return model_in(path);
  if (typed.has_extension() || typed.has_parent_path()) return path;
  throw InputError("the model {} is not a file, a folder in {} or a built-in name. {}", quote(name),
                   (bases.front() / "models").string(), did_you_mean(name, names));
}

}  // namespace earthrise::scene
