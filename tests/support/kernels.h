#pragma once

#include <array>
#include <string>
#include <vector>

// SPICE kernels, written here without CSPICE.
namespace earthrise::testing {

/// A body that moves in a straight line, or a frame whose Euler angles do. Kilometres or radians along J2000
/// axes, and seconds of TDB since J2000.
struct Line {
  /// A body's number, or a frame's class.
  int subject = 0;
  int centre = 0;
  double begin = 0;
  double end = 0;
  std::array<double, 3> start{};
  std::array<double, 3> rate{};
};

/// Ephemeris time at 2026-01-01T00:00:00Z, within 2 ms: 9,496.5 days, 37 leap seconds, and TT less TAI.
inline constexpr double new_year_2026 = 9496.5 * 86400 + 37 + 32.184;

/// The bytes of an SPK or a binary PCK, whose last record is left short, as in many excerpts.
[[nodiscard]] std::string spk_of(const std::vector<Line>& lines);
[[nodiscard]] std::string pck_of(const std::vector<Line>& lines);

[[nodiscard]] bool built_with_cspice();

}  // namespace earthrise::testing

#define SKIP_WITHOUT_CSPICE() \
  if (!::earthrise::testing::built_with_cspice()) GTEST_SKIP() << "needs CSPICE, from conda-forge"
