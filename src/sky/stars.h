#pragma once

#include <filesystem>
#include <glm/vec3.hpp>
#include <vector>

#include "core/log.h"

namespace earthrise::sky {

struct Star {
  /// A unit vector along ICRS axes, at J2000.
  glm::vec3 direction;
  /// Visual.
  float magnitude;
  /// Linear sRGB, of luminance 1.
  glm::vec3 colour;
};

inline constexpr const char* packaged_stars = "/usr/share/marble/data/stars/stars.dat";

/// The 5,000 stars brighter than magnitude 6, brightest first, from a catalogue in Marble's format. If that
/// is missing or damaged, it warns and gives none.
[[nodiscard]] std::vector<Star> load_stars(Log& log, const std::filesystem::path& file = packaged_stars);

}  // namespace earthrise::sky
