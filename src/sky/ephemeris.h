#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <tl/expected.hpp>
#include <vector>

#include "core/log.h"
#include "core/utc.h"
#include "geo/pose.h"

namespace earthrise::sky {

inline constexpr double astronomical_unit = 1.495978707e11;
inline constexpr double solar_radius = 6.957e8;

/// What the centre of one body sees at an instant. Places are apparent, without refraction, and in metres in
/// that body's planet frame.
struct Heavens {
  glm::dvec3 sun{0};
  /// The Moon from the Earth, or the Earth from the Moon, with the turn of its own planet frame.
  Pose companion;
  /// From ICRS axes.
  glm::dmat3 planet_from_celestial{1};
};

struct Kernel {
  std::filesystem::path file;
  /// Where it was named, such as "scene.xml:4"; it starts error messages.
  std::string named_at;
};

/// A spacecraft in the planet frame, where it is and not where it is seen.
struct Flight {
  /// Its z axis points to the planet's centre, and its x axis the way that it moves among the stars.
  Pose pose;
  /// Metres a second.
  glm::dvec3 velocity{0};
};

class KernelSky;

/// Where the Sun, the Earth and the Moon are: by ERFA, or by SPICE if there are kernels. Safe from any
/// thread.
class Ephemeris {
 public:
  /// Throws InputError.
  explicit Ephemeris(const std::vector<Kernel>& kernels = {});

  /// Cheap enough for every frame. Throws InputError, with their coverage, at a time that the kernels lack.
  [[nodiscard]] Heavens at(BodyKind body, Utc utc) const;
  /// Never throws: at a time that the kernels lack it warns once, and answers by ERFA.
  [[nodiscard]] Heavens at(BodyKind body, Utc utc, Log& log) const;

  /// The times for which the kernels place the sky, in words; empty without kernels.
  [[nodiscard]] std::string coverage() const;
  /// Warns of what matters on this body and is left to ERFA, though there are kernels.
  void warn_of_gaps(BodyKind body, Log& log) const;

  /// The times for which the kernels place a spacecraft, in words. It goes by its SPICE name or number.
  /// Throws InputError if there are none. Slow the first time.
  [[nodiscard]] std::string coverage_of(const std::string& spacecraft, BodyKind body) const;
  /// Cheap enough for every frame, after `coverage_of`. An error is a message for the user.
  [[nodiscard]] tl::expected<Flight, std::string> flight_of(const std::string& spacecraft, BodyKind body,
                                                            Utc utc) const;

 private:
  /// Null without kernels.
  std::shared_ptr<const KernelSky> kernels_;
};

}  // namespace earthrise::sky
