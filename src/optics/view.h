#pragma once

#include <array>

#include "geo/pose.h"
#include "optics/distortion.h"

namespace earthrise::optics {

/// Metres in front of the eye at which drawing begins.
inline constexpr double near_plane = 0.02;

/// The picture's edges as signed tangents from the eye's forward axis; `left` and `bottom` are negative when
/// the view is centred.
struct Frustum {
  double left, right, bottom, top;

  bool operator==(const Frustum&) const = default;
};

/// A picture of `width` by `height` pixels, looking along the eye's x axis with its z axis down.
struct View {
  Pose eye;
  Frustum frustum;
  int width, height;
  /// With any, the frustum holds distorted tangents. Rays and sides allow for that; for clip space, use the
  /// pinhole view of its `Warp`.
  Distortion distortion{};
};

/// Square pixels; the field of view is from edge to edge.
[[nodiscard]] Frustum centred_frustum(double horizontal_fov_degrees, int width, int height);

/// The tangent that one pixel spans, so a narrow view cut from a wide one has the same. Of oblong pixels, the
/// shorter side.
[[nodiscard]] double pixel_angle(const View& view);

/// Where the eye's forward axis meets the picture, in pixels from its top left corner.
[[nodiscard]] glm::dvec2 principal_point(const View& view);

/// The same view with more pixels: `before` at the left and the top, and `after` at the right and the bottom.
[[nodiscard]] View widened(const View& view, glm::ivec2 before, glm::ivec2 after);

/// To the right and down, of the ray through a point given in pixels from the top left corner. Pixel centres
/// are at +0.5.
[[nodiscard]] glm::dvec2 tangents_at(const View& view, double x, double y);
/// That ray as a unit direction in the planet frame.
[[nodiscard]] glm::dvec3 ray_through(const View& view, double x, double y);

/// From an offset from the eye, in planet axes, to Vulkan's clip space: y is down, w is the distance ahead,
/// and depth falls from 1 at `near_plane` to 0 at infinity.
[[nodiscard]] glm::dmat4 clip_from_offset(const View& view);

/// Inward unit normals, in the planet frame, of the left, right, bottom and top planes through the eye.
[[nodiscard]] std::array<glm::dvec3, 4> side_normals(const View& view);

}  // namespace earthrise::optics
