#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "command/fields.h"
#include "core/error.h"
#include "scene/xml.h"

// Maps an element's attributes and children onto a message. Every error starts with the file and the line.
namespace earthrise::scene {

/// Runs `action`, and puts the element's place before any InputError.
template <class Action>
auto at(const Element& element, const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw InputError("{}: {}", element.named_at, error.what());
  }
}

/// The child that gives a word's one value; null if there is none.
[[nodiscard]] const Element* find_value(const Element& parent, std::string_view word);
/// The same, for a word that must be there and not be empty.
[[nodiscard]] const Element& require_value(const Element& parent, std::string_view word);

/// Checks that it is an element with no text of its own, and that its children are all among `words`.
void require_words(const Element& element, const std::vector<std::string>& words);

/// Sets the message's fields from the element's children, apart from `own_words`, which the caller reads.
void fill(command::Message& message, const Element& element, const std::vector<std::string>& own_words = {});

}  // namespace earthrise::scene
