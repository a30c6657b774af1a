#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace earthrise {

/// A calendar instant: seconds since 1970-01-01T00:00:00Z, with every day 86,400 of them long.
struct Utc {
  double seconds = 0;
  auto operator<=>(const Utc&) const = default;
};

/// Reads ISO 8601: a date, then optionally `T` or a space, a time, and `Z` or an offset such as `+02:00`.
[[nodiscard]] std::optional<Utc> parse_utc(std::string_view text);

/// `2026-06-21T18:00:00Z`, rounded down to the second.
[[nodiscard]] std::string to_string(Utc utc);

}  // namespace earthrise
