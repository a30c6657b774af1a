#include "sky/spice/coverage.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "core/text.h"

namespace earthrise::sky {
namespace {

double utc_seconds_of(double time, const KernelSet& kernels) {
  Utc utc{time + seconds_from_1970_to_j2000};
  for (int step = 0; step < 2; ++step) utc.seconds += time - kernels.ephemeris_time(utc);
  return utc.seconds;
}

}  // namespace

Coverage find_coverage(std::span<const Segment> segments,
                       const std::function<KernelAnswer<void>(double time)>& ask) {
  // The years 2 and 9998: some kernels claim all time.
  constexpr double earliest = -6.305e10;
  constexpr double latest = 2.524e11;
  std::set<double> ends;
  for (const Segment& segment : segments)
    ends.insert({std::clamp(segment.begin, earliest, latest), std::clamp(segment.end, earliest, latest)});

  Coverage coverage;
  std::optional<double> begin;
  for (const double end : ends) {
    const std::optional<double> from = std::exchange(begin, end);
    if (!from) continue;
    if (const KernelAnswer<void> answer = ask((*from + end) / 2); !answer) {
      if (answer.error().damaged && coverage.damage.empty()) coverage.damage = answer.error().reason;
    } else if (!coverage.spans.empty() && coverage.spans.back().second == *from) {
      coverage.spans.back().second = end;
    } else {
      coverage.spans.emplace_back(*from, end);
    }
  }
  return coverage;
}

std::string describe(const Coverage& coverage, const KernelSet& kernels) {
  constexpr size_t most_spans = 5;
  if (coverage.spans.empty()) return "no time in common";
  const auto first = [&](double time) { return to_string(Utc{std::ceil(utc_seconds_of(time, kernels))}); };
  const auto last = [&](double time) { return to_string(Utc{utc_seconds_of(time, kernels)}); };
  std::vector<std::string> words;
  for (const auto& [begin, end] : coverage.spans) {
    if (words.size() + 1 == most_spans && coverage.spans.size() > most_spans) {
      words.push_back(fmt::format("{} more spans up to {}", coverage.spans.size() - words.size(),
                                  last(coverage.spans.back().second)));
      break;
    }
    words.push_back(fmt::format("{} to {}", first(begin), last(end)));
  }
  return join(words, "and");
}

}  // namespace earthrise::sky
