// Each receiver looks outwards along fixed azimuths. Wherever the ground rises over its skyline so far, it
// gets the light of that sliver. The steps, and the level of pages at each, depend only on the distance, so
// that tiles agree along their borders.
#include "terrain/shadows/bounce.h"

#include <utility>

#include "terrain/shadows/lit_ground.h"
#include "terrain/shadows/profile.h"

namespace earthrise::terrain {
namespace {
namespace bouncing {

constexpr int azimuths_in_sector = 6;
constexpr int azimuths = 4 * azimuths_in_sector;
constexpr float azimuth_step = 2 * std::numbers::pi_v<float> / azimuths;
constexpr double farthest = 160e3;
constexpr int coarsest_level = 2;
/// For what the rings miss: the tops of crests, the sunward sides of bumps and rocks, and later bounces. It
/// is fitted to the path tracer.
constexpr float unresolved_gain = 1.1F;
/// In cells of their level. Only the receivers' own level has the near ones.
constexpr std::array near_steps{0.75F, 1.5F,  2.3F,  3.2F,  4.3F,  5.5F,  7.0F, 8.5F,
                                10.2F, 12.0F, 13.5F, 15.1F, 17.0F, 19.0F, 21.4F};
constexpr std::array far_steps{23.0F, 25.0F, 27.5F, 30.0F, 33.0F, 36.0F, 39.0F, 42.5F};

/// The ground around a tile, from one level of pages outwards.
struct Rings {
  Rings(ReliefReader& relief, const LitFrame& of, int finest_level, double margin)
      : frame(of), finest(finest_level), is_lambert(relief.layers().regolith().is_lambert) {
    const CubePoint middle = cube_point_of(frame.axes[2]);
    const HeightPage& page = relief.page(middle, finest);
    const double base = page.height(page.cell_of(middle.at));
    for (int level = finest;
         level >= coarsest_level && (level + 2 > finest || far_steps.front() * cell(level) < farthest);
         --level)
      grounds.emplace_back(relief, frame, level, margin, far_steps.back() * cell(level), base);
  }

  [[nodiscard]] float cell(int level) const { return static_cast<float>(cell_angle(level) * frame.radius); }

  const LitFrame& frame;
  int finest;
  bool is_lambert;
  std::vector<LitGround> grounds;
};

/// A square of receivers on the ground of one ring, which look over that and the rings beyond.
class Gatherer {
 public:
  /// They lie `step` apart from `first`, in the tile's 0..1.
  Gatherer(const Rings& rings, size_t own, glm::dvec2 first, double step, int side)
      : rings_(rings),
        own_(own),
        first_(first),
        step_(step),
        side_(side),
        light_(rings.frame.light * rings.frame.axes) {
    const LitGround& ground = rings.grounds[own];
    for (int i = 0; i < side * side; ++i) {
      const glm::vec2 place = ground.place_of(first + glm::dvec2(i % side, i / side) * step);
      const glm::vec2 gradient(ground.face_at(place));
      receivers_.push_back(
          {ground.height_at(place), gradient, 1 / std::sqrt(1 + glm::dot(gradient, gradient))});
    }
  }

  [[nodiscard]] std::vector<Surround> gather() {
    std::vector<Surround> all(receivers_.size());
    for (int n = 0; n < azimuths; ++n) {
      const float angle = static_cast<float>(n) * azimuth_step;
      look({std::cos(angle), std::sin(angle)});
      glm::vec4 shares(0);
      const int sector = n / azimuths_in_sector;
      shares[(sector + 1) % 4] =
          static_cast<float>(n % azimuths_in_sector) / azimuths_in_sector * azimuth_step;
      shares[sector] = azimuth_step - shares[(sector + 1) % 4];
      shares *= unresolved_gain;
      for (size_t i = 0; i < all.size(); ++i) {
        all[i].light += shares * receivers_[i].light;
        all[i].cosines += shares * receivers_[i].slanted_light;
        all[i].occlusion += receivers_[i].slanted * 2 / azimuths;
      }
    }
    const glm::dmat3& axes = rings_.frame.axes;
    look(glm::vec2(level_towards({1, 0, 0}, axes[2]) * axes));
    for (size_t i = 0; i < all.size(); ++i) {
      all[i].cosines = (all[i].cosines + 1e-13F) / (all[i].light + 1e-12F);
      all[i].earth_skyline = glm::degrees(std::atan(receivers_[i].skyline));
    }
    return all;
  }

 private:
  struct Receiver {
    float height;
    glm::vec2 gradient;
    float upright;
    /// Along one azimuth: the tangents of its own slope and of its skyline, and the sine of that.
    float slope = 0;
    float skyline = 0;
    float sine = 0;
    /// For each radian of azimuth. *Slanted* means times the cosine on the receiver.
    float light = 0;
    float slanted_light = 0;
    float slanted = 0;
  };

  void look(glm::vec2 way) {
    for (Receiver& it : receivers_) {
      it.skyline = it.slope = glm::dot(it.gradient, way);
      it.sine = it.slope / std::sqrt(1 + it.slope * it.slope);
      it.light = it.slanted_light = it.slanted = 0;
    }
    floor_ = {};
    reached_ = 0;
    for (size_t ring = own_; ring < rings_.grounds.size(); ++ring) {
      const float cell = rings_.cell(rings_.finest - static_cast<int>(ring));
      for (const float cells : std::span(near_steps).first(ring == own_ ? near_steps.size() : 0))
        step(rings_.grounds[ring], way, cells * cell);
      for (const float cells : far_steps) step(rings_.grounds[ring], way, cells * cell);
    }
  }

  void step(const LitGround& ground, glm::vec2 way, float distance) {
    const glm::vec2 first = ground.place_of(first_) + ground.step_of(way * distance);
    const float apart = ground.place_of(first_ + step_).x - ground.place_of(first_).x;
    const float drop = distance * distance / static_cast<float>(2 * rings_.frame.radius);
    const glm::vec2 back = ground.step_of(way * (std::exchange(reached_, distance) - distance));
    if (floor_ && ground.highest_between(first, first + apart * static_cast<float>(side_ - 1)) - drop <
                      floor_->x + floor_->y * distance)
      return;
    glm::vec2 lowest(INFINITY);
    const float per_metre = 1 / distance;
    Receiver* it = receivers_.data();
    for (int y = 0; y < side_; ++y) {
      for (int x = 0; x < side_; ++x, ++it) {
        const glm::vec2 place = first + glm::vec2(x, y) * apart;
        const float tangent = (ground.height_at(place) - drop - it->height) * per_metre;
        if (tangent > it->skyline)
          add_sliver(*it, way, tangent,
                     {ground.face_at(place + 0.2F * back), ground.face_at(place + 0.8F * back)});
        lowest = glm::min(lowest, {it->height, it->skyline});
      }
    }
    floor_ = lowest;
  }

  /// Of two faces on the way, each counts as much as it is turned to the receiver.
  void add_sliver(Receiver& it, glm::vec2 way, float tangent, const std::array<glm::vec4, 2>& faces) const {
    const float level = 1 / std::sqrt(1 + tangent * tangent);
    const float sine = tangent * level;
    const float angle = sine - it.sine;
    const float cosine = ((tangent + it.skyline) / 2 - it.slope) * level * it.upright;
    it.skyline = tangent;
    it.sine = sine;
    it.slanted += angle * cosine;
    if (faces[0].w + faces[1].w <= 0) return;
    const auto shown = [&](const glm::vec4& of) {
      return std::max(glm::dot(glm::vec2(of), way) - tangent, 1e-3F);
    };
    const glm::vec4 face =
        glm::mix(faces[0], faces[1], shown(faces[1]) / (shown(faces[0]) + shown(faces[1])));
    const float cos_eye = std::max((glm::dot(glm::vec2(face), way) - tangent) * level, 0.02F);
    const float cos_phase = -way.x * level * light_.x - sine * light_.z;
    // An azimuth stands for those beside it, which do not share the surge.
    const float gain = rings_.is_lambert
                           ? std::numbers::inv_pi_v<float>
                           : rough_hapke_gain(face.z + cos_eye, std::sqrt(0.503F - cos_phase / 2));
    it.light += face.w * gain * angle;
    it.slanted_light += face.w * gain * angle * cosine;
  }

  const Rings& rings_;
  size_t own_;
  glm::dvec2 first_;
  double step_;
  int side_;
  glm::vec3 light_;
  std::vector<Receiver> receivers_;
  /// The least height and the least skyline of any receiver.
  std::optional<glm::vec2> floor_;
  /// Metres to the last step.
  float reached_ = 0;
};

void append(std::span<const Surround> all, size_t side, std::vector<uint16_t>& texels) {
  const auto add = [&](const glm::vec4& units) {
    const glm::u16vec4 bits(glm::clamp(units, 0.0F, 1.0F) * 65535.0F + 0.5F);
    texels.insert(texels.end(), {bits.x, bits.y, bits.z, bits.w});
  };
  for (size_t y = 0; y < side; ++y) {
    const std::span row = all.subspan(y * side, side);
    for (const Surround& it : row) add(glm::sqrt(glm::max(it.light, 0.0F)));
    for (const Surround& it : row) add(it.cosines);
    for (const Surround& it : row) add({0.5F + it.earth_skyline / 64, it.occlusion, 0, 0});
  }
}

}  // namespace bouncing
}  // namespace

std::vector<uint16_t> make_bounce_map(ReliefReader& relief, const TileKey& key, const glm::dvec3& light,
                                      int span) {
  constexpr double deepest_light = glm::radians(-8.0);
  const int level = key.level - std::countr_zero(static_cast<unsigned>(page_cells / span));
  const Cap extent = extent_of(key);
  if (key.level < 4 || level <= bouncing::coarsest_level ||
      elevation_of(light, extent.centre) + extent.angle < deepest_light)
    return {};
  const double margin = static_cast<double>(bounce_gutter) / span;
  const LitFrame frame(relief.body(), key, light);
  const bouncing::Rings rings(relief, frame, level, margin);
  std::vector<uint16_t> texels;
  for (int mipmap = 0; mipmap < 2; ++mipmap) {
    const int side = (span + 2 * bounce_gutter) >> mipmap;
    const double step = 1.0 / (span >> mipmap);
    bouncing::append(bouncing::Gatherer(rings, mipmap, glm::dvec2(step / 2 - margin), step, side).gather(),
                     side, texels);
  }
  return texels;
}

}  // namespace earthrise::terrain
