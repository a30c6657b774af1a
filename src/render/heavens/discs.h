#pragma once

#include "render/shading/outlook.h"

// How the Sun, the companion body and their glare look from an eye. Light is multiplied by the exposure, and
// is as it is above the air.
namespace earthrise::render {

/// What the shaders know of the Sun or the companion; disc.glsl is its twin. A *disc's axes* have z towards
/// the eye.
struct Disc {
  /// Quaternions, with the scalar last.
  glm::vec4 planet_from_disc;
  glm::vec4 globe_from_disc;
  /// The Sun's mean radiance, or that of a white globe under it.
  glm::vec3 sunlit;
  float tan_radius;
  /// What an eclipse brings out: a millionth of the Sun for its corona, the Moon in the umbra, or the ring of
  /// air around the Earth.
  glm::vec3 eclipsed;
  /// Radii from the centre to the sides of the square that is drawn.
  float reach;
  /// The radiance of a white globe in the light of the eye's own planet.
  glm::vec3 shine;
  /// Across a pixel.
  int32_t samples;
  glm::vec3 to_sun;
  float mipmap;
  /// In radii. For a globe, the nearest point on the axis of the planet's shadow, and the shadow's size. For
  /// the Sun, the place and size of the companion.
  glm::vec3 shadow;
  float umbra;
  float penumbra;
  /// Brightness may be compressed.
  uint32_t is_picture;
};

/// The light that an eye or a lens scatters around a source; glare.glsl is its twin.
struct Glare {
  glm::vec4 planet_from_glare;
  /// The radiance at the centre. What the air leaves of it is held under `ceiling`, and then multiplied by
  /// `in_sight`.
  glm::vec3 radiance;
  float source_radius;
  float ceiling;
  float in_sight;
  /// Tangents: of its core, and of where it ends.
  float width;
  float reach;
  /// It is drawn over what is near too.
  uint32_t over_all;
};

[[nodiscard]] Disc sun_disc(const Outlook& outlook, bool is_picture);
/// `map_width` is in texels.
[[nodiscard]] Disc companion_disc(const Outlook& outlook, bool is_picture, uint32_t map_width);

[[nodiscard]] Glare sun_glare(const Outlook& outlook);
[[nodiscard]] Glare companion_glare(const Outlook& outlook);

/// False if the source is well below the horizon.
[[nodiscard]] bool may_be_risen(const Outlook& outlook, const sky::Luminary& source);
/// False if that, or if all within `radians` of its edge is outside the view.
[[nodiscard]] bool may_be_seen(const Outlook& outlook, const sky::Luminary& source, double radians);

}  // namespace earthrise::render
