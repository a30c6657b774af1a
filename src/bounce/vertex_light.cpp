#include "bounce/vertex_light.h"

namespace earthrise::bounce {
namespace {

/// Both lists have each front before its back.
std::vector<SideLight> means_at_knots(const Fabric& fabric, std::span<const SideLight> sides) {
  std::vector<SideLight> knots(size_t{2} * fabric.knots, {.lamps_and_openness = glm::vec4(0)});
  for (size_t s = 0; s < sides.size(); ++s) {
    const SideLight& side = sides[s];
    for (int i = 0; i < 3 && side.weight > 0; ++i) {
      SideLight& knot = knots[size_t{2} * fabric.corners[s / 2][i] + s % 2];
      knot.weight += side.weight;
      const float share = side.weight / knot.weight;
      knot.lamps_and_openness = glm::mix(knot.lamps_and_openness, side.lamps_and_openness, share);
      knot.key = glm::mix(knot.key, side.key, share);
      knot.direct = glm::mix(knot.direct, side.direct, share);
    }
  }
  return knots;
}

}  // namespace

glm::uvec4 packed(const VertexLight& light) {
  constexpr float most_in_half = 65000;
  const glm::vec4 one = glm::min(light.lamps_and_openness, most_in_half);
  return {glm::packHalf2x16({one.x, one.y}), glm::packHalf2x16({one.z, one.w}),
          glm::packHalf2x16({light.key.x, light.key.y}), glm::packHalf2x16({light.key.z, light.lamp_share})};
}

VertexLight unpacked(const glm::uvec4& bits) {
  const glm::vec2 last = glm::unpackHalf2x16(bits.w);
  return {{glm::unpackHalf2x16(bits.x), glm::unpackHalf2x16(bits.y)},
          {glm::unpackHalf2x16(bits.z), last.x},
          last.y};
}

std::vector<model::BakedLight> light_at_knots(const Fabric& fabric, std::span<const SideLight> sides,
                                              int blurs) {
  std::vector<SideLight> knots = means_at_knots(fabric, sides);
  std::vector<SideLight> blurred(sides.begin(), sides.end());
  for (int pass = 0; pass < blurs; ++pass) {
    for (size_t s = 0; s < blurred.size(); ++s) {
      const auto at = [&](int i) -> const SideLight& {
        return knots[size_t{2} * fabric.corners[s / 2][i] + s % 2];
      };
      blurred[s].lamps_and_openness =
          (at(0).lamps_and_openness + at(1).lamps_and_openness + at(2).lamps_and_openness) / 3.0F;
      blurred[s].key = (at(0).key + at(1).key + at(2).key) / 3.0F;
    }
    knots = means_at_knots(fabric, blurred);
  }
  const auto bits_of = [](const SideLight& knot) {
    if (knot.weight == 0) return packed({});
    return packed({knot.lamps_and_openness, knot.key, knot.direct.y > 0 ? knot.direct.x / knot.direct.y : 1});
  };
  std::vector<model::BakedLight> lights(fabric.knots);
  for (size_t k = 0; k < lights.size(); ++k) lights[k] = {bits_of(knots[2 * k]), bits_of(knots[2 * k + 1])};
  return lights;
}

}  // namespace earthrise::bounce
