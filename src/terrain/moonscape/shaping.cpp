// What craters and pads do to the ground. A patch is quartered until its parts are small beside an octave's
// lots, and each part gets only the craters that reach it.
#include <utility>

#include "terrain/moonscape/moonscape.h"
#include "terrain/surface/layers.h"

namespace earthrise::terrain {
namespace {
namespace shaping {

constexpr double radius = moon.equatorial_radius;
constexpr int block_side = 8;
constexpr int block_places = block_side * block_side;

/// A crater or a swell, ready to add.
struct Dent {
  glm::dvec3 up;
  /// Metres within which it changes the ground.
  float reach;
  /// The square of an offset's length in radii is `round` times its own, plus the square of its part along
  /// `squeeze`.
  float round;
  glm::vec3 squeeze;
  /// Metres of depth that have either profile.
  float worn;
  float sharp;
  float brightness;
  /// 0 if no map can stand for it.
  float width;
};

Dent dent_of(const Crater& crater, float weight) {
  const auto share = [&](int n) { return static_cast<float>(crater.variety >> 8 * n & 255) / 127.5F - 1; };
  const bool is_listed = crater.variety == 0;
  const float sharpness = glm::smoothstep(0.6F, 1.0F, crater.freshness);
  const glm::vec3 axis =
      is_listed ? glm::vec3(0) : glm::vec3(share(1), share(2), share(3)) * (0.55F - 0.3F * crater.freshness);
  const float per_radius = 2 / crater.diameter;
  const float round = 1 - glm::dot(axis, axis) / 3;
  const float fourth = sharpness * sharpness * sharpness * sharpness;
  return {.up = crater.up,
          .reach = (sharpness > 0 ? 2 : 1.6F) / (per_radius * std::sqrt(round)),
          .round = round * per_radius * per_radius,
          .squeeze = axis * per_radius,
          .worn = weight * crater.depth * (1 - sharpness),
          .sharp = weight * crater.depth * sharpness,
          .brightness = weight * 0.3F * fourth * fourth,
          .width = is_listed ? 0 : crater.diameter};
}

// Each profile is 1 deep from its rim, which lies at one radius, and moves no volume in all.

float worn_profile(float radii_squared) {
  const float within = std::max(1 - 0.4F * radii_squared, 0.0F);
  return within * within * within * (2 * radii_squared - 1) / 1.216F;
}

/// A paraboloid, and ejecta that thin as a cube out to two radii.
float sharp_profile(float radii_squared, float to_edge) {
  constexpr float rim = 1 / 3.2F;
  constexpr float rounding = 0.12F;
  const float bowl = radii_squared - 1 + rim;
  const float ejecta = rim * to_edge * to_edge * to_edge;
  const float near = std::max(1 - std::abs(bowl - ejecta) / rounding, 0.0F);
  return std::min(bowl, ejecta) - near * near * rounding / 4;
}

/// Places, as metres from a centre.
struct Block {
  glm::dvec3 centre;
  int count = 0;
  std::array<float, block_places> x;
  std::array<float, block_places> y;
  std::array<float, block_places> z;
  /// 2 over the width of the craters that the map shows.
  std::array<float, block_places> mapped;
  std::array<float, block_places> heights;
  std::array<float, block_places> tones;

  template <bool is_sharp>
  void add(const Dent dent) {
    const glm::vec3 middle((dent.up - centre) * radius);
    for (int i = 0; i < count; ++i) {
      const float dx = x[i] - middle.x;
      const float dy = y[i] - middle.y;
      const float dz = z[i] - middle.z;
      const float along = dx * dent.squeeze.x + dy * dent.squeeze.y + dz * dent.squeeze.z;
      const float squared = (dx * dx + dy * dy + dz * dz) * dent.round + along * along;
      const float unmapped = std::min(std::max(2 - dent.width * mapped[i], 0.0F), 1.0F);
      float height = dent.worn * worn_profile(squared);
      if constexpr (is_sharp) {
        const float to_edge = std::max(2 - std::sqrt(squared), 0.0F);
        height += dent.sharp * sharp_profile(squared, to_edge);
        tones[i] += unmapped * dent.brightness * std::min(to_edge * to_edge, 1.0F);
      }
      heights[i] += unmapped * height;
    }
  }
};

class Shaper {
 public:
  Shaper(const Moonscape& moonscape, const Patch& patch, double spacing, std::span<HeightSample> samples,
         std::span<float> tones)
      : moonscape_(moonscape),
        patch_(patch),
        spacing_(spacing),
        samples_(samples),
        tones_(tones),
        finest_(std::ilogb(std::max(1.5 * spacing / smallest_crater / 2, 1.0))),
        widest_unmapped_(
            posts_across_mapped_crater *
            std::exp2(std::ranges::max(samples, {}, &HeightSample::log_resolution).log_resolution)) {}

  /// The places from `low` up to `high`. Dents from `first` on may reach them, and are all those above
  /// `octave`.
  void visit(glm::ivec2 low, glm::ivec2 high, size_t first, int octave) {
    const glm::ivec2 size = high - low;
    if (size.x == 0 || size.y == 0 || (first == dents_.size() && octave < finest_)) return;
    const Cap area = extent_of(low, high);
    const size_t own = dents_.size();
    for (size_t i = first; i < own; ++i) {
      if (reaches(dents_[i], area)) dents_.push_back(dents_[i]);
    }
    const bool is_block = size.x <= block_side && size.y <= block_side;
    const double most_lots = is_block ? 0.6 * size.x + 0.6 * size.y : 4;
    for (; octave >= finest_ && area.angle <= std::min(most_lots * Lot::side_in(octave), 0.1); --octave)
      gather(octave, area);
    if (is_block && octave < finest_) {
      shape(low, high, area.centre, own);
    } else {
      const glm::ivec2 middle =
          low + (is_block ? size / 2 : (size + block_side) / (2 * block_side) * block_side);
      visit(low, middle, own, octave);
      visit({middle.x, low.y}, {high.x, middle.y}, own, octave);
      visit({low.x, middle.y}, {middle.x, high.y}, own, octave);
      visit(middle, high, own, octave);
    }
    dents_.resize(own);
  }

 private:
  [[nodiscard]] size_t place(int x, int y) const { return static_cast<size_t>(y) * patch_.side + x; }

  [[nodiscard]] Cap extent_of(glm::ivec2 low, glm::ivec2 high) const {
    const std::array corners{patch_.up[place(low.x, low.y)], patch_.up[place(high.x - 1, low.y)],
                             patch_.up[place(low.x, high.y - 1)], patch_.up[place(high.x - 1, high.y - 1)]};
    Cap area{glm::normalize(corners[0] + corners[3]), 0};
    for (const glm::dvec3& corner : corners)
      area.angle = std::max(area.angle, 1.02 * glm::distance(corner, area.centre));
    return area;
  }

  [[nodiscard]] static bool reaches(const Dent& dent, const Cap& area) {
    const glm::dvec3 apart = dent.up - area.centre;
    const double reach = area.angle + dent.reach / radius;
    return glm::dot(apart, apart) < reach * reach;
  }

  void gather(int octave, const Cap& area) {
    const double widest = smallest_crater * (2 << octave);
    found_.clear();
    moonscape_.find_craters(octave, {area.centre, area.angle + 1.1 * widest / radius}, found_);
    if (widest < widest_unmapped_)
      moonscape_.find_swells(octave, {area.centre, area.angle + 2 * widest / radius}, found_);
    for (const Crater& crater : found_) {
      const double weight = std::min(crater.diameter / (1.5 * spacing_ + 1e-9) - 1, 1.0);
      if (weight <= 0 || (crater.variety != 0 && crater.diameter >= widest_unmapped_)) continue;
      if (const Dent dent = dent_of(crater, static_cast<float>(weight)); reaches(dent, area))
        dents_.push_back(dent);
    }
  }

  void shape(glm::ivec2 low, glm::ivec2 high, const glm::dvec3& centre, size_t first) {
    block_.centre = centre;
    block_.count = 0;
    for (int y = low.y; y < high.y; ++y) {
      for (int x = low.x; x < high.x; ++x) {
        const int i = block_.count++;
        const glm::vec3 offset((patch_.up[place(x, y)] - centre) * radius);
        block_.x[i] = offset.x, block_.y[i] = offset.y, block_.z[i] = offset.z;
        if (const float log_post = samples_[place(x, y)].log_resolution;
            std::exchange(last_log_post_, log_post) != log_post)
          last_mapped_ = 2 / (posts_across_mapped_crater * std::exp2(log_post));
        block_.mapped[i] = last_mapped_;
        block_.heights[i] = block_.tones[i] = 0;
      }
    }
    // The small come first, or the large would take their precision.
    for (size_t i = dents_.size(); i-- > first;)
      dents_[i].sharp != 0 ? block_.add<true>(dents_[i]) : block_.add<false>(dents_[i]);
    for (int y = low.y, i = 0; y < high.y; ++y) {
      for (int x = low.x; x < high.x; ++x, ++i) {
        samples_[place(x, y)].height += block_.heights[i];
        if (!tones_.empty()) tones_[place(x, y)] += block_.tones[i];
      }
    }
  }

  const Moonscape& moonscape_;
  const Patch& patch_;
  double spacing_;
  std::span<HeightSample> samples_;
  std::span<float> tones_;
  int finest_;
  double widest_unmapped_;
  /// A stack, with each part's after those of the part that holds it.
  std::vector<Dent> dents_;
  std::vector<Crater> found_;
  Block block_;
  float last_log_post_ = NAN;
  float last_mapped_ = 0;
};

void level(const Pad& pad, const Patch& patch, std::span<HeightSample> samples, std::span<float> tones) {
  const Cap extent = extent_of(pad);
  if (!extent.touches(patch.extent)) return;
  for (size_t i = 0; i < samples.size(); ++i) {
    if (glm::distance(patch.up[i], extent.centre) > extent.angle) continue;
    const double distance = pad.outline.distance_to(patch.up[i]);
    const double kept = glm::smoothstep(0.0, pad.bank, distance);
    const double heaped = glm::smoothstep(0.0, 1.0, 1 - std::abs(2 * distance / pad.berm_width - 1));
    samples[i].height = glm::mix(pad.height.value(), samples[i].height, kept) + pad.berm_height * heaped;
    if (!tones.empty()) tones[i] *= static_cast<float>(kept);
  }
}

}  // namespace shaping
}  // namespace

void Moonscape::lay_over(const Patch& patch, double spacing, std::span<HeightSample> samples,
                         std::span<float> tones) const {
  shaping::Shaper(*this, patch, spacing, samples, tones)
      .visit({0, 0}, glm::ivec2(patch.side), 0, crater_octaves() - 1);
  for (const Pad& pad : plan_.pads) shaping::level(pad, patch, samples, tones);
}

}  // namespace earthrise::terrain
