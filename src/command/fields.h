#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace google::protobuf {
class Message;
}

// Sets the fields of any message in the schema from text, by reflection, so that a new field needs no code.
// A field's word is its name with - for _. Errors are InputErrors that name the word, the value and the cure;
// the caller adds the place.
namespace earthrise::command {

using Message = google::protobuf::Message;

enum class FieldKind {
  unknown,
  /// A number, truth value, choice, string, tuple or list of numbers: set it with `set_field`.
  value,
  /// A message with words of its own, or a list of them: fill it through `open_group`.
  group
};

[[nodiscard]] std::vector<std::string> field_words(const Message& message);
[[nodiscard]] FieldKind field_kind(const Message& message, std::string_view word);

/// Parses the text and checks its limits. On an error the message is unchanged.
void set_field(Message& message, std::string_view word, std::string_view text);
void set_field(Message& message, std::string_view word, std::span<const double> numbers);
/// The same for a tuple that stands alone; `word` is only for errors.
void set_tuple(Message& tuple, std::string_view word, std::string_view text);
/// The nested message, or a new one at the end of a list.
[[nodiscard]] Message& open_group(Message& message, std::string_view word);

/// As MergeFrom, but a tuple or a list takes the place of the last.
void overwrite(Message& message, const Message& change);

struct SaidWord {
  std::string word;
  /// As `set_field` reads it, unless this is a group.
  std::string text;
  const Message* group = nullptr;
};
/// Those that are set, with one for each group of a list.
[[nodiscard]] std::vector<SaidWord> said_words(const Message& message);

struct WordFacts {
  std::string word;
  /// What it takes, for people: such as "number, 0 to 1" or "lat,lon". Empty for a group.
  std::string form{};
  std::vector<std::string> choices{};
  /// The name of its message, if it is a group.
  std::string group{};
};
/// Of the schema's message of that name; none if there is none.
[[nodiscard]] std::vector<WordFacts> word_facts(const std::string& message);

/// The word for the present value of a choice, such as "sea-level".
[[nodiscard]] std::string choice_word(const Message& message, std::string_view word);

}  // namespace earthrise::command
