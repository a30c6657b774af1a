#include "link/native/words.h"

#include <algorithm>

#include "command/file_names.h"
#include "command/lists.h"
#include "command/names.h"
#include "command/paths.h"
#include "core/error.h"
#include "core/text.h"
#include "model/load.h"

namespace earthrise::link::native {
namespace {

command::Message& open_kind(command::Command& command, std::string kind) {
  std::vector<std::string> kinds(command::open_kinds.begin(), command::open_kinds.end());
  kinds.emplace_back("terrain");
  std::ranges::replace(kind, '_', '-');
  if (std::ranges::count(kinds, kind) == 0)
    throw InputError("{} is no kind of command. {}", quote(kind), did_you_mean(kind, kinds));
  return command::open_group(command, kind);
}

std::vector<std::filesystem::path> keep_files_of(const wire::Words& words, Files& files) {
  std::vector<Files::Sent> sent;
  for (const wire::Word& word : words.word()) {
    if (!word.has_file()) continue;
    sent.push_back({word.text(), word.file()});
    // We read these ourselves, and GDAL looks for no side file with their endings.
    const std::string name = to_lower(word.text());
    const bool is_ours = (name.ends_with(".csv") || name.ends_with(".glb")) &&
                         (word.name().starts_with("detail.") || word.name().starts_with("airfield.") ||
                          word.name().starts_with("models."));
    if (words.kind() == "terrain" && !is_ours) require_plain_raster(sent.back());
  }
  return sent.empty() ? std::vector<std::filesystem::path>() : files.keep(sent);
}

/// Any other kind of name could be a file's, or name one.
void require_coded_systems(command::Terrain& terrain) {
  const auto require_coded = [](const auto& source) {
    const std::string& crs = source.crs();
    const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == ':'; };
    if (source.has_crs() && !(std::ranges::all_of(crs, is_plain) && std::ranges::count(crs, ':') == 1))
      throw InputError("crs={} is no code. Give one such as EPSG:32632, or put it in the viewer's scene.",
                       quote(crs));
  };
  for (const auto* list : command::raster_lists(terrain)) std::ranges::for_each(*list, require_coded);
  std::ranges::for_each(terrain.database(), require_coded);
}

}  // namespace

command::Command command_of(const wire::Words& words, Files& files) {
  command::Command command;
  command::Message& kind = open_kind(command, words.kind());
  const std::vector<std::filesystem::path> sent = keep_files_of(words, files);
  auto next_sent = sent.begin();
  for (const wire::Word& word : words.word()) {
    const std::string text = word.has_file() ? next_sent++->string() : ensure_utf8(word.text());
    if (word.has_file() && word.name().empty()) continue;
    if (word.numbers_size() > 0) {
      command::set_path(kind, word.name(), command::span_of(word.numbers()));
    } else {
      command::set_path(kind, word.name(), text);
    }
  }
  if (command.has_terrain()) require_coded_systems(*command.mutable_terrain());
  if (const command::Entity& it = command.entity(); it.has_name() || it.has_index() || it.has_remove())
    throw InputError("a client gives no name, index or remove as a word. It has calls for those.");
  command::for_each_file_name(command, [&](std::string_view what, std::string& name) {
    const bool is_built_in =
        what == "model" && (name == "none" || std::ranges::count(model::builtin_names(), name) > 0);
    if (!is_built_in && std::ranges::count(sent, std::filesystem::path(name)) == 0)
      name = files.find_asset(name);
  });
  command::read_in_text(command);
  return command;
}

}  // namespace earthrise::link::native
