#include "scene/host_words.h"

#include <algorithm>

#include "command/defaults.h"
#include "core/text.h"
#include "scene/scenery_draft.h"
#include "scene/words.h"

namespace earthrise::scene {
namespace {

// Port 0 is a new port each time.
bool same_listener(const command::Connect& a, const command::Connect& b) {
  const auto address = [](const command::Connect& connect) {
    const bool local = connect.ip() == "127.0.0.1" || connect.ip() == "localhost";
    return std::pair(local ? "" : connect.ip(), command::port_of(connect));
  };
  return address(a) == address(b) && address(a).second != 0;
}

void refuse_words_of_other_protocols(const command::Connect& connect, const Element& element) {
  // In the order of command::Protocol.
  const std::array<std::vector<std::string>, 5> own{
      {{"datum", "index", "model-geo-type", "object", "setup"},
       {"datum", "index", "reply-ip", "reply-port", "version", "rate", "bind"},
       {"datum", "index"},
       {"exercise", "timeout"},
       {}}};
  std::vector<std::string> words = own.at(connect.protocol());
  words.insert(words.end(), {"protocol", "ip", "port"});
  for (const Element& child : element.children) {
    std::string word = child.name;
    std::ranges::replace(word, '_', '-');
    if (std::ranges::count(words, word) > 0) continue;
    throw InputError("{}: \"{}\" means nothing to the protocol {}. Remove it, or change the protocol.",
                     child.named_at, child.name, command::choice_word(connect, "protocol"));
  }
}

command::Binding read_binding(const Element& element) {
  command::Binding bound;
  fill(bound, element);
  const std::array numbers{bound.has_part(), bound.has_component(), bound.has_animation()};
  const std::array targets{bound.has_to_channel(), bound.has_to_part(), bound.has_to_switch(),
                           bound.has_to_clip(), bound.has_to_light()};
  if (std::ranges::count(numbers, true) != 1 || std::ranges::count(targets, true) != 1) {
    throw InputError(
        "{}: <bind> needs one of part, component and animation, and one of to-channel, to-part, to-switch, "
        "to-clip and to-light.",
        element.named_at);
  }
  return bound;
}

}  // namespace

void read_connect(command::Settings& settings, const Element& element) {
  command::Connect given;
  // The protocol comes first, since one that is not known has words that are not either.
  if (const Element* protocol = find_value(element, "protocol")) {
    at(*protocol, [&] { command::set_field(given, "protocol", protocol->text); });
  }
  fill(given, element);
  for (const Element& child : element.children) {
    if (child.name == "bind") std::ignore = read_binding(child);
    if (child.name != "object" && child.name != "setup") continue;
    const Element& type = require_value(child, "type");
    if (parse_number(require_value(child, "size").text) < 4 && child.name == "setup") {
      throw InputError("{}: setup type {} is too small. Its size includes the 4 bytes of its type.",
                       child.named_at, type.text);
    }
  }
  given.set_named_at(element.named_at);

  auto& all = *settings.mutable_connect();
  const auto same =
      std::find_if(all.begin(), all.end(), [&](const auto& old) { return same_listener(old, given); });
  command::Connect& merged = same != all.end() ? *same : *all.Add();
  merged.MergeFrom(given);
  refuse_words_of_other_protocols(merged, element);
}

command::EntityType read_type(const Element& element, const std::vector<std::filesystem::path>& bases) {
  command::EntityType type;
  type.set_named_at(element.named_at);
  for (const char* word : {"cigi", "dis"}) {
    if (const Element* value = find_value(element, word))
      at(*value, [&] { command::set_field(type, word, value->text); });
  }
  if (find_value(element, "shape") == nullptr) std::ignore = require_value(element, "model");
  Element look = element;
  std::erase_if(look.children, [&](const Element& child) {
    if (std::ranges::count(words_of_one_entity, child.name) > 0)
      throw InputError("{}: the host says that of each entity, so <type> cannot. Remove \"{}\".",
                       child.named_at, child.name);
    if (child.name == "bind") *type.add_bind() = read_binding(child);
    return child.name == "bind" || child.name == "cigi" || child.name == "dis";
  });
  SceneryDraft draft;
  draft.read_entity(look, bases);
  TerrainDraft no_terrain;
  *type.mutable_entity() = draft.finish(no_terrain).front().entity();
  return type;
}

}  // namespace earthrise::scene
