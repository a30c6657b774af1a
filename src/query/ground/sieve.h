#pragma once

#include "query/ground/sheet.h"

namespace earthrise::query {

/// The lattice's x and y, and the height over the sheet's base, for 0..1 along a leg.
struct Track {
  Track(const glm::dvec3& start, const glm::dvec3& middle, const glm::dvec3& end)
      : first(start), bend((start + end) * 2.0 - middle * 4.0), rate(end - start - bend) {}

  [[nodiscard]] glm::dvec3 at(double along) const { return first + (rate + bend * along) * along; }

  glm::dvec3 first;
  glm::dvec3 bend;
  glm::dvec3 rate;
};

/// Finds the steps of a track that come under a sheet's tops, four at a time.
template <class Top>
class Sieve {
 public:
  /// `tops` has a cell for every `stride` of the lattice's.
  Sieve(const Track& track, const Sheet& sheet, const terrain::Grid<Top>& tops, int stride, double step)
      : tops_(tops.cells.data()), last_(tops.size - 1), step_(static_cast<float>(step)) {
    const glm::dvec3 scale(1.0 / stride, 1.0 / stride, sheet.per_step);
    const double sag = std::abs(track.bend.z) * step * step / 4;
    first_ = (track.first - glm::dvec3(0, 0, sag)) * scale;
    rate_ = track.rate * scale;
    bend_ = track.bend * scale;
  }

  /// Bit i is for step `first + i`, of four.
  [[nodiscard]] uint32_t suspects(int first) const {
    const Lanes from = (Lanes{0, 1, 2, 3} + static_cast<float>(first)) * step_;
    const Lanes to = from + step_;
    const auto least = [&](int axis) {
      const Lanes before = (rate_[axis] + bend_[axis] * from) * from;
      const Lanes after = (rate_[axis] + bend_[axis] * to) * to;
      return first_[axis] + (before < after ? before : after);
    };
    const auto cell = [&](int axis) {
      const WholeLanes whole = __builtin_convertvector(least(axis), WholeLanes);
      const WholeLanes inside = whole < last_[axis] ? whole : last_[axis];
      return inside > 0 ? inside : 0;
    };
    const WholeLanes index = cell(1) * (last_.x + 1) + cell(0);
    const WholeLanes tops{top_of(tops_[index[0]]), top_of(tops_[index[1]]), top_of(tops_[index[2]]),
                          top_of(tops_[index[3]])};
    const WholeLanes bits = (least(2) <= __builtin_convertvector(tops, Lanes)) & WholeLanes{1, 2, 4, 8};
    const WholeLanes pairs = bits | __builtin_shufflevector(bits, bits, 2, 3, 0, 1);
    return pairs[0] | pairs[1];
  }

 private:
  using Lanes = float __attribute__((vector_size(16)));
  using WholeLanes = int32_t __attribute__((vector_size(16)));

  static int top_of(uint8_t top) { return top; }
  static int top_of(Post post) { return post.top; }

  const Top* tops_;
  glm::ivec2 last_;
  float step_;
  /// The track, in the grid's cells and in steps of its tops.
  glm::vec3 first_;
  glm::vec3 rate_;
  glm::vec3 bend_;
};

}  // namespace earthrise::query
