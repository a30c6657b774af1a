#include "render/forest/tree_shapes.h"

#include <algorithm>
#include <numbers>

#include "terrain/moonscape/dice.h"

namespace earthrise::render {
namespace {
namespace growing {

using terrain::Dice;

constexpr int cell_side = 256;
constexpr float golden_angle = 2.39996F;

float share(Dice& dice) { return static_cast<float>(dice.share()); }

glm::vec3 in_ball(Dice& dice) {
  glm::vec3 point;
  do {
    for (int axis = 0; axis < 3; ++axis) point[axis] = 2 * share(dice) - 1;
  } while (glm::length(point) > 1 || glm::length(point) < 0.05F);
  return point;
}

/// A few limbs, each with its own lobe of boughs.
TreeShape broadleaf(Dice dice, float radius) {
  constexpr int limbs = 13;
  constexpr int boughs_on_each = 7;
  TreeShape tree{{}, radius, false};
  for (int limb = 0; limb < limbs; ++limb) {
    const float rise = 1 - 1.75F * static_cast<float>(limb) / limbs;
    const float angle = golden_angle * static_cast<float>(limb) + share(dice);
    const glm::vec3 way(std::sqrt(1 - rise * rise) * glm::vec2(std::cos(angle), std::sin(angle)), rise);
    const glm::vec3 lobe =
        way * glm::vec3(radius - 0.13F, radius - 0.13F, 0.27F) * (0.75F + 0.25F * share(dice));
    for (int n = 0; n < boughs_on_each; ++n) {
      const glm::vec3 aside = glm::normalize(in_ball(dice) + 0.4F * way);
      const glm::vec3 centre = lobe + 0.07F * aside;
      tree.boughs.push_back({centre + glm::vec3(0, 0, 0.6F), 0.045F + 0.02F * share(dice),
                             glm::normalize(way + 0.8F * aside),
                             std::clamp(0.6F + 1.1F * centre.z + 0.2F * glm::dot(aside, way), 0.15F, 1.0F)});
    }
  }
  return tree;
}

TreeShape conifer(Dice dice, float radius) {
  constexpr int boughs = 120;
  TreeShape tree{{}, radius, true};
  for (int n = 0; n < boughs; ++n) {
    const float down = std::pow((static_cast<float>(n) + 0.3F) / boughs, 0.72F);
    const float angle = golden_angle * static_cast<float>(n) + share(dice);
    const glm::vec2 way(std::cos(angle), std::sin(angle));
    const float reach = 0.5F + 0.5F * share(dice);
    const float size = 0.016F + 0.048F * down;
    tree.boughs.push_back({{way * ((radius - size) * down * reach), 0.99F - 0.8F * down},
                           size,
                           glm::normalize(glm::vec3(way, 0.7F)),
                           (1 - 0.6F * down) * (0.45F + 0.55F * reach)});
  }
  return tree;
}

/// One cell of the atlas, on which the nearest dab shows.
class Easel {
 public:
  /// It shows `halves` each way about `middle`, from an elevation in radians.
  Easel(const glm::vec3& middle, glm::vec2 halves, float elevation)
      : axes_({1, 0, 0}, {0, std::sin(elevation), std::cos(elevation)},
              {0, -std::cos(elevation), std::sin(elevation)}),
        middle_(middle),
        scale_(0.48F * cell_side / halves) {}

  void dab(const glm::vec3& point, float radius, const glm::vec3& normal, float openness) {
    const glm::vec3 own = (point - middle_) * axes_;
    const glm::vec2 at = glm::vec2(own.x, -own.y) * scale_ + 0.5F * cell_side;
    const glm::vec2 reach = glm::max(radius * scale_, 0.72F);
    const glm::ivec2 last = glm::min(glm::ivec2(at + reach), cell_side - 2);
    for (int y = std::max(static_cast<int>(at.y - reach.y), 1); y <= last.y; ++y) {
      for (int x = std::max(static_cast<int>(at.x - reach.x), 1); x <= last.x; ++x) {
        Texel& texel = texels_[y * cell_side + x];
        if (glm::length((glm::vec2(x, y) + 0.5F - at) / reach) <= 1 && own.z > texel.nearness)
          texel = {{glm::vec2(normal * axes_) * 0.5F + 0.5F, openness, 1}, own.z};
      }
    }
  }

  void copy_to(media::Image& atlas, int cell) const {
    const int corner = (cell / tree_kinds * atlas.width + cell % tree_kinds) * cell_side;
    for (int n = 0; n < 4 * cell_side * cell_side; ++n) {
      const int texel = n / 4;
      atlas.rgba[4 * (corner + texel / cell_side * atlas.width + texel % cell_side) + n % 4] =
          static_cast<uint8_t>(255 * std::clamp(texels_[texel].value[n % 4], 0.0F, 1.0F));
    }
  }

 private:
  struct Texel {
    glm::vec4 value{0};
    float nearness = -9;
  };

  glm::mat3 axes_;
  glm::vec3 middle_;
  glm::vec2 scale_;
  std::vector<Texel> texels_ = std::vector<Texel>(size_t{cell_side} * cell_side);
};

/// Twigs run out from its middle, and a conifer's droop. `fineness` is how many times smaller than usual its
/// leaves are.
void paint_bough(Easel& easel, const Bough& bough, bool is_conifer, Dice& dice, int fineness) {
  const int twigs = 16 * fineness;
  const int leaves = 11 * fineness;
  const float leaf = bough.radius * (is_conifer ? 0.06F : 0.1F) / static_cast<float>(fineness);
  for (int twig = 0; twig < twigs; ++twig) {
    glm::vec3 way = glm::normalize(in_ball(dice));
    if (is_conifer) way.z = 0.3F * way.z - 0.2F;
    const float tone = 0.75F + 0.4F * share(dice);
    for (int n = 0; n < leaves; ++n) {
      const float along = std::sqrt(share(dice));
      const glm::vec3 place = way * (0.85F * along) + in_ball(dice) * (is_conifer ? 0.1F : 0.2F) -
                              glm::vec3(0, 0, is_conifer ? 0.25F * along * along : 0);
      easel.dab(bough.centre + bough.radius * place, leaf,
                glm::normalize(bough.outward + 0.6F * place + 0.9F * in_ball(dice)),
                bough.openness * tone * (0.55F + 0.3F * along + 0.25F * place.z));
    }
  }
}

/// From z = 0 to `height`.
void paint_trunk(Easel& easel, float radius, float height, float openness) {
  constexpr int rings = 420;
  constexpr int sides = 150;
  Dice dice(9);
  std::vector<float> furrows(sides, 0.8F);
  for (int n = 0; n < rings * sides; ++n) {
    const float up = std::floor(static_cast<float>(n) / sides) / rings;
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(n % sides) / sides;
    float& tone = furrows[n % sides];
    tone = glm::mix(tone, 0.8F + 1.6F * (share(dice) - 0.5F), 0.3F);
    const glm::vec3 outward(std::cos(angle), std::sin(angle), 0);
    easel.dab(
        outward * radius * (0.75F - 0.55F * up + 0.25F * std::exp(-25 * up)) + glm::vec3(0, 0, up * height),
        0.025F * radius, outward, openness * tone);
  }
}

}  // namespace growing
}  // namespace

float TreeShape::half_height(float sine) const {
  return std::hypot(0.5F * std::sqrt(1 - sine * sine), 1.2F * radius * sine);
}

std::vector<TreeShape> tree_shapes() {
  using growing::Dice;
  return {growing::broadleaf(Dice(1), 0.33F), growing::broadleaf(Dice(2), 0.28F),
          growing::conifer(Dice(3), 0.2F), growing::conifer(Dice(4), 0.16F)};
}

media::Image tree_atlas(const std::vector<TreeShape>& shapes) {
  using namespace growing;
  media::Image atlas{tree_kinds * cell_side, (tree_views + 1) * cell_side, {}};
  atlas.rgba.resize(size_t{4} * atlas.width * atlas.height);
  for (int cell = 0; cell < leafy_cell; ++cell) {
    const TreeShape& tree = shapes[cell % tree_kinds];
    const float elevation =
        std::floor(static_cast<float>(cell) / tree_kinds) / (tree_views - 1) * std::numbers::pi_v<float> / 2;
    Easel easel({0, 0, 0.5F}, {tree.radius, tree.half_height(std::sin(elevation))}, elevation);
    Dice dice(5);
    paint_trunk(easel, 0.02F, 0.8F, 0.2F);
    for (const Bough& bough : tree.boughs) paint_bough(easel, bough, tree.is_conifer, dice, 1);
    easel.copy_to(atlas, cell);
  }
  for (const int cell : {leafy_cell, needled_cell}) {
    Easel easel({0, 0, 0}, {1, 1}, 0.3F);
    Dice dice(6);
    paint_bough(easel, {{0, 0, 0}, 1, {0, -0.7F, 0.3F}, 1}, cell == needled_cell, dice, 3);
    easel.copy_to(atlas, cell);
  }
  Easel easel({0, 0, 0.5F}, {0.1F, 0.5F}, 0);
  paint_trunk(easel, 0.1F, 1, 1);
  easel.copy_to(atlas, trunk_cell);
  return atlas;
}

}  // namespace earthrise::render
