#pragma once

#include <span>

#include "optics/channels/channel.h"

// The pinhole views that a channel is drawn from. Their poses are in the viewer's axes.
namespace earthrise::optics {

struct Source {
  View view;
  /// From a point of the channel's lattice to the view's pixels, times a depth, and that depth.
  glm::dmat4x3 pixel_from_point;
};

/// Plans one channel's views. For one thread.
class Sources {
 public:
  explicit Sources(SharedChannel channel);

  /// One frustum, fitted to the channel as `eye` sees it; or parts of a cube's faces if that would be too
  /// wide. None if nothing is shown. `size` is the channel's in pixels.
  [[nodiscard]] std::vector<Source> from(const glm::dvec3& eye, glm::ivec2 size) const;
  /// Its one view has the channel's very pixels.
  [[nodiscard]] bool is_rectangle() const { return is_rectangle_; }

  /// The frustum that holds it all as the eye at rest sees it, with no pixels. Absent if it would be too
  /// wide.
  [[nodiscard]] std::optional<View> frustum() const;
  /// For `Channel::pixel`: so that about as many pixels are drawn as it shows.
  [[nodiscard]] double own_pixel() const;
  /// Radians between its own pixels, at the median.
  [[nodiscard]] double step() const { return step_; }
  /// Points of its lattice that stand for all that it shows.
  [[nodiscard]] std::span<const glm::vec3> samples() const { return samples_; }

 private:
  [[nodiscard]] std::vector<glm::dvec3> rays_from(const glm::dvec3& eye) const;
  [[nodiscard]] std::optional<View> fitted_to(std::span<const glm::dvec3> rays) const;
  [[nodiscard]] Source source_of(View view, const glm::dvec3& eye) const;

  SharedChannel channel_;
  bool is_rectangle_;
  std::vector<glm::vec3> samples_;
  /// The way that its rows run.
  glm::dvec3 across_{0};
  double shown_share_ = 0;
  double step_ = 1e-3;
};

}  // namespace earthrise::optics
