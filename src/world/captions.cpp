#include "world/captions.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/text.h"
#include "world/signals.h"

namespace earthrise::world {
namespace {
namespace captioning {

struct Field {
  std::string signal;
  double factor = 1;
  std::string format = "{:g}";
};

Field field_of(std::string_view inside) {
  const size_t colon = std::min(inside.find(':'), inside.size());
  const size_t star = std::min(inside.find('*'), colon);
  Field field{std::string(trim(inside.substr(0, star)))};
  const std::optional<double> factor =
      star < colon ? parse_number(trim(inside.substr(star + 1, colon - star - 1))) : 1;
  const std::string_view format = inside.substr(colon);
  bool is_sound = factor && !field.signal.empty() && inside.find('{') == std::string_view::npos;
  // Three digits in a row could ask for a great deal of padding.
  for (size_t digits = 0; const char c : format)
    is_sound = is_sound && (digits = c >= '1' - (digits > 0) && c <= '9' ? digits + 1 : 0) < 3;
  const std::string_view stem = format.substr(0, format.size() - 1);
  if (!format.empty()) field.format = fmt::format("{{{}}}", format);
  if (format.ends_with('d')) field.format = fmt::format("{{{}.0f}}", stem);
  if (format.ends_with('%')) field.format = fmt::format("{{{}f}}%", stem);
  try {
    if (is_sound) std::ignore = fmt::format(fmt::runtime(field.format), 0.0);
  } catch (const fmt::format_error&) {
    is_sound = false;
  }
  if (!is_sound)
    throw InputError(
        "{} is no live value. Write it like {{own.height*3.281:.0f}}, or double a brace that is to be shown.",
        quote(inside));
  field.factor = *factor * (format.ends_with('%') ? 100 : 1);
  return field;
}

std::string filled(std::string_view text, const std::function<std::string(const Field&)>& show) {
  std::string out;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '{' || text.substr(at).starts_with("{{")) {
      out += text[at];
      if (text.substr(at).starts_with("{{") || text.substr(at).starts_with("}}")) ++at;
      continue;
    }
    const size_t end = text.find('}', at);
    if (end == std::string_view::npos)
      throw InputError("its text has a {{ with no }}. Close it, or double it.");
    out += show(field_of(text.substr(at + 1, end - at - 1)));
    at = end;
  }
  return out;
}

}  // namespace captioning
}  // namespace

void check_caption(std::string_view text) {
  std::ignore = captioning::filled(text, [](const captioning::Field&) { return std::string(); });
}

std::string caption_at(std::string_view text, const Snapshot& world, RunTime time) {
  return captioning::filled(text, [&](const captioning::Field& field) -> std::string {
    if (const Signal* signal = signal_named(world, field.signal); signal != nullptr && signal->text)
      return *signal->text;
    const std::optional<double> value = reading_of(world, field.signal, time);
    return value ? fmt::format(fmt::runtime(field.format), *value * field.factor) : "---";
  });
}

}  // namespace earthrise::world
