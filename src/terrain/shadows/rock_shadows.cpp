// The light sees each rock as an outline, and each place of a sweep as a point in or around it.
#include "terrain/shadows/rock_shadows.h"

#include "terrain/moonscape/moonscape.h"
#include "terrain/shadows/clearance_map.h"

namespace earthrise::terrain {
namespace {
namespace stamping {

/// In cells: the narrowest rock that casts a shadow, and the narrowest whose outline is kept.
constexpr double least_width = 0.2;
constexpr double outlined_width = 2.5;
/// In diameters. By then a rock hides little of the Sun's disc.
constexpr double longest_shadow = 60;

/// A polygon around the top and sides of a rock, as the light sees it. Metres from the ground under it:
/// sideways, and then upwards.
class Silhouette {
 public:
  Silhouette(const RockShape& shape, const glm::mat4x2& seen_from_shape) {
    reaches_.fill(-INFINITY);
    for (const glm::vec3& corner : shape.hull) {
      const glm::vec2 point = seen_from_shape * glm::vec4(corner, 1);
      for (size_t i = 0; i < sides; ++i) reaches_[i] = std::max(reaches_[i], glm::dot(normals()[i], point));
    }
  }

  /// Negative inside.
  [[nodiscard]] float distance_to(glm::vec2 point) const {
    float distance = -INFINITY;
    for (size_t i = 0; i < sides; ++i)
      distance = std::max(distance, glm::dot(normals()[i], point) - reaches_[i]);
    return distance;
  }
  [[nodiscard]] float left() const { return -reaches_.back(); }
  [[nodiscard]] float right() const { return reaches_.front(); }
  [[nodiscard]] float top() const { return reaches_[sides / 2]; }

 private:
  static constexpr size_t sides = 13;
  static const std::array<glm::vec2, sides>& normals() {
    static const auto all = [] {
      std::array<glm::vec2, sides> made{};
      for (size_t i = 0; i < sides; ++i) {
        const double angle = std::numbers::pi * static_cast<double>(i) / (sides - 1);
        made[i] = {std::cos(angle), std::sin(angle)};
      }
      return made;
    }();
    return all;
  }

  std::array<float, sides> reaches_{};
};

int cell_at(double place) { return static_cast<int>(std::lround(place)); }

double overlap(int cell, double from, double to) {
  return std::max(std::min(to, cell + 0.5) - std::max(from, cell - 0.5), 0.0);
}

class Stamper {
 public:
  Stamper(ReliefReader& relief, const Fan& fan, glm::i64vec2 first, glm::ivec2 size)
      : relief_(relief),
        fan_(fan),
        first_(first),
        size_(size),
        clearances_(sweep_clearances(relief, fan, first, size, &ground_)),
        cell_(cell_angle(fan.level) * ground_.radius),
        gap_(fan.turn * ground_.points.at(size.x / 2, 0).y),
        left_(size, 1),
        outlined_(size, rock_clearance_range) {}

  void add_rocks(const Moonscape& moonscape) {
    std::vector<Rock> rocks;
    for (int octave = std::ilogb(std::max(least_width * cell_ / smallest_rock, 1.0));
         octave < moonscape.rock_octaves(); ++octave) {
      const double longest = longest_shadow * smallest_rock * (2 << octave);
      const double along = size_.x + longest / cell_;
      const double reach = std::hypot(along * cell_, size_.y * gap_) / 2 + moonscape.reach_of_rocks(octave);
      moonscape.find_rocks(octave, {up_at({size_.y / 2.0, along / 2}), std::min(reach / ground_.radius, 0.1)},
                           rocks);
    }
    for (const Rock& rock : rocks) add(rock, moonscape.shapes()[rock.form.shape]);
  }

  [[nodiscard]] Grid<glm::vec4> texels() const {
    Grid<glm::vec4> texels(size_);
    for (size_t i = 0; i < texels.cells.size(); ++i) {
      texels.cells[i] = {clearances_.cells[i], 1 - left_.cells[i],
                         0.5F - std::max(outlined_.cells[i] / rock_clearance_range, -1.0F) / 2,
                         std::log2(1 + 100 * ground_.depths.cells[i]) / 16};
    }
    return texels;
  }

 private:
  // A *spot* is a line and a place, counted from the first.

  [[nodiscard]] double elevation_at(double place) const {
    return (static_cast<double>(first_.y) + place) * cell_angle(fan_.level);
  }
  [[nodiscard]] glm::dvec3 across_at(double line) const {
    return fan_.across(static_cast<double>(first_.x) + line);
  }
  [[nodiscard]] glm::dvec3 up_at(glm::dvec2 spot) const {
    return fan_.light * std::sin(elevation_at(spot.y)) + across_at(spot.x) * std::cos(elevation_at(spot.y));
  }
  [[nodiscard]] glm::dvec2 point_at(glm::dvec2 spot, int level) {
    const CubePoint point = cube_point_of(up_at(spot));
    const HeightPage& page = relief_.page(point, level);
    return glm::dvec2(std::sin(elevation_at(spot.y)), std::cos(elevation_at(spot.y))) *
           (ground_.radius + page.height(page.cell_of(point.at)));
  }

  void add(const Rock& rock, const RockShape& shape) {
    const double diameter = rock.form.diameter;
    if (diameter < least_width * cell_) return;
    const glm::dvec2 spot = fan_.locate(rock.up, static_cast<double>(first_.x)) - glm::dvec2(first_);
    const double aside = (rock_reach * shape.radius + 0.4) * diameter / gap_ + 2;
    const int last = static_cast<int>(std::max(spot.y - longest_shadow * diameter / cell_, 0.0));
    if (spot.x < -aside || spot.x > size_.y + aside || spot.y < 0 || last >= size_.x) return;

    const glm::dvec3 across = across_at(spot.x);
    const glm::mat3x2 seen_from_ground(glm::transpose(glm::dmat2x3(glm::cross(fan_.light, across), across)) *
                                       rock_frame(rock.up));
    const Silhouette outline(shape, seen_from_ground * rock.form.ground_from_shape());
    if (diameter < outlined_width * cell_) {
      add_shade(outline, spot, last);
    } else {
      add_outline(outline, spot, last, diameter);
    }
  }

  /// It takes the share of each cell that its shadow covers.
  void add_shade(const Silhouette& outline, glm::dvec2 spot, int last) {
    constexpr double filled = 0.8;
    const glm::dvec2 lines = spot.x + glm::dvec2(outline.left(), outline.right()) / gap_;
    const int end = std::min(cell_at(lines.y) + 1, size_.y);
    for (int line = std::max(cell_at(lines.x), 0); line < end; ++line) {
      // The ground may slope by more than its height from one line to the next.
      glm::dvec2 before(spot.y, point_at({line, spot.y}, fan_.level).y);
      const double top = before.y + filled * outline.top();
      double tip = last - 0.5;
      for (int place = std::min(static_cast<int>(spot.y), size_.x - 1); place >= last; --place) {
        const glm::dvec2 here(place, ground_.points.at(place, line).y);
        if (here.y > top) {
          tip = glm::mix(before.x, here.x, (top - before.y) / (here.y - before.y));
          break;
        }
        before = here;
      }
      const double width = overlap(line, lines.x, lines.y);
      for (int place = std::max(cell_at(tip), 0); place < size_.x && place < spot.y + 0.5; ++place)
        left_.at(place, line) *= static_cast<float>(1 - width * overlap(place, tip, spot.y));
    }
  }

  void add_outline(const Silhouette& outline, glm::dvec2 spot, int last, double diameter) {
    // Any nearer, and a step of one cell would run out of the map's range.
    const double nearest = 20 * cell_;
    const double longest = longest_shadow * diameter;
    const double margin = 2 * cell_ + 0.005 * longest;
    const glm::dvec2 base =
        point_at(spot, std::max(fan_.level - std::ilogb(std::max(diameter / cell_ / 4, 1.0)), 0));
    const int end = std::min(static_cast<int>(spot.x + (outline.right() + margin) / gap_) + 1, size_.y);
    for (int line = std::max(static_cast<int>(spot.x + (outline.left() - margin) / gap_), 0); line < end;
         ++line) {
      for (int place = std::min(static_cast<int>(spot.y), size_.x - 1); place >= last; --place) {
        const glm::dvec2 offset = ground_.points.at(place, line) - base;
        // Beyond such ground, its own shadow is the deeper.
        if (offset.y > outline.top() + margin) break;
        const float distance = outline.distance_to(glm::dvec2((line - spot.x) * gap_, offset.y));
        const double along = (spot.y - place) * cell_;
        const double fade = 0.8 * (along / longest) * (along / longest);
        float& degrees = outlined_.at(place, line);
        degrees = std::min(
            degrees, static_cast<float>(glm::degrees(distance / std::max(-offset.x, nearest)) + fade * fade));
        if (along > 0.2 * diameter + 2 * cell_)
          ground_.depths.at(place, line) = std::max(ground_.depths.at(place, line), -distance);
      }
    }
  }

  ReliefReader& relief_;
  const Fan& fan_;
  glm::i64vec2 first_;
  glm::ivec2 size_;
  SweptGround ground_;
  Grid<float> clearances_;
  /// Metres between places, and between lines.
  double cell_;
  double gap_;
  /// The share that small rocks leave, and the degrees by which the light clears large ones.
  Grid<float> left_;
  Grid<float> outlined_;
};

}  // namespace stamping
}  // namespace

Grid<glm::vec4> sweep_with_rocks(ReliefReader& relief, const Fan& fan, glm::i64vec2 first, glm::ivec2 size) {
  stamping::Stamper stamper(relief, fan, first, size);
  stamper.add_rocks(*relief.layers().moonscape());
  return stamper.texels();
}

}  // namespace earthrise::terrain
