#include "scene/scene_edit.h"

#include <algorithm>
#include <map>
#include <pugixml.hpp>
#include <sstream>

#include "command/fields.h"
#include "command/file_names.h"
#include "command/names.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "scene/paths.h"
#include "scene/xml.h"

namespace earthrise::scene {
namespace {
namespace editing {

using Path = std::filesystem::path;

/// The kinds of command that stand straight in a `<scene>`.
constexpr std::array elements{"terrain", "frame",   "time",           "weather", "exposure",
                              "camera",  "overlay", "signal",         "texture", "material",
                              "path",    "lidar",   "terrain-warning"};

/// Of the nth, from 0, after its label.
std::string entity_name(size_t place) { return fmt::format("entity-{}", place + 2); }

void drop_word(pugi::xml_node node, const char* word) {
  node.remove_attribute(word);
  node.remove_child(word);
}

void write_words(pugi::xml_node node, const command::Message& message) {
  for (const auto& [word, text, group] : command::said_words(message)) {
    node.remove_child(word.c_str());
    if (group != nullptr) continue;
    pugi::xml_attribute attribute = node.attribute(word.c_str());
    (attribute ? attribute : node.append_attribute(word.c_str())).set_value(text.c_str());
  }
  for (const auto& [word, text, group] : command::said_words(message)) {
    if (group != nullptr) write_words(node.append_child(word.c_str()), *group);
  }
}

/// On a line of its own.
pugi::xml_node append_line(pugi::xml_node parent, const char* name, size_t indent) {
  const auto add_break = [&](size_t spaces) {
    parent.append_child(pugi::node_pcdata).set_value(('\n' + std::string(spaces, ' ')).c_str());
  };
  if (parent.last_child().type() == pugi::node_pcdata) parent.remove_child(parent.last_child());
  add_break(indent);
  const pugi::xml_node node = parent.append_child(name);
  add_break(indent - 2);
  return node;
}

void add_edit(pugi::xml_node root, command::Command edit, const Path& folder = {}) {
  if (const Path model = edit.entity().model();
      model.is_absolute() && !folder.empty() && !model.lexically_relative(folder).string().starts_with(".."))
    edit.mutable_entity()->set_model(model.lexically_relative(folder));
  const pugi::xml_node last = root.last_child().previous_sibling();
  const pugi::xml_node scenery =
      std::string_view(last.name()) == "scenery" ? last : append_line(root, "scenery", 2);
  write_words(append_line(scenery, edit.has_entity() ? "entity" : "light", 4), command::kind_of(edit));
}

std::string text_of(const pugi::xml_document& document) {
  std::ostringstream text;
  for (const pugi::xml_node& node : document.children()) {
    node.print(text, "", pugi::format_raw, pugi::encoding_utf8);
    text << '\n';
  }
  return std::move(text).str();
}

/// The files of a scene, with their comments and their spacing.
class Files {
 public:
  explicit Files(const Path& file) : first_(file) { open(file); }

  void take(const command::Command& edit) {
    const auto found = mentions_.find({edit.has_entity(), command::name_in(edit)});
    if (found == mentions_.end()) {
      // One that a script, a host or a client made is not the scene's.
      if (edit.entity().has_model())
        add_edit(documents_.at(changed_.emplace_back(first_)).document_element(), edit,
                 std::filesystem::absolute(first_).parent_path());
      return;
    }
    for (auto& [file, node] :
         std::span(found->second).last(edit.entity().remove() ? found->second.size() : 1)) {
      changed_.push_back(file);
      for (const char* word :
           {"xyz", "turn", "cartesian", "quaternion", "datum", edit.entity().has_at() ? "pos" : "at"})
        drop_word(node, word);
      edit.entity().remove() ? void(node.parent().remove_child(node))
                             : write_words(node, command::kind_of(edit));
    }
  }

  /// The rest of the nameless get their names too, once one of them is gone and their places have shifted.
  void pin_names() {
    for (const auto& [key, mentions] : mentions_) {
      auto [file, node] = mentions.front();
      if (!key.first || node.attribute("name") || node.child("name")) continue;
      node.prepend_attribute("name").set_value(key.second.c_str());
      changed_.push_back(file);
    }
  }

  std::vector<Path> save() && {
    std::ranges::sort(changed_);
    changed_.erase(std::ranges::unique(changed_).begin(), changed_.end());
    for (const Path& file : changed_) require_writable(file);
    for (const Path& file : changed_) {
      if (std::error_code ignored; !std::filesystem::exists(file.string() + ".bak", ignored))
        write_file(file.string() + ".bak", read_file(file));
      pugi::xml_document& document = documents_.at(file);
      if (document.first_child().type() == pugi::node_declaration)
        document.first_child().attribute("encoding").set_value("UTF-8");
      write_file(file, text_of(document));
    }
    return changed_;
  }

 private:
  static std::string value_of(const pugi::xml_node& node, const char* word) {
    return std::string(trim(node.attribute(word) ? node.attribute(word).value() : node.child_value(word)));
  }

  void open(const Path& file) {
    const auto [entry, is_new] = documents_.try_emplace(file);
    if (is_new)
      entry->second.load_string(std::string(trim(read_xml_text(file))).c_str(),
                                (pugi::parse_full | pugi::parse_ws_pcdata) & ~pugi::parse_wconv_attribute);
    for (const pugi::xml_node& child : entry->second.document_element().children()) {
      if (std::string_view(child.name()) == "import")
        open(find_path(file.parent_path(), value_of(child, "file")));
      if (std::string_view(child.name()) != "scenery") continue;
      for (const pugi::xml_node& node : child.children()) note(file, node);
    }
  }

  void note(const Path& file, const pugi::xml_node& node) {
    if (node.type() != pugi::node_element) return;
    const bool is_entity = !std::string_view(node.name()).starts_with("light");
    std::string name = value_of(node, "name");
    if (is_entity && name.empty()) name = entity_name(entities_);
    auto& mentions = mentions_[{is_entity, name}];
    if (is_entity && mentions.empty()) ++entities_;
    mentions.emplace_back(file, node);
  }

  Path first_;
  std::map<Path, pugi::xml_document> documents_;
  /// By whether it is an entity, and its name.
  std::map<std::pair<bool, std::string>, std::vector<std::pair<Path, pugi::xml_node>>> mentions_;
  size_t entities_ = 0;
  std::vector<Path> changed_;
};

}  // namespace editing
}  // namespace

void name_entities(std::vector<command::Command>& commands) {
  for (size_t count = 0; command::Command & command : commands) {
    if (command.has_entity() && !command.entity().has_name())
      command.mutable_entity()->set_name(editing::entity_name(count));
    count += command.has_entity() ? 1 : 0;
  }
}

std::vector<std::filesystem::path> save_edits(const std::filesystem::path& file,
                                              const std::vector<command::Command>& edits) {
  // What cannot be read as it stands now is left alone.
  std::ignore = load_scene(file);
  editing::Files files(file);
  if (std::ranges::any_of(edits, [](const command::Command& it) { return it.entity().remove(); }))
    files.pin_names();
  for (const command::Command& edit : edits) files.take(edit);
  return std::move(files).save();
}

std::string scene_with_edits(const Scene& scene, const std::vector<command::Command>& edits) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("scene");
  root.append_attribute("version").set_value(1);
  const bool has_file = !scene.files.empty() && is_scene_file(scene.files.front());
  if (has_file)
    editing::append_line(root, "import", 2)
        .append_attribute("file")
        .set_value(std::filesystem::absolute(scene.files.front()).c_str());
  for (const command::Command& command : scene.commands) {
    if (has_file) break;
    command::Command located = command;
    command::for_each_file_name(located, [](std::string_view, std::string& name) {
      if (std::error_code ignored; std::filesystem::exists(name, ignored))
        name = std::filesystem::absolute(name);
    });
    if (command.has_entity() || command.has_light()) editing::add_edit(root, located);
    if (const std::string word = command::word_of_kind(command);
        std::ranges::count(editing::elements, word) > 0)
      editing::write_words(editing::append_line(root, word.c_str(), 2), command::kind_of(located));
  }
  std::vector<command::Command> own = scene.commands;
  name_entities(own);
  for (const command::Command& edit : edits) {
    if (edit.entity().has_model() || std::ranges::count(own, command::name_in(edit), command::name_in) > 0)
      editing::add_edit(root, edit);
  }
  return editing::text_of(document);
}

}  // namespace earthrise::scene
