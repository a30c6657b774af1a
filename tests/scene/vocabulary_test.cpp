#include "scene/vocabulary.h"

#include <fmt/core.h>

#include <set>

#include "scene/scene.h"
#include "support/files.h"

namespace earthrise::scene {
namespace {

TEST(Vocabulary, TheReaderKnowsEachWordThatItListsAndNoOther) {
  const testing::TempDir folder;
  const auto is_known = [&](const std::string& text) {
    try {
      std::ignore = load_scene(folder.write("scene.xml", text));
    } catch (const InputError& error) {
      return std::string_view(error.what()).find("> has no attribute") == std::string_view::npos &&
             std::string_view(error.what()).find("> has no element") == std::string_view::npos;
    }
    return true;
  };
  const Vocabulary words = vocabulary();
  struct Place {
    std::string kind, before, name, after;
  };
  std::set<std::string> seen;
  for (std::vector<Place> waiting{{"Scene", "", "scene", ""}}; !waiting.empty();) {
    const auto [kind, before, name, after] = waiting.back();
    waiting.pop_back();
    const char* needed = kind == "Type" ? "model='none'" : "";
    EXPECT_FALSE(is_known(fmt::format("{}<{} {} nonsense='1'/>{}", before, name, needed, after))) << kind;
    for (const command::WordFacts& it : words.at(kind)) {
      const std::string text = it.group.empty()
                                   ? fmt::format("{}<{} {}='1'/>{}", before, name, it.word, after)
                                   : fmt::format("{0}<{1}><{2}/></{1}>{3}", before, name, it.word, after);
      EXPECT_TRUE(is_known(text)) << text;
      if (!it.group.empty() && seen.insert(it.group).second)
        waiting.push_back({it.group, fmt::format("{}<{} {}>", before, name, needed), it.word,
                           fmt::format("</{}>{}", name, after)});
    }
  }
  EXPECT_EQ(seen.size() + 1, words.size());
}

}  // namespace
}  // namespace earthrise::scene
