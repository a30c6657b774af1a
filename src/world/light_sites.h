#pragma once

#include <vector>

#include "command/schema.pb.h"
#include "geo/pose.h"
#include "terrain/ground.h"

namespace earthrise::world {

/// What may differ between the lights of one command.
struct LightSite {
  /// Its place, and the axes that `attitude` counts from.
  Pose pose;
  Attitude attitude;
  command::Colour colour;
  /// Candela, or lux.
  double intensity = 0;
  double phase = 0;
};

/// The one light, the row or the file's rows, of words that have passed `command::check_light`. They are in
/// the planet frame, or in body axes if `ground` is null. May read from disk. Throws InputError.
[[nodiscard]] std::vector<LightSite> light_sites(const command::Light& words, const terrain::Ground* ground);

}  // namespace earthrise::world
