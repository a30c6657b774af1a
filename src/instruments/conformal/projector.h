#pragma once

#include "instruments/flat/pen.h"
#include "optics/view.h"

namespace earthrise::instruments {

/// Draws what lies in the world onto a pen that is in a view's pixels. It takes offsets from the eye in the
/// planet frame, or directions.
class Projector {
 public:
  using Offsets = std::vector<glm::dvec3>;

  Projector(Pen& pen, const optics::View& view) : pen_(pen), view_(view) {}

  [[nodiscard]] Pen& pen() const { return pen_; }
  [[nodiscard]] const optics::View& view() const { return view_; }
  /// Cut to what is in or near the view.
  [[nodiscard]] Points polygon(const Offsets& corners) const;
  /// Its width is in pixels.
  void line(const Offsets& points, double width, const Ink& ink) const;
  /// Puts the pen's origin at a direction, with a unit of so many degrees and x toward `right`. Returns false
  /// if that is far out of view.
  [[nodiscard]] bool move_to(const glm::dvec3& direction, const glm::dvec3& right, double degrees) const;

 private:
  /// Positive on the inner side of each edge of a view that is three times as wide.
  [[nodiscard]] glm::dvec4 margins(const glm::dvec3& offset) const;

  Pen& pen_;
  optics::View view_;
};

/// Absent behind the eye.
[[nodiscard]] std::optional<glm::dvec2> pixel_in(const optics::View& view, const glm::dvec3& offset);

}  // namespace earthrise::instruments
