#pragma once

#include "terrain/land/land_use.h"
#include "terrain/surface/layers.h"

namespace earthrise::terrain {

/// What is known of one texel.
struct Site {
  float height;
  /// Degrees.
  float latitude;
  /// Rise over run, and the part of it by which the ground faces the nearer pole.
  float slope;
  float poleward;
  /// Positive in hollows and negative on crests; a half in a sharp valley.
  float hollow;
  /// Two unrelated noises with a deviation near 1: one of broad patches, and one with more fine grain.
  float patches;
  float grain;
  /// A third, which runs down the slope: positive on ribs and negative in gullies.
  float ribs;
  ColourSample imagery;
  /// log2 of the metres across the texel.
  float log_texel;
  Use use{};
};

struct LandCover {
  /// Linear.
  glm::vec3 albedo;
  /// The kind of detail to draw near the eye, from 0 (forest) through a half (smooth) to 1 (rock), and how
  /// much.
  float kind = 0.5F;
  float strength = 1;
  /// The share of forest, and that of conifers in it.
  float forest = 0;
  float conifers = 0;
};

/// The imagery where it is fine enough, and otherwise a likely look for such a site, tinted by any coarse
/// imagery.
[[nodiscard]] LandCover land_cover(BodyKind body, const Site& site);

/// The light that the sea sends back from under its surface, as a linear albedo.
[[nodiscard]] glm::vec3 sea_colour(const Site& site);

/// From 0 to 1, as the bed of the water comes up to its surface. A sea at a height of just 0 has no known
/// bed.
[[nodiscard]] float shallowness(const Site& site);

}  // namespace earthrise::terrain
