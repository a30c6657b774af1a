#include "scene/words.h"

#include <algorithm>
#include <array>

#include "core/text.h"

namespace earthrise::scene {
namespace {

struct Home {
  std::string_view element;
  std::string_view parent;
};

constexpr auto homes = std::to_array<Home>(
    {{"overlay", "scene"},       {"pfd", "overlay"},       {"hud", "overlay"},
     {"radar", "overlay"},       {"map", "overlay"},       {"slider", "overlay"},
     {"button", "overlay"},      {"scope", "overlay"},     {"synthetic-vision", "overlay"},
     {"script", "scene"},        {"point", "path"},        {"skin", "entity"},
     {"trace", "entity"},        {"tracks", "entity"},     {"detail", "terrain"},
     {"regolith", "terrain"},    {"pad", "detail"},        {"region", "detail"},
     {"camera", "scene"},        {"frame", "scene"},       {"part", "aircraft"},
     {"bind", "type"},           {"field", "object"},      {"switch", "aircraft"},
     {"clip", "aircraft"},       {"rig", "aircraft"},      {"aircraft", "scenery"},
     {"entity", "scenery"},      {"light", "scenery"},     {"light-point", "scenery"},
     {"elevation", "terrain"},   {"imagery", "terrain"},   {"object", "connect"},
     {"setup", "connect"},       {"terrain", "scene"},     {"scenery", "scene"},
     {"connect", "scene"},       {"display", "scene"},     {"import", "scene"},
     {"channel", "display"},     {"window", "display"},    {"screen", "display"},
     {"calibration", "display"}, {"projector", "screen"},  {"mesh", "channel"},
     {"forest", "terrain"},      {"lake", "terrain"},      {"surface", "terrain"},
     {"airfield", "terrain"},    {"buildings", "terrain"}, {"models", "terrain"},
     {"cloud", "weather"},       {"fog", "weather"},       {"fog-layer", "weather"},
     {"sea", "weather"},         {"emitter", "entity"},    {"downwash", "entity"},
     {"wake", "entity"}});

[[noreturn]] void refuse_word(const Element& parent, const Element& child,
                              const std::vector<std::string>& words) {
  if (child.is_attribute) {
    throw InputError("{}: <{}> has no attribute \"{}\". {}", child.named_at, parent.name, child.name,
                     did_you_mean(child.name, words));
  }
  const auto* home = std::ranges::find(homes, child.name, &Home::element);
  throw InputError("{}: <{}> has no element <{}>. {}", child.named_at, parent.name, child.name,
                   home != homes.end() ? fmt::format("Put it directly inside <{}>.", home->parent)
                                       : did_you_mean(child.name, words));
}

std::string usual_spelling(std::string word) {
  std::ranges::replace(word, '_', '-');
  if (const size_t at = word.find("color"); at != std::string::npos) word.insert(at + 4, "u");
  return word;
}

bool is_among(const Element& child, const std::vector<std::string>& words) {
  return std::ranges::count(words, usual_spelling(child.name)) > 0;
}

}  // namespace

const Element* find_value(const Element& parent, std::string_view word) {
  const Element* found = nullptr;
  for (const Element& child : parent.children) {
    if (usual_spelling(child.name) != word) continue;
    if (found != nullptr) {
      throw InputError("{}: <{}> gives \"{}\" twice. Keep one of them.", child.named_at, parent.name, word);
    }
    if (!child.children.empty()) {
      throw InputError("{0}: <{1}> holds only its value. Write <{1}>VALUE</{1}>, or {1}=\"VALUE\".",
                       child.named_at, word);
    }
    found = &child;
  }
  return found;
}

const Element& require_value(const Element& parent, std::string_view word) {
  const Element* value = find_value(parent, word);
  if (value == nullptr || trim(value->text).empty()) {
    throw InputError("{0}: <{1}> has no \"{2}\". Add {2}=\"...\".", parent.named_at, parent.name, word);
  }
  return *value;
}

void require_words(const Element& element, const std::vector<std::string>& words) {
  if (element.is_attribute) {
    throw InputError("{0}: \"{1}\" is an element. Write <{1} {2}=\"...\"/>.", element.named_at, element.name,
                     words.front());
  }
  if (!element.text.empty()) {
    throw InputError("{}: <{}> holds the stray text {}. Remove it, or give it a name: {}.", element.named_at,
                     element.name, quote(element.text), join(words, "or"));
  }
  for (const Element& child : element.children) {
    if (!is_among(child, words)) refuse_word(element, child, words);
  }
}

void fill(command::Message& message, const Element& element, const std::vector<std::string>& own_words) {
  std::vector<std::string> words = command::field_words(message);
  for (const std::string& word : own_words) {
    if (std::ranges::count(words, word) == 0) words.push_back(word);
  }
  require_words(element, words);
  for (const Element& child : element.children) {
    if (is_among(child, own_words)) continue;
    if (command::field_kind(message, child.name) == command::FieldKind::group) {
      fill(command::open_group(message, child.name), child);
    } else {
      const Element& value = *find_value(element, usual_spelling(child.name));
      at(value, [&] { command::set_field(message, value.name, value.text); });
    }
  }
}

}  // namespace earthrise::scene
