#include "scene/modelica/sources.h"

#include <fstream>
#include <pugixml.hpp>

#include "core/error.h"
#include "core/text.h"
#include "model/file_finder.h"
#include "scene/modelica/mechanism.h"

namespace earthrise::scene::modelica {
namespace {

bool names_a_result(const std::filesystem::path& file) {
  return to_lower(file.extension().string()) == ".mat";
}

bool names_a_visual(const std::filesystem::path& file) {
  std::string start(size_t{1} << 16, '\0');
  std::ifstream stream;
  if (std::error_code ignored; is_regular_file(file, ignored)) stream.open(file, std::ios::binary);
  start.resize(stream.read(start.data(), std::ssize(start)).gcount());
  // What comes before the cut is kept.
  pugi::xml_document document;
  document.load_buffer(start.data(), start.size());
  const std::string_view root = document.document_element().name();
  return root == "visualization" ||
         (root != "scene" && to_lower(file.filename().string()).ends_with("_visual.xml"));
}

std::string model_name_of(const std::filesystem::path& file, std::string_view suffix) {
  const std::string stem = file.stem();
  return stem.substr(0, to_lower(stem).rfind(suffix));
}

/// Empty unless the folder has exactly one.
std::filesystem::path only_result_in(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> found;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder / ".", error), end; !error && entry != end;
       entry.increment(error)) {
    if (names_a_result(entry->path())) found.push_back(folder / entry->path().filename());
  }
  return found.size() == 1 ? found[0] : std::filesystem::path();
}

std::filesystem::path result_beside(const std::filesystem::path& visual, Log& log) {
  for (const char* ending : {"_res.mat", ".mat"}) {
    auto file = model::find_named_file(visual.parent_path(), model_name_of(visual, "_visual") + ending);
    if (!file.empty()) return file;
  }
  std::filesystem::path only = only_result_in(visual.parent_path());
  if (!only.empty()) {
    log.warn(fmt::format("{}: no result has its name, so {} is taken. Name the right one after it.",
                         visual.string(), only.filename().string()));
  }
  return only;
}

}  // namespace

bool names_an_animation(const std::filesystem::path& file) {
  return names_a_result(file) || names_a_visual(file);
}

Files find_files(const std::vector<std::filesystem::path>& sources, Log& log) {
  Files files;
  for (const std::filesystem::path& source : sources) {
    const bool is_visual = names_a_visual(source);
    if (!is_visual && !names_a_result(source)) {
      files.setting.push_back(source);
      continue;
    }
    std::filesystem::path& known = is_visual ? files.visual : files.result;
    if (!known.empty())
      throw InputError("{}: only one simulation can play. Leave out this, or {}.", source.string(),
                       known.string());
    known = source;
  }
  if (files.visual.empty()) {
    const std::string name = model_name_of(files.result, "_res") + "_visual.xml";
    files.visual = model::find_named_file(files.result.parent_path(), name);
    if (files.visual.empty()) {
      throw InputError(
          "{}: a result needs its scene, and there is no {} beside it. Translate the model with "
          "-d=visxml, or name the scene too.",
          files.result.string(), name);
    }
  }
  if (std::error_code ignored; files.result.empty() && exists(files.visual, ignored))
    files.result = result_beside(files.visual, log);
  return files;
}

std::string no_result_for(const std::filesystem::path& visual) {
  return fmt::format(
      "{}: its result, {}_res.mat, is not beside it. Simulate the model with outputFormat=\"mat\", "
      "or name the result after this file.",
      visual.string(), model_name_of(visual, "_visual"));
}

std::shared_ptr<const Animation> open_animation(const std::vector<std::filesystem::path>& sources, Log& log) {
  const Files files = find_files(sources, log);
  Visual visual = read_visual(files.visual);
  if (files.result.empty()) throw InputError("{}", no_result_for(files.visual));
  for (const std::string& warning : visual.warnings) log.warn(warning);
  Scene setting = load_sources(files.setting);
  setting.files.insert(setting.files.end(), {files.visual, files.result});
  return std::make_shared<const Animation>(assemble(std::move(visual), files.result, library_folders(), log),
                                           std::move(setting));
}

}  // namespace earthrise::scene::modelica
