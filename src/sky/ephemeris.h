#pragma once

#include <filesystem>
#include <memory>
#include <string>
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
};

}  // namespace earthrise::sky
