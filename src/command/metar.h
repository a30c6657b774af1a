#pragma once

#include <string>
#include <vector>

#include "command/schema.pb.h"

// An aerodrome's weather report, as WMO code FM 15 and as written in North America. docs/weather.md says what
// each group becomes.
namespace earthrise::command {

/// A weather's layers of cloud are numbered from 1 to this.
inline constexpr int most_clouds = 3;

struct Metar {
  Weather weather;
  /// Of the groups that were not understood, or that nothing can hold.
  std::vector<std::string> warnings;
};

/// `elevation` is the station's, in metres above sea level. Throws InputError if no group tells of the
/// weather.
[[nodiscard]] Metar read_metar(std::string_view report, double elevation);

}  // namespace earthrise::command
