#pragma once

#include <map>

#include "command/fields.h"

namespace earthrise::scene {

/// The words of each kind of element, from "Scene" down: the schema's, and those that only files have.
using Vocabulary = std::map<std::string, std::vector<command::WordFacts>>;
[[nodiscard]] Vocabulary vocabulary();

/// An XML Schema, for editors to complete and check scenes by.
[[nodiscard]] std::string xml_schema_of(const Vocabulary& words);
[[nodiscard]] std::string markdown_of(const Vocabulary& words);

}  // namespace earthrise::scene
