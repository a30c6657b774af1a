#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Reading what people type. Text is UTF-8, and nothing here depends on the locale.
namespace earthrise {

/// Without the white space, no-break spaces and byte order marks at either end.
[[nodiscard]] std::string_view trim(std::string_view text);
/// Changes ASCII letters only.
[[nodiscard]] std::string to_lower(std::string_view text);
/// The pieces between any of the characters in `separators`, empty ones included.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separators);
/// `a, b and c`, when `last_joint` is "and".
[[nodiscard]] std::string join(const std::vector<std::string>& words, std::string_view last_joint);
/// In double quotes for a message: cut short if long, and free of control characters.
[[nodiscard]] std::string quote(std::string_view text);

/// A finite number whose decimal mark is `mark`, '.' or ','. The other mark, an apostrophe or a no-break
/// space may group thousands.
[[nodiscard]] std::optional<double> parse_number(std::string_view text, char mark);
/// A finite number with a decimal point, or with a decimal comma where that cannot be misread: `1,5` is a
/// number and `1,500` is not.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);
/// Exactly `count` numbers, such as `46.9,8.1`, `46.9 8.1` or `46,9; 8,1`.
[[nodiscard]] std::optional<std::vector<double>> parse_numbers(std::string_view text, size_t count);

/// The name that takes the fewest typing errors to turn into `word`; empty if there are no names.
[[nodiscard]] std::string nearest_name(std::string_view word, const std::vector<std::string>& names);
/// `Did you mean "model"?` It lists the other names too when the nearest is not near.
[[nodiscard]] std::string did_you_mean(std::string_view word, const std::vector<std::string>& names);

/// "UTF-16LE" or "UTF-16BE" if a file that starts with these bytes is in one of them; otherwise empty.
[[nodiscard]] std::string_view utf16_encoding_of(std::string_view start);
/// Converts from an encoding that iconv knows. Bytes that mean nothing in it become U+FFFD.
[[nodiscard]] std::string to_utf8(std::string_view bytes, std::string_view encoding);
/// The bytes themselves if they are valid UTF-8; otherwise they are converted from `encoding`, or from
/// Windows-1252 (which includes Latin-1) if that is empty or unknown.
[[nodiscard]] std::string ensure_utf8(std::string_view bytes, std::string_view encoding = {});

}  // namespace earthrise
