#include "terrain/shadows/skyline_tracer.h"

#include <utility>

// The ground on the way to the light has the up directions `across + light * t`, where t is the tangent of
// the light's elevation there. That is a straight line on each face of the cube. A point's *rise* is the
// tangent of the angle by which the receiver sees it over the light.
namespace earthrise::terrain {
namespace {

constexpr int coarsest_traced_level = 3;
constexpr int finest_traced_level = 24;
/// A rise too small to look for: 0.003 degrees.
constexpr double rise_tolerance = 5e-5;

/// A part of the way where the pages leave room for a rise of `most`.
struct Suspect {
  double from;
  double to;
  double most;
  double spacing;
};

/// On an ellipsoid, up turns a little aside of the way that one travels.
glm::dvec3 turning_of_up(const Body& body, const glm::dvec3& up, const glm::dvec3& travel) {
  const glm::dvec3 north = level_towards({0, 0, 1}, up);
  const glm::dvec3 east = glm::cross(north, up);
  return glm::normalize(north * (glm::dot(travel, north) / radius_along(body, up, north)) +
                        east * (glm::dot(travel, east) / radius_along(body, up, east)));
}

class SkylineTrace {
 public:
  SkylineTrace(ReliefReader& relief, const glm::dvec3& up, double height, const glm::dvec3& light,
               double limit)
      : relief_(relief), enough_(std::tan(limit)), best_(-enough_) {
    const glm::dvec3 ahead = turning_of_up(relief.body(), up, level_towards(light, up));
    const double sine = std::clamp(glm::dot(light, up), -1 + 1e-9, 1 - 1e-9);
    const double cosine = std::sqrt(1 - sine * sine);
    light_ = up * sine + ahead * cosine;
    across_ = up * cosine - ahead * sine;
    radius_ = radius_along(relief.body(), up, ahead);
    start_ = sine / cosine;
    receiver_ = glm::dvec2(sine, cosine) * (radius_ + height);
  }

  /// The greatest rise.
  double run() {
    if (reaches(start_, INFINITY, lowest_ground, enough_)) return enough_;
    march();
    std::ranges::sort(suspects_, std::greater(), &Suspect::most);
    for (const Suspect& suspect : suspects_) {
      if (best_ >= enough_ || suspect.most <= best_ + rise_tolerance) break;
      sample_ground(suspect);
    }
    return std::min(best_, enough_);
  }

 private:
  [[nodiscard]] glm::dvec3 up(double t) const { return across_ + light_ * t; }
  [[nodiscard]] double t_per_metre(double t) const { return (1 + t * t) / radius_; }
  /// Close enough for choosing steps.
  [[nodiscard]] double metres_to(double t) const {
    return radius_ * (t - start_) / std::sqrt((1 + t * t) * (1 + start_ * start_));
  }

  /// Pages are refined until two cells lie between posts, and a moonscape's until they hide nothing that
  /// matters at that distance. Below that the ground itself is sampled.
  [[nodiscard]] bool is_leaf(const HeightPage& page, double t) const {
    const bool shows_craters =
        relief_.layers().moonscape() == nullptr || page.spacing <= std::max(0.06, metres_to(t) / 300);
    return (page.spacing <= page.resolution / 2 && shows_craters) || page.key.level == finest_traced_level;
  }

  /// Averaging lowers peaks and thin walls, so coarse pages are given a wide berth.
  [[nodiscard]] double ceiling_of(const HeightPage& page, const HeightBounds& bounds, double t) const {
    const double berth = page.spacing <= page.resolution / 2 ? 0.5 : 4;
    return std::min(
        bounds.highest + (is_leaf(page, t) ? bounds.roughness : berth * (page.spacing + bounds.roughness)),
        highest_ground);
  }

  [[nodiscard]] double rise(double t, double height) const {
    const glm::dvec2 offset = glm::dvec2(t, 1) * ((radius_ + height) / std::sqrt(1 + t * t)) - receiver_;
    return offset.y / std::max(offset.x, 1e-6);
  }

  /// Whether ground of one height has a rise above `least` anywhere on a part of the way.
  [[nodiscard]] bool reaches(double from, double to, double height, double least) const {
    const double t = std::clamp(-least, from, to);
    return (radius_ + height) * (1 - least * t) > (receiver_.y - least * receiver_.x) * std::sqrt(1 + t * t);
  }

  /// Just beyond where the way leaves the plots from `low` to `high`.
  [[nodiscard]] double leaving(const HeightPage& page, glm::ivec2 low, glm::ivec2 high, double t) {
    if (page.key.face != face_) {
      face_ = page.key.face;
      across_on_face_ = across_ * face_axes(face_);
      light_on_face_ = light_ * face_axes(face_);
    }
    double exit = t + (1 + t * t);
    for (int axis = 0; axis < 2; ++axis) {
      const bool forwards =
          light_on_face_[axis] * across_on_face_.z > across_on_face_[axis] * light_on_face_.z;
      const double edge = page.plot_edges[forwards ? high[axis] + 1 : low[axis]][axis];
      const double closing = light_on_face_[axis] - edge * light_on_face_.z;
      if (forwards ? closing > 1e-12 : closing < -1e-12)
        exit = std::min(exit, (edge * across_on_face_.z - across_on_face_[axis]) / closing);
    }
    return std::max(exit, t) + 1e-10 * (1 + t * t);
  }

  /// Passes over all that the bounds rule out, at the coarsest level that does so.
  void march() {
    int level = coarsest_traced_level;
    double t = start_;
    CubePoint point = cube_point_of(up(t));
    while (best_ < enough_ && reaches(t, INFINITY, highest_ground, best_)) {
      const HeightPage& page = relief_.page(point, level);
      const glm::ivec2 plot = HeightPage::plot_of(page.cell_of(point.at));
      double ceiling = ceiling_of(page, page.whole, t);
      double exit = leaving(page, {0, 0}, glm::ivec2(page_plots - 1), t);
      if (reaches(t, exit, ceiling, best_)) {
        ceiling = ceiling_of(page, page.bounds(plot), t);
        exit = leaving(page, plot, plot, t);
      }
      if (!reaches(t, exit, ceiling, best_)) {
        if (level > coarsest_traced_level && !reaches(t, exit, ceiling + 16 * page.spacing, best_)) --level;
      } else if (is_leaf(page, t)) {
        sample_plot(page, page.cell_of(point.at), t, exit);
      } else {
        ++level;
        continue;
      }
      t = exit;
      point = cube_point_of(up(t));
    }
  }

  /// Slopes nearer than this are lost in rounding.
  [[nodiscard]] static double nearest_metres(double spacing) { return std::min(spacing / 16, 10.0); }

  /// Raises the best rise to what is certain, and notes where there may be more.
  void sample_plot(const HeightPage& page, glm::dvec2 entry, double from, double to) {
    const double roughness = page.bounds(HeightPage::plot_of(entry)).roughness;
    const CubePoint middle = cube_point_of(up((from + to) / 2));
    const glm::dvec2 cells_per_t = (page.cell_of(middle.at) - entry) * (2 / (to - from));
    if (middle.face != page.key.face) return;

    Suspect suspect{INFINITY, from, -INFINITY, page.spacing};
    for (double before = from, t = from; before < to;) {
      const double metres = metres_to(t);
      // Where cells are large, the body's own curve needs shorter steps.
      const double next = std::min(to, t + std::min(page.spacing, 50 + metres / 8) * t_per_metre(t));
      if (metres >= nearest_metres(page.spacing)) {
        const double height = page.height(entry + cells_per_t * (t - from));
        const double most = rise(t, height + roughness * (metres < 2 * page.spacing ? 2 : 1));
        if (most > best_) {
          best_ = std::max(best_, rise(t, height - roughness));
          suspect = {std::min(suspect.from, before), next, std::max(suspect.most, most), page.spacing};
        }
      }
      before = std::exchange(t, next);
    }
    if (suspect.most > best_ + rise_tolerance) suspects_.push_back(suspect);
  }

  /// The rises of `side` squared places, evenly spread. Read as rows, they form a patch that is straight.
  [[nodiscard]] std::vector<double> ground_rises(const Suspect& part, int side) {
    const int count = side * side;
    const double step = (part.to - part.from) / (count - 1);
    Patch patch{side, std::vector<glm::dvec3>(count), part.spacing / 10};
    for (int i = 0; i < count; ++i) patch.up[i] = glm::normalize(up(part.from + i * step));
    patch.extent = {patch.up[count / 2], glm::distance(patch.up.front(), patch.up.back())};
    const std::vector<HeightSample> samples =
        relief_.layers().heights(patch, Filter::bilinear, relief_.reading());
    const double nearest = start_ + nearest_metres(part.spacing) * t_per_metre(start_);
    std::vector<double> rises(count);
    for (int i = 0; i < count; ++i) {
      const double t = part.from + i * step;
      rises[i] = t < nearest ? -INFINITY : rise(t, visible_height(samples[i]));
    }
    return rises;
  }

  /// Closes in on the crest for as long as it may hide between the samples.
  void sample_ground(Suspect part) {
    for (const int side : {7, 3, 3}) {
      const std::vector<double> rises = ground_rises(part, side);
      const auto top = std::ranges::max_element(rises);
      best_ = std::max(best_, *top);
      const auto middle = std::clamp(top, rises.begin() + 1, rises.end() - 2);
      const double hidden = std::abs(2 * middle[0] - middle[-1] - middle[1]) / 2;
      if (best_ >= enough_ || !std::isfinite(hidden) || *top + hidden <= best_ + rise_tolerance) return;
      const double step = (part.to - part.from) / static_cast<double>(rises.size() - 1);
      part.from += static_cast<double>(middle - rises.begin() - 1) * step;
      part.to = part.from + 2 * step;
    }
  }

  ReliefReader& relief_;
  double enough_;
  double best_;
  glm::dvec3 light_{0};
  glm::dvec3 across_{0};
  double radius_ = 0;
  double start_ = 0;
  /// From the sphere's centre, along `light_` and `across_`.
  glm::dvec2 receiver_{0};
  int face_ = -1;
  glm::dvec3 light_on_face_{0};
  glm::dvec3 across_on_face_{0};
  std::vector<Suspect> suspects_;
};

}  // namespace

double trace_clearance(ReliefReader& relief, const Receiver& receiver, const glm::dvec3& light,
                       double limit) {
  const Layers& layers = relief.layers();
  const Geodetic place = to_geodetic(relief.body(), receiver.position);
  const Patch patch = patch_at(place.where);
  // Nothing overhangs.
  if (glm::dot(light, patch.up.front()) > std::cos(limit + glm::radians(1.0))) return limit;
  double height = visible_height(layers.heights(patch, Filter::bilinear, relief.reading()).front());
  if (!receiver.on_ground) height = std::max(height, place.height - layers.planet().sea_level(place.where));
  return -std::atan(SkylineTrace(relief, patch.up.front(), height, light, limit).run());
}

}  // namespace earthrise::terrain
