#pragma once

#include <algorithm>
#include <map>
#include <span>

#include "terrain/cap.h"
#include "terrain/cube.h"
#include "terrain/moonscape/dice.h"

// Craters and rocks come in *octaves* of size. Each octave cuts the cube's faces evenly into *lots*, and
// what lies in a lot follows from the seed and the lot alone.
namespace earthrise::terrain {

struct Lot {
  int face = 0;
  int octave = 0;
  int x = 0;
  int y = 0;

  auto operator<=>(const Lot&) const = default;

  /// Along a face, which is 2 wide. In its middle, those of octave 0 are 83 cm on the Moon.
  [[nodiscard]] static double side_in(int octave) { return static_cast<double>(1 << octave) * 0x1p-21; }
  /// `up` may have any length.
  [[nodiscard]] static Lot under(const glm::dvec3& up, int octave) {
    const glm::dvec3 size = glm::abs(up);
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
    const glm::ivec2 place =
        place_of(glm::dvec2(up[(axis + 1) % 3] / up[axis], up[(axis + 2) % 3] / size[axis]), octave);
    return {up[axis] > 0 ? axis : axis + 3, octave, place.x, place.y};
  }
  [[nodiscard]] static glm::ivec2 place_of(glm::dvec2 on_face, int octave) {
    return (glm::clamp(on_face, -1.0, 1 - 1e-12) + 1.0) / side_in(octave);
  }

  [[nodiscard]] glm::dvec2 on_face(glm::dvec2 within) const {
    return (glm::dvec2(x, y) + within) * side_in(octave) - 1.0;
  }
  [[nodiscard]] glm::dvec3 up_at(glm::dvec2 within) const {
    const glm::dvec2 at = on_face(within);
    const double sign = face < 3 ? 1 : -1;
    glm::dvec3 line;
    line[face % 3] = sign;
    line[(face + 1) % 3] = sign * at.x;
    line[(face + 2) % 3] = at.y;
    return glm::normalize(line);
  }
  [[nodiscard]] glm::dvec3 anywhere(Dice& dice) const {
    const uint64_t bits = dice.bits();
    return up_at(glm::dvec2(static_cast<uint32_t>(bits), static_cast<uint32_t>(bits >> 32)) * 0x1p-32);
  }
  [[nodiscard]] Cap extent() const { return {up_at({0.5, 0.5}), 0.71 * side_in(octave)}; }
  /// Square metres on the Moon.
  [[nodiscard]] double area() const {
    const glm::dvec2 at = on_face({0.5, 0.5});
    const double squared = 1 + glm::dot(at, at);
    const double side = side_in(octave) * moon.equatorial_radius;
    return side * side / (squared * std::sqrt(squared));
  }
  [[nodiscard]] Dice dice(uint64_t seed) const {
    const uint64_t name = uint64_t{1} * face << 56 | uint64_t{1} * octave << 48 | uint64_t{1} * x << 24 | y;
    return Dice(Dice(seed ^ name).bits());
  }
};

/// Calls `visit` with each lot of an octave that may touch a cap of under 0.2 radians.
template <class Visit>
void for_each_lot(int octave, const Cap& area, const Visit& visit) {
  for (int axis = 0; axis < 3; ++axis) {
    const double depth = std::abs(area.centre[axis]);
    if (depth < 0.577 - area.angle) continue;
    const glm::dvec2 middle(area.centre[(axis + 1) % 3] / area.centre[axis],
                            area.centre[(axis + 2) % 3] / depth);
    const glm::dvec2 reach = area.angle * glm::sqrt(1.0 + middle * middle) / (depth - area.angle);
    if (glm::any(glm::greaterThan(glm::abs(middle) - reach, glm::dvec2(1)))) continue;
    const glm::ivec2 low = Lot::place_of(middle - reach, octave);
    const glm::ivec2 high = Lot::place_of(middle + reach, octave);
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) visit(Lot{area.centre[axis] > 0 ? axis : axis + 3, octave, x, y});
    }
  }
}

/// Things that a user has listed, by their lots. Octave n holds sizes from `least` times 2^n.
template <class Thing>
class Listed {
 public:
  void add(const Thing& thing, double size_over_least) {
    const int octave = std::max(std::ilogb(size_over_least), 0);
    by_lot_[Lot::under(thing.up, octave)].push_back(thing);
    octaves_ = std::max(octaves_, octave + 1);
  }

  [[nodiscard]] std::span<const Thing> in(const Lot& lot) const {
    const auto found = by_lot_.find(lot);
    return found != by_lot_.end() ? std::span<const Thing>(found->second) : std::span<const Thing>();
  }
  [[nodiscard]] int octaves() const { return octaves_; }

 private:
  std::map<Lot, std::vector<Thing>> by_lot_;
  int octaves_ = 0;
};

}  // namespace earthrise::terrain
