#include "terrain/tiles/hidden_blocks.h"

#include <algorithm>

namespace earthrise::terrain {
namespace {

constexpr int sectors = 2048;
/// Larger tiles, and those further off, curve too much to be taken for prisms.
constexpr int coarsest_level = 5;
constexpr double farthest = 400'000;

/// Grows with the azimuth, from 0 to `sectors`, and is cheaper than the angle itself.
float sector_of(glm::vec2 way) {
  const float along = way.y / (std::abs(way.x) + std::abs(way.y) + 1e-20F);
  return (way.x < 0 ? 2 - along : along < 0 ? 4 + along : along) * (sectors / 4.0F);
}

/// A block as the eye sees it, in level axes about the eye. Slopes are height over level distance.
struct Sighting {
  ChosenTile* tile;
  int block;
  float nearest;
  float furthest;
  /// `last` may exceed `sectors`.
  float first;
  float last;
  /// Sectors by which its top may lean out beyond those.
  float spread;
  /// Every ray in its sectors that is lower than this meets ground; none higher than `top` meets this block.
  float bottom;
  float top;
};

/// A block's corners, brought to the level of its lowest point, and the way from there to its highest.
struct Prism {
  std::array<glm::vec3, 4> base;
  glm::vec3 rise;
  /// For the bend of its edges, and rounding.
  float slack;
};

bool outside(const Prism& prism, const glm::vec3& inward, float skirt_angle) {
  float inmost = -INFINITY;
  for (const glm::vec3& corner : prism.base) {
    inmost = std::max(inmost, glm::dot(corner, inward) + skirt_angle * glm::length(corner));
  }
  return inmost + std::max(glm::dot(prism.rise, inward), 0.0F) + prism.slack < 0;
}

/// Nothing if the eye is over the block or close to that.
std::optional<Sighting> sight(const Prism& prism) {
  const glm::vec2 middle(prism.base[0] + prism.base[3]);
  const float distance = glm::length(middle) / 2;
  float radius = 0;
  float low = INFINITY;
  float high = -INFINITY;
  for (const glm::vec3& corner : prism.base) {
    radius = std::max(radius, glm::distance(glm::vec2(corner), middle / 2.0F));
    low = std::min(low, corner.z);
    high = std::max(high, corner.z + prism.rise.z);
  }
  const float lean = glm::length(glm::vec2(prism.rise)) + prism.slack;
  radius += lean;
  if (distance < 1.5F * radius) return {};

  Sighting seen{
      .nearest = distance - radius, .furthest = distance + radius, .first = INFINITY, .last = -INFINITY};
  const float centre = sector_of(middle);
  for (const glm::vec3& corner : prism.base) {
    const float turn = sector_of(corner) - centre;
    const float sector = centre + sectors +
                         (turn > sectors / 2.0F    ? turn - sectors
                          : turn < -sectors / 2.0F ? turn + sectors
                                                   : turn);
    seen.first = std::min(seen.first, sector);
    seen.last = std::max(seen.last, sector);
  }
  seen.spread = lean / seen.nearest * (sectors / 4.0F);
  seen.bottom = low / (low > 0 ? seen.furthest : seen.nearest);
  seen.top = high / (high > 0 ? seen.nearest : seen.furthest);
  return seen;
}

/// Walks outwards, raising a skyline with each block once it lies wholly nearer than the next to be judged.
void drop_behind_skyline(std::vector<Sighting>& sightings) {
  std::ranges::sort(sightings, {}, &Sighting::nearest);
  std::vector<const Sighting*> by_far_side(sightings.size());
  std::ranges::transform(sightings, by_far_side.begin(), [](const Sighting& each) { return &each; });
  std::ranges::sort(by_far_side, {}, &Sighting::furthest);

  std::array<float, sectors> skyline{};
  skyline.fill(-INFINITY);
  auto passed = by_far_side.begin();
  for (const Sighting& block : sightings) {
    for (; (*passed)->furthest < block.nearest; ++passed) {
      for (int sector = static_cast<int>((*passed)->first) + 1; sector < static_cast<int>((*passed)->last);
           ++sector) {
        skyline[sector % sectors] = std::max(skyline[sector % sectors], (*passed)->bottom);
      }
    }
    int sector = static_cast<int>(block.first - block.spread);
    const int last = static_cast<int>(block.last + block.spread);
    while (sector <= last && block.top < skyline[sector % sectors]) ++sector;
    if (sector > last) block.tile->blocks &= ~(1U << block.block);
  }
}

}  // namespace

void drop_hidden_blocks(std::vector<ChosenTile>& tiles, const Body& body, const Viewpoint& viewpoint,
                        double skirt_angle) {
  const glm::dvec3 up = up_at(to_geodetic(body, viewpoint.eye).where);
  const glm::dmat3 level_from_planet =
      glm::transpose(tangent_frame(std::abs(up.z) < 0.9 ? glm::dvec3(0, 0, 1) : glm::dvec3(1, 0, 0), up));
  std::vector<glm::vec3> sides;
  if (viewpoint.sides) {
    for (const glm::dvec3& inward : *viewpoint.sides) sides.emplace_back(level_from_planet * inward);
  }

  std::vector<Sighting> sightings;
  sightings.reserve(tiles.size() * block_count);
  for (ChosenTile& chosen : tiles) {
    const TileShape& shape = chosen.tile->shape;
    if (shape.key.level < coarsest_level || chosen.distance > farthest || chosen.density < block_density)
      continue;
    const glm::mat3 level_from_tile(level_from_planet * shape.axes);
    const glm::vec3 origin(level_from_planet * (shape.origin - viewpoint.eye));
    for (int block = 0; block < block_count; ++block) {
      const TileBlock& bounds = shape.blocks[block];
      Prism prism{.rise = level_from_tile[2] * (bounds.highest - bounds.lowest),
                  .slack = 0.02F * glm::distance(bounds.corners[0], bounds.corners[3]) +
                           std::ldexp(bounds.highest - bounds.lowest, 1 - shape.key.level)};
      for (int i = 0; i < 4; ++i)
        prism.base[i] = origin + level_from_tile * glm::vec3(bounds.corners[i], bounds.lowest);
      if (std::ranges::any_of(sides, [&](const glm::vec3& inward) {
            return outside(prism, inward, static_cast<float>(skirt_angle));
          })) {
        chosen.blocks &= ~(1U << block);
      } else if (std::optional<Sighting> seen = sight(prism)) {
        seen->tile = &chosen;
        seen->block = block;
        sightings.push_back(*seen);
      }
    }
  }
  drop_behind_skyline(sightings);
  std::erase_if(tiles, [](const ChosenTile& chosen) { return chosen.blocks == 0; });
}

}  // namespace earthrise::terrain
