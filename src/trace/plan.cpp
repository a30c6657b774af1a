#include "trace/plan.h"

#include <algorithm>

#include "terrain/shadows/relief.h"
#include "terrain/surface/patch.h"

namespace earthrise::trace {
namespace {
namespace planning {

constexpr double cell_pixels = 1.5;
/// Radians that a cell may span: from the nearest place in view, and from the eye towards the Sun.
constexpr double unseen_cell = 1.0 / 64;
constexpr double sunward_cell = 1.0 / 512;
constexpr int finest_level = 24;
/// They take some 2 GB.
constexpr size_t most_plots = 16000;

/// About an offset.
struct Box {
  glm::dvec3 middle;
  glm::dmat3 axes;
  glm::dvec3 halves;
  /// Metres above the ellipsoid.
  double top;

  [[nodiscard]] double distance() const {
    return glm::length(glm::max(glm::abs(middle * axes) - halves, 0.0));
  }
  /// Metres by which all of it lies behind a plane through the eye.
  [[nodiscard]] double behind(const glm::dvec3& inward) const {
    return std::max(-glm::dot(middle, inward) - glm::dot(halves, glm::abs(inward * axes)), 0.0);
  }
};

struct Candidate {
  PlannedPlot plot;
  /// Its cells' size over that which is wanted.
  double shortfall = 0;
};

class Judge {
 public:
  explicit Judge(const Subject& subject)
      : layers_(subject.ground->layers()),
        body_(layers_.planet().body()),
        eye_(subject.view.eye.position),
        place_(to_geodetic(body_, eye_)),
        sides_(optics::side_normals(subject.view)),
        seen_cell_(std::min(cell_pixels * optics::pixel_angle(subject.view), unseen_cell)) {
    const glm::dvec3 up = up_at(place_.where);
    const std::vector<Disc>& discs = subject.lighting.discs;
    sunward_ = terrain::level_towards(discs.empty() ? up : glm::dvec3(discs.front().towards), up);
    across_ = glm::cross(up, sunward_);
  }

  [[nodiscard]] Candidate judge(const terrain::TileKey& key) const {
    const double cell = terrain::tile_size(body_, key.level) / plot_cells;
    const Box box = box_of(key);
    const double distance = box.distance();
    double outside = std::max(distance - to_horizon(place_.height) - to_horizon(box.top), 0.0);
    const double beyond_horizon = outside;
    for (const glm::dvec3& inward : sides_) outside = std::max(outside, box.behind(inward));
    const double aside =
        std::max({box.behind(sunward_), box.behind(across_), box.behind(-across_), beyond_horizon});
    // Where the data hold nothing finer, facets need only be too small to show.
    const double least = std::clamp(layers_.finest_shape(terrain::extent_of(key)) / 16, 0.008, 2.0);
    const double wanted = std::min(distance * seen_cell_ + outside * unseen_cell,
                                   distance * std::max(sunward_cell, seen_cell_) + aside * unseen_cell);
    return {{key, outside == 0}, key.level < finest_level ? cell / std::max(wanted, least) : 0};
  }

 private:
  /// Over a smooth globe that lies below all visible ground.
  [[nodiscard]] double to_horizon(double height) const {
    const double over_floor = std::max(height + (body_.kind == BodyKind::earth ? 1200 : 10000), 0.0);
    return std::sqrt(over_floor * (2.02 * body_.equatorial_radius + over_floor));
  }

  [[nodiscard]] Box box_of(const terrain::TileKey& key) const {
    constexpr int cells = 8;
    const double step = terrain::tile_size(body_, key.level) / cells;
    const terrain::Patch patch = terrain::patch_of_tile(key, 0, 1.0 / cells, cells + 1, step);
    terrain::Reading reading;
    const auto heights = layers_.heights(patch, terrain::Filter::rounded, reading);
    const glm::dmat3 axes = terrain::tangent_frame(terrain::face_axes(key.face)[0], patch.extent.centre);
    const double sea = layers_.planet().sea_level(lat_lon_of(patch.extent.centre));
    glm::dvec3 low(HUGE_VAL);
    glm::dvec3 high(-HUGE_VAL);
    double top = -HUGE_VAL;
    for (size_t i = 0; i < heights.size(); ++i) {
      const double height = terrain::visible_height(heights[i]) + sea;
      const glm::dvec3 point = (to_planet(body_, patch.up[i], height) - eye_) * axes;
      low = glm::min(low, point), high = glm::max(high, point), top = std::max(top, height);
    }
    // Peaks may stand between the samples.
    const double unseen = std::min(step / 2, 1e4) + step * step / (4 * body_.equatorial_radius);
    return {axes * (low + high) / 2.0, axes, (high - low) / 2.0 + glm::dvec3(0, 0, unseen), top + unseen};
  }

  const terrain::Layers& layers_;
  Body body_;
  glm::dvec3 eye_;
  Geodetic place_;
  std::array<glm::dvec3, 4> sides_;
  double seen_cell_;
  /// Level.
  glm::dvec3 sunward_{0};
  glm::dvec3 across_{0};
};

}  // namespace planning
}  // namespace

Plan plan_land(const Subject& subject, const Crew& crew) {
  using planning::Candidate;
  const planning::Judge judge(subject);
  std::vector<Candidate> leaves(terrain::face_count);
  crew.share(leaves.size(), [&](size_t face) { leaves[face] = judge.judge({static_cast<int>(face)}); });
  Plan plan;
  // The worst are split first, so that a want of room coarsens all alike.
  while ((plan.coarsening = std::ranges::max(leaves, {}, &Candidate::shortfall).shortfall) > 1) {
    const double enough = std::max(plan.coarsening / 1.4, 1.0);
    const auto coarse =
        std::ranges::partition(leaves, [&](const Candidate& leaf) { return leaf.shortfall <= enough; });
    if (leaves.size() + 3 * coarse.size() > planning::most_plots) break;
    const std::vector<Candidate> parents(coarse.begin(), coarse.end());
    const size_t first = leaves.size() - parents.size();
    leaves.resize(first + 4 * parents.size());
    crew.share(4 * parents.size(), [&](size_t n) {
      leaves[first + n] = judge.judge(parents[n / 4].plot.key.child(static_cast<int>(n % 4)));
    });
  }
  std::ranges::transform(leaves, std::back_inserter(plan.plots), &Candidate::plot);
  std::ranges::sort(plan.plots, {}, [](const PlannedPlot& it) { return std::pair(it.key.level, it.key); });
  return plan;
}

}  // namespace earthrise::trace
