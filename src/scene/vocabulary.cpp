#include "scene/vocabulary.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "scene/host_words.h"

namespace earthrise::scene {
namespace {
namespace wording {

using command::WordFacts;
using Words = std::vector<WordFacts>;

WordFacts element(const std::string& word, const std::string& kind) { return {.word = word, .group = kind}; }

/// Those that the scene's reader takes before the schema sees them.
Vocabulary own_words() {
  Vocabulary own{{"Scene",
                  {{"version", "whole number", {"1"}},
                   element("import", "Import"),
                   element("terrain", "Terrain"),
                   element("database", "Database"),
                   element("scenery", "Scenery"),
                   element("time", "Time"),
                   element("spice", "Spice"),
                   element("weather", "Weather"),
                   element("exposure", "Exposure"),
                   element("skybox", "SkyBox"),
                   element("frame", "LocalFrame"),
                   element("camera", "Camera"),
                   element("connect", "Connect"),
                   element("type", "Type"),
                   element("assets", "Assets"),
                   element("display", "Display"),
                   element("overlay", "Overlay"),
                   element("signal", "Signal"),
                   element("texture", "Texture"),
                   element("material", "Material"),
                   element("path", "Path"),
                   element("lidar", "Lidar"),
                   element("terrain-warning", "TerrainWarning"),
                   element("script", "Script")}},
                 {"Import", {{"file", "text"}}},
                 {"Assets", {{"folder", "text"}}},
                 {"Scenery",
                  {element("aircraft", "Entity"), element("entity", "Entity"), element("light", "Light"),
                   element("light-point", "Light")}},
                 {"Terrain", {{"world", "text"}, {"origin", "lat,lon"}, {"zone", "whole number, 1 to 60"}}},
                 {"Spice", {{"src", "text"}}},
                 {"Entity", {{"xyz", "east,north,height"}, element("light-point", "Light")}},
                 {"Light", {{"xyz", "east,north,height"}}},
                 {"Type", {{"cigi", "whole number"}, {"dis", "text"}, element("bind", "Binding")}}};
  const Words of_overlay = command::word_facts("Overlay");
  for (const std::string& type : std::ranges::find(of_overlay, "type", &WordFacts::word)->choices)
    own["Overlay"].push_back(element(type, "Overlay"));
  own["Overlay"].push_back(element("overlay", "Overlay"));
  return own;
}

std::string anchor_of(const std::string& kind) { return fmt::format("[{}](#{})", kind, to_lower(kind)); }

}  // namespace wording
}  // namespace

Vocabulary vocabulary() {
  Vocabulary own = wording::own_words();
  const auto words_of = [&](const std::string& kind) {
    wording::Words words = command::word_facts(kind);
    words.insert(words.end(), own[kind].begin(), own[kind].end());
    return words;
  };
  std::ranges::copy_if(words_of("Entity"), std::back_inserter(own["Type"]), [](const command::WordFacts& it) {
    return std::ranges::count(words_of_one_entity, it.word) == 0;
  });
  Vocabulary all;
  for (std::vector<std::string> waiting{"Scene"}; !waiting.empty();) {
    const std::string kind = waiting.back();
    waiting.pop_back();
    for (const command::WordFacts& word : all[kind] = words_of(kind)) {
      if (!word.group.empty() && all.try_emplace(word.group).second) waiting.push_back(word.group);
    }
  }
  return all;
}

std::string xml_schema_of(const Vocabulary& words) {
  std::string text =
      "<?xml version=\"1.0\"?>\n<xs:schema xmlns:xs=\"http://www.w3.org/2001/XMLSchema\">\n"
      "  <xs:element name=\"scene\" type=\"Scene\"/>\n";
  for (const auto& [kind, own] : words) {
    std::string elements;
    std::string attributes;
    for (const command::WordFacts& it : own) {
      if (!it.group.empty()) {
        elements += fmt::format("      <xs:element name=\"{}\" type=\"{}\"/>\n", it.word, it.group);
        continue;
      }
      if (std::ranges::count(own, it.word, &command::WordFacts::word) == 1)
        elements += fmt::format("      <xs:element name=\"{}\" type=\"xs:string\"/>\n", it.word);
      std::string choices;
      for (const std::string& choice : it.choices)
        choices += fmt::format("<xs:enumeration value=\"{}\"/>", choice);
      attributes += fmt::format(
          "    <xs:attribute "
          "name=\"{}\"><xs:annotation><xs:documentation>{}</xs:documentation></xs:annotation>"
          "<xs:simpleType><xs:restriction "
          "base=\"xs:string\">{}</xs:restriction></xs:simpleType></xs:attribute>\n",
          it.word, it.form, choices);
    }
    text += fmt::format(
        "  <xs:complexType name=\"{}\" mixed=\"{}\">\n    <xs:choice minOccurs=\"0\" "
        "maxOccurs=\"unbounded\">\n{}    </xs:choice>\n{}  </xs:complexType>\n",
        kind, kind == "Overlay" || kind == "Kernel", elements, attributes);
  }
  return text + "</xs:schema>\n";
}

std::string markdown_of(const Vocabulary& words) {
  std::string text =
      "# Every word of a scene\n\n`earthrise reference words` writes this page from the schema. [Scene "
      "files](scene.md) says what the words mean. Python, Lua and\n"
      "native clients give the same ones in their commands.\n";
  const auto add = [&](const std::string& kind) {
    text += fmt::format("\n## {}\n\n| Word | Takes |\n|---|---|\n", kind);
    for (const command::WordFacts& it : words.at(kind)) {
      text += !it.group.empty()    ? fmt::format("| `<{}>` | {} |\n", it.word, wording::anchor_of(it.group))
              : it.choices.empty() ? fmt::format("| `{}` | {} |\n", it.word, it.form)
                                   : fmt::format("| `{}` | `{}` |\n", it.word, fmt::join(it.choices, "`, `"));
    }
  };
  add("Scene");
  for (const auto& [kind, own] : words) {
    if (kind != "Scene") add(kind);
  }
  return text;
}

}  // namespace earthrise::scene
