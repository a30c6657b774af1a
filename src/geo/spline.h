#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "geo/pose.h"

// A way through space and time, as docs/paths.md defines it. The C library holds this too, so it uses nothing
// of the other layers.
namespace earthrise {

enum class Curve { b_spline, cubic_spline, bezier, polyline, circle };

struct ControlPoint {
  glm::dvec3 position{0};
  /// Absent: it faces along the way, upright. A circle's turns its plane.
  std::optional<glm::dquat> turn{};
  double speed = 1;
};

struct SplinePlan {
  Curve curve = Curve::b_spline;
  std::vector<ControlPoint> points;
  bool is_closed = false;
  /// After its end it starts again.
  bool loops = false;
  /// Of a circle about its one point; negative for anticlockwise.
  double radius = 1;
  /// Of what follows it, whose x axis is forward.
  glm::dvec3 own_up{0, 0, -1};
};

/// Safe from any thread.
class Spline {
 public:
  using UpAt = std::function<glm::dvec3(const glm::dvec3&)>;
  struct State {
    Pose pose;
    glm::dvec3 velocity{0};
  };

  /// Throws std::invalid_argument, with a message for the user.
  Spline(SplinePlan plan, UpAt up_at);

  /// Seconds from its start. Outside its duration it rests at an end, unless it loops.
  [[nodiscard]] State at(double time) const;
  [[nodiscard]] double duration() const { return times_.back(); }
  /// When it passes its nth point, or comes near that.
  [[nodiscard]] double time_of(size_t point) const { return times_.at(point); }

 private:
  /// A position from the first point's, and a quaternion's four numbers.
  struct Node {
    glm::dvec3 place{0};
    glm::dvec4 turn{0};

    Node operator+(const Node& other) const { return {place + other.place, turn + other.turn}; }
    Node operator*(double factor) const { return {place * factor, turn * factor}; }
  };

  void turn_nodes();
  void bend_nodes();
  void time_segments();

  /// The index may be beyond the ends of a closed curve.
  [[nodiscard]] Node around(const std::vector<Node>& nodes, int index) const;
  [[nodiscard]] double chord(int segment) const;
  /// A *segment* leads from one point to the next, as `share` goes from 0 to 1.
  [[nodiscard]] Node node_at(int segment, double share) const;
  [[nodiscard]] Node on_b_spline(int segment, double share) const;
  [[nodiscard]] glm::dvec3 tangent_at(int segment, double share) const;
  [[nodiscard]] double length_between(int segment, double from, double to) const;
  [[nodiscard]] double share_after(int segment, double length) const;
  [[nodiscard]] glm::dquat facing(const glm::dvec3& place, const glm::dvec3& forward) const;
  [[nodiscard]] double speed_of(int point) const { return plan_.points[point % plan_.points.size()].speed; }

  SplinePlan plan_;
  UpAt up_at_;
  int segments_ = 0;
  std::vector<Node> nodes_;
  /// A cubic spline's second derivatives.
  std::vector<Node> bends_;
  /// -1 if the quaternions change sign once round a closed curve.
  double twist_ = 1;
  bool has_turns_ = false;
  /// For each segment, the length up to the end of each of its even parts.
  std::vector<std::vector<double>> lengths_;
  std::vector<double> times_{0};
};

}  // namespace earthrise
