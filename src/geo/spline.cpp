#include "geo/spline.h"

#include <algorithm>
#include <array>
#include <numbers>
#include <stdexcept>
#include <string>

namespace earthrise {
namespace {
namespace splining {

constexpr int parts = 24;
constexpr double full_turn = 2 * std::numbers::pi;

void require(bool holds, const std::string& message) {
  if (!holds) throw std::invalid_argument(message);
}

void check(const SplinePlan& plan) {
  const size_t count = plan.points.size();
  require(count > 0 && count <= 10'000, "a path has from 1 to 10,000 points.");
  require(plan.curve != Curve::bezier || count <= 32, "a Bézier curve has at most 32 points. Use a spline.");
  require(plan.curve != Curve::circle || (count == 1 && std::abs(plan.radius) > 1e-6),
          "a circle needs one point, which is its centre, and a radius.");
  for (size_t n = 0; n < count; ++n) {
    const auto& [position, turn, speed] = plan.points[n];
    require(glm::length(position) < 1e13 && speed >= 0 && speed < 1e9 &&
                (!turn || (glm::length(*turn) > 1e-6 && glm::length(*turn) < 1e6)),
            "point " + std::to_string(n + 1) +
                " is impossible. Give finite numbers, a speed of 0 or more, and a quaternion that is not 0.");
  }
}

glm::dmat3 axes_of(const glm::dvec3& forward, const glm::dvec3& up) {
  glm::dvec3 side = glm::cross(forward, up);
  if (glm::length(side) < 1e-9) side = glm::cross(forward, glm::dvec3(0.6, 0.48, 0.64));
  side = glm::normalize(side);
  return {forward, side, glm::cross(forward, side)};
}

glm::dvec3 direction_of(const glm::dvec3& way) {
  return glm::length(way) > 1e-300 ? glm::normalize(way) : glm::dvec3(1, 0, 0);
}

}  // namespace splining
}  // namespace

Spline::Spline(SplinePlan plan, UpAt up_at) : plan_(std::move(plan)), up_at_(std::move(up_at)) {
  splining::check(plan_);
  const auto count = static_cast<int>(plan_.points.size());
  plan_.is_closed = plan_.curve == Curve::circle || (plan_.is_closed && count > 2);
  segments_ = plan_.is_closed ? count : count - 1;
  for (const ControlPoint& point : plan_.points)
    nodes_.push_back({point.position - plan_.points[0].position});
  turn_nodes();
  if (plan_.curve == Curve::cubic_spline) bend_nodes();
  time_segments();
}

void Spline::turn_nodes() {
  has_turns_ = plan_.curve == Curve::polyline || segments_ == 0 ||
               std::ranges::any_of(plan_.points, [](const ControlPoint& it) { return it.turn.has_value(); });
  for (int n = 0; n < std::ssize(nodes_); ++n) {
    const glm::dvec3 way = around(nodes_, n + 1).place - around(nodes_, n - 1).place;
    const glm::dquat turn = glm::normalize(plan_.points[n].turn.value_or(facing(nodes_[n].place, way)));
    nodes_[n].turn = {turn.w, turn.x, turn.y, turn.z};
    if (n > 0 && glm::dot(nodes_[n].turn, nodes_[n - 1].turn) < 0) nodes_[n].turn *= -1;
  }
  if (glm::dot(nodes_.front().turn, nodes_.back().turn) < 0) twist_ = -1;
  if (plan_.curve == Curve::circle) has_turns_ = false;
}

/// Each sweep of Gauss and Seidel at least halves the error, and serves closed curves as well as open ones.
void Spline::bend_nodes() {
  bends_.resize(nodes_.size());
  for (int sweep = 0; sweep < 56; ++sweep) {
    for (int n = plan_.is_closed ? 0 : 1; n < segments_; ++n) {
      const double before = chord(n - 1);
      const double after = chord(n);
      const Node kink = around(nodes_, n + 1) * (6 / after) + nodes_[n] * (-6 / after - 6 / before) +
                        around(nodes_, n - 1) * (6 / before);
      bends_[n] = (kink + around(bends_, n - 1) * -before + around(bends_, n + 1) * -after) *
                  (0.5 / (before + after));
    }
  }
}

void Spline::time_segments() {
  for (int segment = 0; segment < segments_; ++segment) {
    std::vector<double>& lengths = lengths_.emplace_back(1, 0.0);
    for (int part = 0; part < splining::parts; ++part)
      lengths.push_back(lengths.back() + length_between(segment, 1.0 * part / splining::parts,
                                                        (part + 1.0) / splining::parts));
    const std::string pair =
        "points " + std::to_string(segment + 1) + " and " + std::to_string((segment + 1) % nodes_.size() + 1);
    const bool passes_through = plan_.curve == Curve::cubic_spline;
    splining::require(lengths.back() > 1e-6 && (!passes_through || chord(segment) > 1e-6),
                      pair + " are at one place. Move or remove one.");
    splining::require(speed_of(segment) + speed_of(segment + 1) > 1e-12,
                      pair + " both have the speed 0, so it would never arrive. Raise one.");
    times_.push_back(times_.back() + 2 * lengths.back() / (speed_of(segment) + speed_of(segment + 1)));
  }
}

Spline::Node Spline::around(const std::vector<Node>& nodes, int index) const {
  const auto count = static_cast<int>(nodes.size());
  if (!plan_.is_closed) return nodes[std::clamp(index, 0, count - 1)];
  Node node = nodes[(index + count) % count];
  if (index < 0 || index >= count) node.turn *= twist_;
  return node;
}

double Spline::chord(int segment) const {
  return std::max(glm::distance(around(nodes_, segment).place, around(nodes_, segment + 1).place), 1e-9);
}

Spline::Node Spline::node_at(int segment, double share) const {
  const double rest = 1 - share;
  const Node straight = around(nodes_, segment) * rest + around(nodes_, segment + 1) * share;
  switch (plan_.curve) {
    case Curve::polyline:
      return straight;
    case Curve::cubic_spline:
      return straight + (around(bends_, segment) * (rest * rest * rest - rest) +
                         around(bends_, segment + 1) * (share * share * share - share)) *
                            (chord(segment) * chord(segment) / 6);
    case Curve::bezier: {
      const double t = (segment + share) / segments_;
      std::array<Node, 33> hull;
      for (int n = 0; n <= segments_; ++n) hull[n] = around(nodes_, n);
      for (int last = segments_; last > 0; --last) {
        for (int n = 0; n < last; ++n) hull[n] = hull[n] * (1 - t) + hull[n + 1] * t;
      }
      return hull[0];
    }
    case Curve::circle: {
      const glm::dvec4& turn = nodes_[0].turn;
      const glm::dvec3 first(1, 0, 0);
      const glm::dvec3 spoke =
          first * (std::abs(plan_.radius) * std::cos(splining::full_turn * share)) +
          glm::cross(first, plan_.own_up) * (plan_.radius * std::sin(splining::full_turn * share));
      return {glm::dquat(turn[0], turn[1], turn[2], turn[3]) * spoke, turn};
    }
    case Curve::b_spline:
      break;
  }
  return on_b_spline(segment, share);
}

/// By de Boor's algorithm. A point's own parameter is the mean of its knots, after Greville.
Spline::Node Spline::on_b_spline(int segment, double share) const {
  const int degree = plan_.is_closed ? 3 : std::min(segments_, 3);
  const int spans = segments_ + 1 - degree;
  const auto knot = [&](int n) -> double {
    return plan_.is_closed ? n - 2 : std::clamp(n - degree, 0, spans);
  };
  double t = 0;
  for (int k = 1; k <= degree; ++k) t += std::lerp(knot(segment + k), knot(segment + 1 + k), share) / degree;
  const int first = plan_.is_closed ? segment - 1 : std::clamp(static_cast<int>(t), 0, spans - 1);
  std::array<Node, 4> hull;
  for (int n = 0; n <= degree; ++n) hull[n] = around(nodes_, first + n);
  for (int round = 1; round <= degree; ++round) {
    for (int n = degree; n >= round; --n) {
      const double weight = (t - knot(first + n)) / (knot(first + n + 1 + degree - round) - knot(first + n));
      hull[n] = hull[n - 1] * (1 - weight) + hull[n] * weight;
    }
  }
  return hull[degree];
}

glm::dvec3 Spline::tangent_at(int segment, double share) const {
  constexpr double step = 1e-5;
  return (node_at(segment, share + step).place - node_at(segment, share - step).place) / (2 * step);
}

/// By Gauss's rule of three points.
double Spline::length_between(int segment, double from, double to) const {
  const double middle = (from + to) / 2;
  const double reach = (to - from) / 2 * std::sqrt(0.6);
  const auto pace = [&](double share) { return glm::length(tangent_at(segment, share)); };
  return (to - from) * (5 * pace(middle - reach) + 8 * pace(middle) + 5 * pace(middle + reach)) / 18;
}

double Spline::share_after(int segment, double length) const {
  const std::vector<double>& lengths = lengths_[segment];
  const auto part = std::clamp<ptrdiff_t>(std::ranges::upper_bound(lengths, length) - lengths.begin() - 1, 0,
                                          splining::parts - 1);
  const double first = static_cast<double>(part) / splining::parts;
  const double last = first + 1.0 / splining::parts;
  double share =
      std::lerp(first, last, (length - lengths[part]) / (lengths[part + 1] - lengths[part] + 1e-300));
  for (int round = 0; round < 4; ++round) {
    const double excess = lengths[part] + length_between(segment, first, share) - length;
    share = std::clamp(share - excess / (glm::length(tangent_at(segment, share)) + 1e-12), first, last);
  }
  return share;
}

glm::dquat Spline::facing(const glm::dvec3& place, const glm::dvec3& forward) const {
  const ControlPoint& first = plan_.points[0];
  const glm::dvec3 up = plan_.curve == Curve::circle && first.turn
                            ? glm::normalize(*first.turn) * plan_.own_up
                            : up_at_(first.position + place);
  return glm::quat_cast(splining::axes_of(splining::direction_of(forward), up) *
                        glm::transpose(splining::axes_of({1, 0, 0}, plan_.own_up)));
}

Spline::State Spline::at(double time) const {
  const auto pose_of = [&](const Node& node) {
    const glm::dvec4 turn = glm::normalize(node.turn);
    return Pose{plan_.points[0].position + node.place, {turn[0], turn[1], turn[2], turn[3]}};
  };
  if (segments_ == 0) return {pose_of(nodes_[0])};
  const double own = plan_.loops ? glm::mod(time, duration()) : std::clamp(time, 0.0, duration());
  const int segment = std::clamp(static_cast<int>(std::ranges::upper_bound(times_, own) - times_.begin()) - 1,
                                 0, segments_ - 1);
  const double seconds = times_[segment + 1] - times_[segment];
  const double gone = (own - times_[segment]) / seconds;
  const double angle = splining::full_turn * gone;
  const double change = speed_of(segment + 1) - speed_of(segment);
  const double speed = speed_of(segment) + change * (gone - std::sin(angle) / splining::full_turn);
  const double share = share_after(
      segment, seconds * (speed_of(segment) * gone +
                          change * (gone * gone / 2 +
                                    (std::cos(angle) - 1) / (splining::full_turn * splining::full_turn))));

  const Node node = node_at(segment, share);
  const glm::dvec3 forward = splining::direction_of(tangent_at(segment, share));
  State state{pose_of(node), forward * (plan_.loops || own == time ? speed : 0)};
  if (!has_turns_) state.pose.parent_from_body = facing(node.place, forward);
  return state;
}

}  // namespace earthrise
