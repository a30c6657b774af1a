#include "core/utc.h"

#include <fmt/core.h>

#include <chrono>
#include <cmath>
#include <regex>

namespace earthrise {

std::optional<Utc> parse_utc(std::string_view text) {
  static const std::regex pattern(R"(\s*(\d{4})-(\d\d)-(\d\d)(?:[Tt ](\d\d):(\d\d)(?::(\d\d(?:\.\d+)?))?)?)"
                                  R"(\s*(?:[Zz]|UTC|([+-])(\d\d)(?::?(\d\d))?)?\s*)");
  constexpr size_t longest = 64;
  std::match_results<std::string_view::const_iterator> match;
  if (text.size() > longest || !std::regex_match(text.begin(), text.end(), match, pattern)) return {};

  const auto whole = [&](int group) { return match[group].matched ? std::stoi(match[group]) : 0; };
  const auto date = std::chrono::year(whole(1)) / whole(2) / whole(3);
  const double second = match[6].matched ? std::stod(match[6]) : 0;
  if (!date.ok() || whole(4) > 23 || whole(5) > 59 || second >= 61 || whole(8) > 23 || whole(9) > 59)
    return {};

  const int offset = (match[7] == "-" ? -60 : 60) * (whole(8) * 60 + whole(9));
  const auto days = static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count());
  return Utc{days * 86400 + whole(4) * 3600 + whole(5) * 60 + second - offset};
}

std::string to_string(Utc utc) {
  const std::chrono::sys_seconds instant(std::chrono::seconds(std::llround(std::floor(utc.seconds))));
  const auto day = std::chrono::floor<std::chrono::days>(instant);
  const std::chrono::year_month_day date(day);
  const std::chrono::hh_mm_ss time(instant - day);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     time.hours().count(), time.minutes().count(), time.seconds().count());
}

}  // namespace earthrise
