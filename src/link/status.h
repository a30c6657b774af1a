#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/clock.h"
#include "net/address.h"

namespace earthrise::link {

/// Numbers of datagrams.
struct Counters {
  uint64_t received = 0;
  /// Those with any of the five faults below. Their sound poses are still used, unless they are malformed.
  uint64_t rejected = 0;
  uint64_t malformed = 0;
  /// With an object or setup type that could not be skipped.
  uint64_t unlisted_type = 0;
  /// With a NaN, an infinity or an impossible place.
  uint64_t invalid_pose = 0;
  uint64_t unknown_index = 0;
  /// With something that the world could not do, or that was over a limit.
  uint64_t refused = 0;
  /// With a pose that a newer one had overtaken. This is no fault.
  uint64_t stale = 0;
  /// Whose questions were dropped, since too many were waiting.
  uint64_t unanswered = 0;
};

struct LinkState {
  std::string protocol;
  /// With the port that was really bound.
  net::Address address;
  uint64_t datagrams = 0;
  std::optional<WallClock::time_point> last_arrival;
};

struct Status {
  Counters counters;
  /// In the order of the settings.
  std::vector<LinkState> links;
};

}  // namespace earthrise::link
