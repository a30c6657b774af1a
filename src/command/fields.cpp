#include "command/fields.h"

#include <fmt/format.h>
#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "command/limits.h"
#include "command/schema.pb.h"
#include "core/error.h"
#include "core/text.h"
#include "core/utc.h"

namespace earthrise::command {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::EnumValueDescriptor;
using google::protobuf::FieldDescriptor;

struct NamedColour {
  std::string_view name;
  std::array<double, 3> rgb;
};

// Lamps' colours, as near as a screen can show them.
constexpr auto named_colours = std::to_array<NamedColour>({
    {"white", {1, 1, 1}},
    {"warm-white", {1, 0.72, 0.42}},
    {"red", {1, 0.02, 0.01}},
    {"green", {0.02, 1, 0.25}},
    {"blue", {0.02, 0.1, 1}},
    {"yellow", {1, 0.62, 0.02}},
    {"amber", {1, 0.4, 0.02}},
    {"sodium", {1, 0.42, 0.08}},
});

constexpr auto named_paints = std::to_array<NamedColour>({
    {"white", {0.95, 0.95, 0.95}},
    {"silver", {0.75, 0.76, 0.78}},
    {"grey", {0.5, 0.5, 0.5}},
    {"gray", {0.5, 0.5, 0.5}},
    {"black", {0.1, 0.1, 0.1}},
    {"red", {0.8, 0.12, 0.1}},
    {"orange", {0.95, 0.5, 0.1}},
    {"yellow", {0.95, 0.8, 0.1}},
    {"green", {0.15, 0.6, 0.2}},
    {"cyan", {0.1, 0.7, 0.8}},
    {"blue", {0.12, 0.32, 0.8}},
    {"purple", {0.5, 0.2, 0.7}},
    {"magenta", {0.85, 0.15, 0.7}},
    {"brown", {0.45, 0.3, 0.17}},
});

std::string to_word(std::string_view name) {
  std::string word = to_lower(name);
  std::ranges::replace(word, '_', '-');
  return word;
}

// PRESENT_MODE_FIFO of PresentMode is "fifo".
std::string word_of(const EnumValueDescriptor& value) {
  const std::string& type = value.type()->name();
  const size_t underscores = std::ranges::count_if(type, [](char c) { return c >= 'A' && c <= 'Z'; });
  return to_word(value.name().substr(type.size() + underscores));
}

bool is_word(const FieldDescriptor& field) { return field.name() != "named_at"; }

const FieldDescriptor* find_field(const Message& message, std::string_view word) {
  std::string name(word);
  std::ranges::replace(name, '-', '_');
  if (const size_t at = name.find("color"); at != std::string::npos) name.insert(at + 4, "u");
  const FieldDescriptor* field = message.GetDescriptor()->FindFieldByName(name);
  return field != nullptr && is_word(*field) ? field : nullptr;
}

const FieldDescriptor& require_field(const Message& message, std::string_view word, FieldKind kind) {
  if (field_kind(message, word) != kind) {
    throw InputError("{} cannot be set here. {}", quote(word), did_you_mean(word, field_words(message)));
  }
  return *find_field(message, word);
}

bool is_tuple(const Descriptor& type) {
  for (int i = 0; i < type.field_count(); ++i) {
    if (type.field(i)->has_presence() || type.field(i)->is_repeated()) return false;
  }
  return true;
}

std::string form_of_value(const FieldDescriptor& field) {
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_STRING) return "text";
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_BOOL) return "true or false";
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_ENUM) return "a choice";
  if (const Descriptor* tuple = field.message_type()) {
    if (tuple->name() == "Instant") return "a date and time in UTC";
    std::string parts;
    for (int n = 0; n < tuple->field_count(); ++n)
      parts += (n == 0 ? "" : tuple->name() == "Size" ? " x " : ",") + to_word(tuple->field(n)->name());
    return parts + (tuple->name() == "Paint"    ? ", #rrggbb or a name"
                    : tuple->name() == "Colour" ? " or a name"
                                                : "");
  }
  const Limits* limits = limits_of(field.containing_type()->name() + '.' + field.name());
  return fmt::format("{}number{}{}", field.cpp_type() == FieldDescriptor::CPPTYPE_INT32 ? "whole " : "",
                     field.is_repeated() ? "s" : "",
                     limits != nullptr ? fmt::format(", {:g} to {:g}", limits->min, limits->max) : "");
}

// The functions below throw only the end of a sentence; `explain` puts the word and the value before it.
template <class Action>
void explain(std::string_view word, std::string_view text, const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    throw InputError("{}={}: {}", word, quote(text), error.what());
  }
}

void check_number(const FieldDescriptor& field, double number) {
  const bool whole = field.cpp_type() == FieldDescriptor::CPPTYPE_INT32;
  if (whole && (number != std::floor(number) || std::abs(number) > INT32_MAX)) {
    throw InputError("{} must be a whole number, within 32 bits.", to_word(field.name()));
  }
  const Limits* limits = limits_of(field.containing_type()->name() + '.' + field.name());
  if (limits != nullptr && (number < limits->min || number > limits->max)) {
    throw InputError("{} must be from {} to {}.", to_word(field.name()), limits->min, limits->max);
  }
}

void store_number(Message& message, const FieldDescriptor& field, double number) {
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_INT32) {
    message.GetReflection()->SetInt32(&message, &field, static_cast<int>(number));
  } else {
    message.GetReflection()->SetDouble(&message, &field, number);
  }
}

std::vector<double> read_colour_name(std::span<const NamedColour> known, std::string_view text) {
  std::string word = to_word(text);
  std::ranges::replace(word, ' ', '-');
  std::vector<std::string> names;
  for (const NamedColour& colour : known) {
    if (colour.name == word) return {colour.rgb.begin(), colour.rgb.end()};
    names.emplace_back(colour.name);
  }
  throw InputError("give red,green,blue as numbers, or a colour's name. {}", did_you_mean(word, names));
}

std::vector<double> read_hex_paint(std::string_view text) {
  uint32_t bits = 0;
  if (text.size() != 7 || std::from_chars(text.begin() + 1, text.end(), bits, 16).ptr != text.end())
    throw InputError("write six hexadecimal digits, as in #ff8000.");
  return {(bits >> 16) / 255.0, (bits >> 8 & 255) / 255.0, (bits & 255) / 255.0};
}

std::vector<double> read_tuple(const Descriptor& type, std::string_view text) {
  const bool is_name = text.find_first_of("0123456789") == std::string_view::npos;
  if (type.name() == "Paint" && text.starts_with('#')) return read_hex_paint(text);
  if (type.name() == "Paint" && is_name) return read_colour_name(named_paints, text);
  if (type.name() == "Colour" && is_name) return read_colour_name(named_colours, text);
  if (type.name() == "Instant") {
    const std::optional<Utc> utc = parse_utc(text);
    if (!utc) throw InputError("this is not a date and time. Write it like 2026-06-21T18:00:00Z.");
    return {utc->seconds};
  }
  const char separator = type.name() == "Size" ? 'x' : ',';
  std::string list = to_lower(text);
  std::ranges::replace(list, separator, ',');
  const auto numbers = parse_numbers(list, type.field_count());
  if (!numbers) {
    std::string form = type.field(0)->name();
    for (int i = 1; i < type.field_count(); ++i) form += separator + type.field(i)->name();
    throw InputError("give {} numbers, as in {}{}.", type.field_count(), form,
                     separator == ',' ? ", with decimal points" : "");
  }
  for (int i = 0; i < type.field_count(); ++i) check_number(*type.field(i), (*numbers)[i]);
  if (type.name() == "Colour" && std::ranges::max(*numbers) < 1e-6)
    throw InputError("a light cannot be black. Give it a colour, or switch it off.");
  return *numbers;
}

void store_tuple(Message& tuple, const std::vector<double>& numbers) {
  const Descriptor& type = *tuple.GetDescriptor();
  for (int i = 0; i < type.field_count(); ++i) store_number(tuple, *type.field(i), numbers[i]);
}

bool read_truth(std::string_view text) {
  const std::string word = to_lower(text);
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  throw InputError("write true or false.");
}

const EnumValueDescriptor& read_choice(const FieldDescriptor& field, std::string_view text) {
  const auto& type = *field.enum_type();
  std::string word = to_word(text);
  std::ranges::replace(word, ' ', '-');
  std::vector<std::string> words;
  for (int i = 0; i < type.value_count(); ++i) {
    const EnumValueDescriptor& value = *type.value(i);
    if (word_of(value) == word) return value;
    if (type.FindValueByNumber(value.number()) == &value) words.push_back(word_of(value));
  }
  throw InputError("there is no such choice. {}", did_you_mean(word, words));
}

void store_list(Message& message, const FieldDescriptor& field, std::span<const double> numbers) {
  const bool whole = field.cpp_type() == FieldDescriptor::CPPTYPE_INT32;
  if (!std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); }))
    throw InputError("one of them is not a finite number.");
  if (whole && !numbers.empty()) {
    const auto broken = std::ranges::find_if(numbers, [](double it) { return it != std::floor(it); });
    check_number(field, broken != numbers.end() ? *broken : std::ranges::min(numbers));
    check_number(field, std::ranges::max(numbers));
  }
  const auto& reflection = *message.GetReflection();
  reflection.ClearField(&message, &field);
  for (const double number : numbers) {
    if (whole) {
      reflection.AddInt32(&message, &field, static_cast<int>(number));
    } else {
      reflection.AddDouble(&message, &field, number);
    }
  }
}

std::vector<double> read_list(std::string_view text) {
  std::vector<double> numbers;
  for (const std::string_view word : split(text, ",; \t\r\n")) {
    if (word.empty()) continue;
    const std::optional<double> number = parse_number(word, '.');
    if (!number) throw InputError("{} is not a number.", quote(word));
    numbers.push_back(*number);
  }
  return numbers;
}

void set_value(Message& message, const FieldDescriptor& field, std::string_view text) {
  if (field.is_repeated()) return store_list(message, field, read_list(text));
  const auto& reflection = *message.GetReflection();
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_STRING:
      if (text.empty()) throw InputError("it is empty. Fill it in, or leave it out.");
      return reflection.SetString(&message, &field, std::string(text));
    case FieldDescriptor::CPPTYPE_BOOL:
      return reflection.SetBool(&message, &field, read_truth(text));
    case FieldDescriptor::CPPTYPE_ENUM:
      return reflection.SetEnum(&message, &field, &read_choice(field, text));
    case FieldDescriptor::CPPTYPE_MESSAGE: {
      const std::vector<double> numbers = read_tuple(*field.message_type(), text);
      return store_tuple(*reflection.MutableMessage(&message, &field), numbers);
    }
    default: {
      const std::optional<double> number = parse_number(text);
      if (!number) throw InputError("write a plain number, such as 1500 or 1.5.");
      check_number(field, *number);
      return store_number(message, field, *number);
    }
  }
}

std::string text_of(const Message& message, const FieldDescriptor& field) {
  const auto& reflection = *message.GetReflection();
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_STRING) return reflection.GetString(message, &field);
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_ENUM) return word_of(*reflection.GetEnum(message, &field));
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_BOOL)
    return reflection.GetBool(message, &field) ? "true" : "false";
  const bool whole = field.cpp_type() == FieldDescriptor::CPPTYPE_INT32;
  const Descriptor* tuple = field.message_type();
  if (tuple == nullptr && !field.is_repeated())
    return fmt::format("{}",
                       whole ? reflection.GetInt32(message, &field) : reflection.GetDouble(message, &field));
  std::vector<std::string> parts(tuple != nullptr ? tuple->field_count()
                                                  : reflection.FieldSize(message, &field));
  for (int n = 0; n < std::ssize(parts); ++n) {
    parts[n] = tuple != nullptr ? text_of(reflection.GetMessage(message, &field), *tuple->field(n))
                                : fmt::format("{}", whole ? reflection.GetRepeatedInt32(message, &field, n)
                                                          : reflection.GetRepeatedDouble(message, &field, n));
  }
  if (tuple != nullptr && tuple->name() == "Instant")
    return to_string(Utc{parse_number(parts[0]).value_or(0)});
  return fmt::format("{}", fmt::join(parts, ","));
}

}  // namespace

std::vector<std::string> field_words(const Message& message) {
  const Descriptor& type = *message.GetDescriptor();
  std::vector<std::string> words;
  for (int i = 0; i < type.field_count(); ++i) {
    if (is_word(*type.field(i))) words.push_back(to_word(type.field(i)->name()));
  }
  return words;
}

std::vector<WordFacts> word_facts(const std::string& message) {
  const Descriptor* type = Command::descriptor()->file()->FindMessageTypeByName(message);
  std::vector<WordFacts> all;
  for (int n = 0; type != nullptr && n < type->field_count(); ++n) {
    const FieldDescriptor& field = *type->field(n);
    const Message& sample = *google::protobuf::MessageFactory::generated_factory()->GetPrototype(type);
    const FieldKind kind = field_kind(sample, field.name());
    if (kind == FieldKind::unknown) continue;
    WordFacts& facts = all.emplace_back(WordFacts{to_word(field.name())});
    kind == FieldKind::group ? facts.group = field.message_type()->name() : facts.form = form_of_value(field);
    for (int i = 0; field.enum_type() != nullptr && i < field.enum_type()->value_count(); ++i)
      facts.choices.push_back(word_of(*field.enum_type()->value(i)));
  }
  return all;
}

FieldKind field_kind(const Message& message, std::string_view word) {
  const FieldDescriptor* field = find_field(message, word);
  if (field == nullptr) return FieldKind::unknown;
  if (field->message_type() != nullptr && !is_tuple(*field->message_type())) return FieldKind::group;
  const bool is_number = field->cpp_type() == FieldDescriptor::CPPTYPE_DOUBLE ||
                         field->cpp_type() == FieldDescriptor::CPPTYPE_INT32;
  return field->is_repeated() && !is_number ? FieldKind::unknown : FieldKind::value;
}

void set_field(Message& message, std::string_view word, std::string_view text) {
  const FieldDescriptor& field = require_field(message, word, FieldKind::value);
  explain(word, text, [&] { set_value(message, field, trim(text)); });
}

void set_field(Message& message, std::string_view word, std::span<const double> numbers) {
  constexpr size_t most_shown = 8;
  const FieldDescriptor& field = require_field(message, word, FieldKind::value);
  const std::string text =
      fmt::format("{}", fmt::join(numbers.first(std::min(numbers.size(), most_shown)), ","));
  explain(word, text, [&] {
    if (field.is_repeated()) return store_list(message, field, numbers);
    if (field.cpp_type() == FieldDescriptor::CPPTYPE_STRING) throw InputError("give text, not numbers.");
    if (numbers.size() > 1 && field.message_type() == nullptr) throw InputError("give one value.");
    set_value(message, field, text);
  });
}

void set_tuple(Message& tuple, std::string_view word, std::string_view text) {
  explain(word, text, [&] { store_tuple(tuple, read_tuple(*tuple.GetDescriptor(), trim(text))); });
}

Message& open_group(Message& message, std::string_view word) {
  const FieldDescriptor& field = require_field(message, word, FieldKind::group);
  const auto& reflection = *message.GetReflection();
  return *(field.is_repeated() ? reflection.AddMessage(&message, &field)
                               : reflection.MutableMessage(&message, &field));
}

void overwrite(Message& message, const Message& change) {
  std::vector<const FieldDescriptor*> given;
  change.GetReflection()->ListFields(change, &given);
  for (const FieldDescriptor* field : given) message.GetReflection()->ClearField(&message, field);
  message.MergeFrom(change);
}

std::vector<SaidWord> said_words(const Message& message) {
  const auto& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> given;
  reflection.ListFields(message, &given);
  std::vector<SaidWord> words;
  for (const FieldDescriptor* field : given) {
    const std::string word = to_word(field->name());
    const FieldKind kind = field_kind(message, word);
    if (kind == FieldKind::value) words.push_back({word, text_of(message, *field)});
    for (int n = 0;
         kind == FieldKind::group && n < (field->is_repeated() ? reflection.FieldSize(message, field) : 1);
         ++n)
      words.push_back({word, "",
                       &(field->is_repeated() ? reflection.GetRepeatedMessage(message, field, n)
                                              : reflection.GetMessage(message, field))});
  }
  return words;
}

std::string choice_word(const Message& message, std::string_view word) {
  return word_of(*message.GetReflection()->GetEnum(message, &require_field(message, word, FieldKind::value)));
}

}  // namespace earthrise::command
