#include "scene/fittings_draft.h"

#include <algorithm>
#include <array>

#include "command/file_names.h"
#include "core/text.h"
#include "scene/paths.h"
#include "scene/words.h"

namespace earthrise::scene {
namespace {
namespace fitting_words {

/// `text` and `lidar` are words too, and are those if they hold only a value and their overlay has a type.
bool is_overlay(const Element& child, bool is_in_group) {
  constexpr std::array types{"overlay", "group", "text",   "line",      "polygon",          "rectangle",
                             "ellipse", "image", "button", "check-box", "slider",           "scope",
                             "pfd",     "hud",   "radar",  "map",       "synthetic-vision", "lidar"};
  return !child.is_attribute && std::ranges::count(types, child.name) > 0 &&
         (is_in_group || !child.children.empty() || child.text.empty());
}

void find_files(command::Command& command, const Element& element, const std::filesystem::path& base) {
  command.set_named_at(element.named_at);
  at(element, [&] {
    command::for_each_file_name(command,
                                [&](std::string_view, std::string& name) { name = find_path(base, name); });
    command::read_in_text(command);
  });
}

}  // namespace fitting_words
}  // namespace

void FittingsDraft::read(const Element& element, const std::filesystem::path& base) {
  constexpr std::array kinds{"signal", "texture", "material", "path", "lidar", "terrain-warning"};
  if (element.name == "overlay") return read_overlay(element, "", base);
  if (std::ranges::count(kinds, element.name) == 0) return;
  command::Command& command = commands.emplace_back();
  fill(command::open_group(command, element.name), element);
  fitting_words::find_files(command, element, base);
}

void FittingsDraft::read_overlay(Element element, const std::string& parent,
                                 const std::filesystem::path& base) {
  command::Command command;
  command::Overlay& words = *command.mutable_overlay();
  if (element.name != "overlay") command::set_field(words, "type", element.name);
  if (!parent.empty()) words.set_parent(parent);
  const bool is_group =
      words.type() == command::Overlay::TYPE_GROUP && find_value(element, "type") == nullptr;
  const auto inner = std::ranges::stable_partition(
      element.children, [&](const Element& it) { return !fitting_words::is_overlay(it, is_group); });
  const std::vector<Element> children(inner.begin(), inner.end());
  element.children.erase(inner.begin(), inner.end());
  if (!is_group && !element.text.empty()) words.set_text(std::exchange(element.text, {}));
  fill(words, element);
  if (!words.has_name()) words.set_name(fmt::format("{}-{}", element.name, ++nameless_));
  fitting_words::find_files(command, element, base);
  commands.push_back(command);
  for (const Element& child : children) read_overlay(child, words.name(), base);
}

void read_script(command::Script& script, const Element& element, const std::filesystem::path& base) {
  fill(script, element);
  const Element& name = require_value(element, "src");
  script.set_src(at(name, [&] { return find_path(base, trim(name.text)); }));
  script.set_named_at(element.named_at);
}

}  // namespace earthrise::scene
