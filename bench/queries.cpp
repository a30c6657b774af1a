#include <fmt/core.h>

#include <random>

#include "bench/benchmark.h"
#include "bench/measure.h"
#include "bench/osg/intersector.h"
#include "query/rays.h"

namespace earthrise::bench {
namespace {

/// Metres along each segment to its first hit; NaN for none.
using Ranges = std::vector<double>;

struct Timing {
  /// Processor time for one question.
  double microseconds = HUGE_VAL;
  Ranges ranges;
  std::string tuning;
};

/// 1025 by 1025 posts of Mt Rainier, for both sides.
class Proving {
 public:
  explicit Proving(const Context& context)
      : ground_(std::make_shared<const terrain::Ground>(terrain::Sources{.rasters = {{context.rainier}}},
                                                        terrain::GroundOptions{}, context.log)),
        rays(context.log),
        scene(rays, std::make_shared<const world::Snapshot>(world::Snapshot{.ground = ground_}), {}) {
    for (int y = 0; y <= cells; ++y) {
      for (int x = 0; x <= cells; ++x) posts_.at(x, y) = over_ground({x, y}, 0);
    }
    planet_from_local_ = glm::mat4_cast(planet_from_ned(place_of(glm::dvec2(cells / 2.0))));
    planet_from_local_[3] = {posts_.at(cells / 2, cells / 2), 1};
  }

  static constexpr int cells = 1024;

  /// The first post is 20 in from the raster's north-west corner.
  [[nodiscard]] static LatLon place_of(glm::dvec2 post) {
    return {47 - (post.y + 20) / 1200, -122 + (post.x + 20) / 1200};
  }
  [[nodiscard]] glm::dvec3 over_ground(glm::dvec2 post, double height) const {
    return to_planet(earth, {place_of(post), ground_->at(place_of(post)).height_ellipsoid + height});
  }
  double uniform(double least, double most) { return std::uniform_real_distribution(least, most)(random_); }
  /// Far enough in that a straight line between two stays over the posts.
  glm::dvec2 any_post() { return {uniform(4, cells - 4), uniform(4, cells - 4)}; }

  /// The best of several rounds for each of several tunings, and in turn with those `ours`.
  template <class Ours>
  std::pair<Timing, Timing> race(std::vector<query::Segment> segments, const Ours& ours) const {
    const glm::dmat4 local_from_planet = glm::inverse(planet_from_local_);
    for (query::Segment& segment : segments)
      segment = {local_from_planet * glm::dvec4(segment.from, 1),
                 local_from_planet * glm::dvec4(segment.to, 1)};
    std::pair<Timing, Timing> best;
    for (const IntersectorTuning& tuning : tunings) {
      PeerIntersector peer(posts_, planet_from_local_, tuning);
      const auto theirs = [&](size_t i) {
        const auto& [from, to, radius, ignored, mask] = segments[i];
        return peer.first_hit(from, to).value_or(NAN) * glm::distance(from, to);
      };
      for (int round = 0; round < 3; ++round) keep_faster(best.first, segments.size(), ours, "");
      for (int round = 0; round < 3; ++round)
        keep_faster(best.second, segments.size(), theirs, tuning.words());
    }
    return best;
  }

 private:
  static constexpr std::array<IntersectorTuning, 6> tunings{
      {{1024, 4, false}, {1024, 2, true}, {256, 4, true}, {64, 4, true}, {64, 8, true}, {16, 4, true}}};

  template <class Ask>
  static void keep_faster(Timing& best, size_t count, const Ask& ask, const std::string& tuning) {
    Ranges ranges(count);
    const double start = thread_cpu_ms();
    for (size_t i = 0; i < count; ++i) ranges[i] = ask(i);
    const double microseconds = 1000 * (thread_cpu_ms() - start) / static_cast<double>(count);
    if (microseconds < best.microseconds) best = {microseconds, std::move(ranges), tuning};
  }

  std::shared_ptr<const terrain::Ground> ground_;
  terrain::Grid<glm::dvec3> posts_{glm::ivec2(cells + 1)};
  glm::dmat4 planet_from_local_{1};
  std::mt19937_64 random_{1};

 public:
  query::Rays rays;
  query::Scene scene;
};

/// Two triangles are not a bilinear cell, so lines that graze may differ. Throws if more than those do.
void add_agreement(Result& result, const std::string& prefix, const Ranges& ours, const Ranges& peer) {
  std::vector<double> differences;
  double alike = 0;
  for (size_t i = 0; i < ours.size(); ++i) {
    alike += std::isnan(ours[i]) == std::isnan(peer[i]) ? 1 : 0;
    if (!std::isnan(ours[i] - peer[i])) differences.push_back(std::abs(ours[i] - peer[i]));
  }
  const auto count = static_cast<double>(ours.size());
  if (alike < 0.99 * count || differences.empty() || quantile(differences, 0.5) > 5)
    throw std::runtime_error("the peer does not find the same hits.");
  result.figures.insert(result.figures.end(), {{prefix + "hit_by_both_percent",
                                                100 * static_cast<double>(differences.size()) / count},
                                               {prefix + "same_verdict_percent", 100 * alike / count},
                                               {prefix + "median_difference_m", quantile(differences, 0.5)}});
}

template <class Work>
double best_ms_of(int rounds, const Work& work) {
  double best = HUGE_VAL;
  for (int round = 0; round < rounds; ++round) {
    const double start = thread_cpu_ms();
    work();
    best = std::min(best, thread_cpu_ms() - start);
  }
  return best;
}

Result result_of(const Timing& ours, const Timing& peer, const std::string& question) {
  Result result{ours.microseconds, peer.microseconds, "microseconds for " + question,
                "OpenSceneGraph's kd-tree intersector, with " + peer.tuning};
  add_agreement(result, "", ours.ranges, peer.ranges);
  return result;
}

}  // namespace

Result line_of_sight(const Context& context) {
  constexpr size_t count = 20'000;
  Proving proving(context);
  std::vector<query::Segment> far(count);
  std::vector<query::Segment> near(count);
  for (query::Segment& segment : far) {
    segment = {proving.over_ground(proving.any_post(), proving.uniform(2, 2000)),
               proving.over_ground(proving.any_post(), proving.uniform(2, 2000))};
  }
  for (query::Segment& segment : near) {
    const glm::dvec2 post = proving.any_post();
    const glm::dvec2 step{proving.uniform(-40, 40), proving.uniform(-40, 40)};
    segment = {
        proving.over_ground(post, proving.uniform(2, 200)),
        proving.over_ground(glm::clamp(post + step, 4.0, Proving::cells - 4.0), proving.uniform(2, 200))};
  }
  const auto ask_all = [&] { std::ignore = proving.scene.first_hits(far); };
  const double cold_ms = best_ms_of(1, ask_all);
  const auto race = [&](const std::vector<query::Segment>& segments) {
    return proving.race(segments, [&](size_t i) {
      const std::optional<query::Hit> hit = proving.scene.first_hit(segments[i]);
      return hit ? hit->range : NAN;
    });
  };

  const auto [ours, peer] = race(far);
  Result result = result_of(ours, peer, "a line of sight");
  const auto [ours_near, peer_near] = race(near);
  result.figures.insert(result.figures.end(), {{"batched_us", 1000 * best_ms_of(9, ask_all) / count},
                                               {"all_from_cold_ms", cold_ms},
                                               {"cached_mb", static_cast<double>(proving.rays.bytes()) / 1e6},
                                               {"short_and_low_ours_us", ours_near.microseconds},
                                               {"short_and_low_peer_us", peer_near.microseconds}});
  add_agreement(result, "short_and_low_", ours_near.ranges, peer_near.ranges);
  for (query::Segment& segment : near) segment.radius = 1;
  result.figures.push_back({"short_and_low_sphere_of_1_m_us", 1000 * best_ms_of(2, [&] {
                                                                std::ignore = proving.scene.first_hits(near);
                                                              }) / count});
  result.targets = {{"at least 25 times faster", result.peer >= 25 * result.ours}};
  return result;
}

Result height_query(const Context& context) {
  constexpr size_t count = 100'000;
  constexpr double over_all = 4500;
  Proving proving(context);
  std::vector<LatLon> places(count);
  std::vector<query::Segment> plumb_lines(count);
  for (size_t i = 0; i < count; ++i) {
    places[i] = Proving::place_of(proving.any_post());
    plumb_lines[i] = {to_planet(earth, {places[i], over_all}), to_planet(earth, {places[i], 0})};
  }
  const auto [ours, peer] = proving.race(
      plumb_lines, [&](size_t i) { return over_all - proving.scene.footing_at(places[i]).height; });
  Result result = result_of(ours, peer, "a height and its normal");
  result.figures.push_back(
      {"batched_us", 1000 * best_ms_of(9, [&] { std::ignore = proving.scene.footings_at(places); }) / count});
  result.targets = {{"at least 5 times faster", result.peer >= 5 * result.ours}};
  return result;
}

}  // namespace earthrise::bench
