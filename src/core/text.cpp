#include "core/text.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace earthrise {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view replacement_character = "\uFFFD";

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool take_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
  text.remove_prefix(digits.size());
  return digits;
}

bool take_group_mark(std::string_view& text, char decimal_mark) {
  const std::array marks{decimal_mark == '.' ? ","sv : "."sv, "'"sv, "\u2019"sv, "\u00A0"sv, "\u202F"sv};
  return std::ranges::any_of(marks, [&](std::string_view mark) { return take_prefix(text, mark); });
}

std::optional<std::vector<double>> parse_each(const std::vector<std::string_view>& items, char mark) {
  std::vector<double> numbers;
  for (const std::string_view item : items) {
    const auto number = parse_number(item, mark);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

// Insertions, deletions, replacements and swaps of neighbours.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector cost(a.size() + 1, std::vector<size_t>(b.size() + 1));
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      const size_t replace = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, replace});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

// A word that only lengthens a name, as "position" does "pos", is one error away from it.
size_t typing_errors(std::string_view word, std::string_view name) {
  constexpr size_t longest = 100;
  const std::string a = to_lower(word.substr(0, longest));
  const std::string b = to_lower(name.substr(0, longest));
  const bool lengthens = std::min(a.size(), b.size()) >= 3 && (a.starts_with(b) || b.starts_with(a));
  return lengthens && a != b ? 1 : edit_distance(a, b);
}

// Absent if iconv does not know the encoding.
std::optional<std::string> convert_to_utf8(std::string_view bytes, std::string_view encoding) {
  iconv_t converter = iconv_open("UTF-8", std::string(encoding).c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1) return {};
  const size_t unit = encoding.starts_with("UTF-16") ? 2 : 1;
  std::string source(bytes);
  std::string text;
  char* in = source.data();
  for (size_t in_left = source.size(); in_left > 0;) {
    std::array<char, 1024> chunk{};
    char* out = chunk.data();
    size_t out_left = chunk.size();
    const bool stuck = iconv(converter, &in, &in_left, &out, &out_left) == SIZE_MAX && errno != E2BIG;
    text.append(chunk.data(), out);
    if (stuck) {
      text += replacement_character;
      const size_t skipped = std::min(unit, in_left);
      in += skipped;
      in_left -= skipped;
    }
  }
  iconv_close(converter);
  return text;
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::array blanks{" "sv, "\t"sv, "\r"sv, "\n"sv, "\u00A0"sv, "\u202F"sv, "\u200B"sv, "\uFEFF"sv};
  const auto take = [&](std::string_view blank) {
    return take_prefix(text, blank) || take_suffix(text, blank);
  };
  while (std::ranges::any_of(blanks, take)) {
  }
  return text;
}

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (size_t end = 0; (end = text.find_first_of(separators)) != std::string_view::npos;) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::string join(const std::vector<std::string>& words, std::string_view last_joint) {
  std::string text;
  for (size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += i + 1 == words.size() ? fmt::format(" {} ", last_joint) : ", ";
    text += words[i];
  }
  return text;
}

std::string quote(std::string_view text) {
  size_t length = std::min<size_t>(text.size(), 100);
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
  std::string shown(text.substr(0, length));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return fmt::format("\"{}{}\"", shown, length < text.size() ? "..." : "");
}

std::optional<double> parse_number(std::string_view text, char mark) {
  text = trim(text);
  std::string plain;
  if (take_prefix(text, "-") || take_prefix(text, "\u2212")) {
    plain = "-";
  } else {
    take_prefix(text, "+");
  }
  const std::string_view first = take_digits(text);
  plain += first;
  while (take_group_mark(text, mark)) {
    const std::string_view group = take_digits(text);
    if (first.empty() || first.size() > 3 || first[0] == '0' || group.size() != 3) return {};
    plain += group;
  }
  if (take_prefix(text, {&mark, 1})) {
    plain += '.';
  } else if (first.empty()) {
    return {};
  }
  plain += text;

  double number = 0;
  const char* end = plain.data() + plain.size();
  const auto [stop, error] = std::from_chars(plain.data(), end, number);
  if (error != std::errc() || stop != end || !std::isfinite(number)) return {};
  return number;
}

std::optional<double> parse_number(std::string_view text) {
  const auto with_point = parse_number(text, '.');
  if (text.find(',') == std::string_view::npos) return with_point;
  const auto with_comma = parse_number(text, ',');
  if (with_point && with_comma) return {};
  return with_point ? with_point : with_comma;
}

std::optional<std::vector<double>> parse_numbers(std::string_view text, size_t count) {
  if (const auto items = split(text, ","); items.size() == count) {
    if (auto numbers = parse_each(items, '.')) return numbers;
  }
  std::vector<std::string_view> items =
      split(text, text.find(';') != std::string_view::npos ? ";" : " \t\r\n");
  for (std::string_view& item : items) take_suffix(item, ",");
  std::erase_if(items, [](std::string_view item) { return trim(item).empty(); });
  if (items.size() != count) return {};

  const auto any_has = [&](char mark) {
    return std::ranges::any_of(items, [&](auto item) { return item.find(mark) != std::string_view::npos; });
  };
  auto with_point = parse_each(items, '.');
  auto with_comma = parse_each(items, ',');
  if (!any_has(',')) return with_point;
  if (with_point && with_comma && any_has('.')) return {};
  return with_comma ? with_comma : with_point;
}

std::string nearest_name(std::string_view word, const std::vector<std::string>& names) {
  const auto nearest =
      std::ranges::min_element(names, {}, [&](const std::string& name) { return typing_errors(word, name); });
  return nearest == names.end() ? std::string() : *nearest;
}

std::string did_you_mean(std::string_view word, const std::vector<std::string>& names) {
  const std::string nearest = nearest_name(word, names);
  std::string advice = fmt::format("Did you mean \"{}\"?", nearest);
  if (names.size() > 1 && typing_errors(word, nearest) > std::max<size_t>(1, word.size() / 3)) {
    advice += fmt::format(" The choices are {}.", join(names, "and"));
  }
  return advice;
}

std::string_view utf16_encoding_of(std::string_view start) {
  if (start.size() < 2) return {};
  if (start.starts_with("\xFF\xFE") || (start[0] != '\0' && start[1] == '\0')) return "UTF-16LE";
  if (start.starts_with("\xFE\xFF") || (start[0] == '\0' && start[1] != '\0')) return "UTF-16BE";
  return {};
}

std::string to_utf8(std::string_view bytes, std::string_view encoding) {
  return convert_to_utf8(bytes, encoding).value_or(std::string(bytes));
}

std::string ensure_utf8(std::string_view bytes, std::string_view encoding) {
  const bool ascii = std::ranges::all_of(bytes, [](unsigned char c) { return c < 0x80; });
  if (ascii || to_utf8(bytes, "UTF-8") == bytes) return std::string(bytes);
  if (!encoding.empty() && !to_lower(encoding).starts_with("utf")) {
    if (auto text = convert_to_utf8(bytes, encoding)) return *std::move(text);
  }
  return to_utf8(bytes, "WINDOWS-1252");
}

}  // namespace earthrise
