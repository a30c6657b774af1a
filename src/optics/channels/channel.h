#pragma once

#include <memory>
#include <optional>
#include <string>

#include "optics/channels/blend.h"
#include "optics/channels/lattice.h"
#include "optics/view.h"

// All is in the viewer's axes, x forward, y right and z down, from the eye at rest.
namespace earthrise::optics {

/// What one projector or monitor shows.
struct Channel {
  std::string name;
  /// Its own pixels. It can be drawn at any other size too.
  glm::ivec2 size{0};
  /// For each place of its raster, a direction, or with `has_screen` a point in metres.
  Lattice lattice;
  bool has_screen = false;
  /// Where its directions are seen from.
  glm::dvec3 offset{0};
  /// Of the frustum that it was calibrated with.
  std::optional<glm::dquat> axes{};
  /// Null for none.
  std::shared_ptr<const Blend> blend{};
  /// The tangent that a pixel spans in the picture which it is warped from.
  double pixel = 0;
  /// -1 for the left eye, 1 for the right, and otherwise 0.
  int side = 0;
  /// Empty for the main one.
  std::string window{};
  /// Left, top, width and height, as shares of that.
  std::optional<glm::dvec4> viewport{};
};

using SharedChannel = std::shared_ptr<const Channel>;

/// A flat rectangle, by its top left, bottom left and bottom right corners.
[[nodiscard]] Lattice rectangle(const glm::dvec3& top_left, const glm::dvec3& bottom_left,
                                const glm::dvec3& bottom_right);
[[nodiscard]] Lattice directions_of(const Frustum& frustum, const glm::dquat& axes);
/// From signed degrees. Throws InputError if it is empty or too wide.
[[nodiscard]] Frustum frustum_between(double left, double right, double bottom, double top);

/// A picture of directions about an axis, with square pixels. The fisheye is equidistant.
struct Panorama {
  enum class Kind { perspective, fisheye, equirectangular };

  Kind kind = Kind::perspective;
  /// Degrees from the left edge to the right, which is a fisheye's diameter.
  double fov = 60;
  /// Height over width.
  double shape = 1;
  glm::dquat axes{1, 0, 0, 0};

  [[nodiscard]] Lattice directions() const;
  /// It may lie outside the picture. Absent behind a perspective.
  [[nodiscard]] std::optional<glm::dvec2> place_of(const glm::dvec3& direction) const;
};

/// With its picture moved so that an even grid of its places comes to those of a flat lattice: by a keystone
/// for four corners, and otherwise smoothly.
[[nodiscard]] Channel adjusted(Channel channel, const Lattice& mesh);
/// The places that such a mesh gives.
[[nodiscard]] Lattice filled_in(const Lattice& mesh);

}  // namespace earthrise::optics
