#pragma once

#include <functional>

#include "terrain/moonscape/lots.h"
#include "terrain/moonscape/plan.h"

namespace earthrise::terrain {

struct HeightSample;
struct Patch;

/// Metres. Octave n holds the sizes from these times 2^n.
inline constexpr double smallest_crater = 0.2;
inline constexpr double smallest_rock = 0.025;
/// A map is taken to show all craters that are wider than so many of its posts, and none under half that.
inline constexpr float posts_across_mapped_crater = 5;

/// The Moon's craters, rocks and pads below the resolution of its maps. All of it is a function of the plan
/// and the place. Safe from any thread.
class Moonscape {
 public:
  /// `measured` gives the ground of the maps alone at an up direction. Throws InputError.
  Moonscape(MoonscapePlan plan, std::function<HeightSample(const glm::dvec3&)> measured);

  /// Adds to the heights all that samples `spacing` metres apart can show; with 0, everything. Any `tones`
  /// get the share by which the ground is brighter.
  void lay_over(const Patch& patch, double spacing, std::span<HeightSample> samples,
                std::span<float> tones = {}) const;

  /// Adds those of one octave whose middles lie in the area. The wider of them fade where a map shows them.
  void find_craters(int octave, const Cap& area, std::vector<Crater>& found) const;
  /// The same for the rolling of the ground between them: each is shaped as a worn crater, or as its
  /// opposite.
  void find_swells(int octave, const Cap& area, std::vector<Crater>& found) const;
  /// Adds those of one octave whose middles lie in the area. It may read from disk.
  void find_rocks(int octave, const Cap& area, std::vector<Rock>& found) const;
  /// The same for all that are as wide as `least`, in no order.
  [[nodiscard]] std::vector<Rock> rocks_in(const Cap& area, double least) const;

  /// What each octave adds to the variance of the slope along any one way, outside regions.
  [[nodiscard]] double slope_variance() const { return 0.0028 * plan_.abundance.craters; }
  [[nodiscard]] int crater_octaves() const;
  [[nodiscard]] int rock_octaves() const;
  [[nodiscard]] const std::vector<RockShape>& shapes() const { return shapes_; }
  /// Metres from the ground under its middle, within which each rock of an octave lies.
  [[nodiscard]] double reach_of_rocks(int octave) const;
  /// Metres by which a pad or its berm may stand over samples of the area that missed it.
  [[nodiscard]] double tallest_works(const Cap& area) const;
  [[nodiscard]] const std::vector<Pad>& pads() const { return plan_.pads; }

 private:
  [[nodiscard]] Abundance abundance_at(const glm::dvec3& up) const;
  [[nodiscard]] double most_in(const Lot& lot, double Abundance::* kind) const;
  template <class Take>
  void scatter_craters(const Lot& lot, uint64_t seed, const Cap& area, const Take& take) const;
  template <class Share>
  void scatter_rocks(const Lot& lot, Dice dice, double most_share, const Share& share_at, const Cap& area,
                     std::vector<Rock>& found) const;
  [[nodiscard]] bool is_cleared(const glm::dvec3& up) const;

  /// Each of its pads has a height.
  MoonscapePlan plan_;
  std::function<HeightSample(const glm::dvec3&)> measured_;
  uint64_t crater_seed_;
  uint64_t swell_seed_;
  uint64_t rock_seed_;
  Listed<Crater> listed_craters_;
  Listed<Rock> listed_rocks_;
  std::vector<RockShape> shapes_;
  float widest_shape_ = 1;
  /// Metres by which each pad or its berm stands over the ground that was at its corners.
  std::vector<double> pad_rises_;
  bool craters_vary_ = false;
};

/// Where a pad changes the ground.
[[nodiscard]] inline Cap extent_of(const Pad& pad) {
  return {pad.outline.extent().centre,
          pad.outline.extent().angle + (pad.bank + pad.berm_width) / moon.equatorial_radius};
}

/// The axes in which a rock's form is given.
[[nodiscard]] inline glm::dmat3 rock_frame(const glm::dvec3& up) {
  return tangent_frame(face_axes(Lot::under(up, 0).face)[0], up);
}

}  // namespace earthrise::terrain
