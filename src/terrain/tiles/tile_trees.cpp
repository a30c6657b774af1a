#include "terrain/tiles/tile_trees.h"

#include "terrain/tiles/noise.h"
#include "terrain/tiles/on_mesh.h"

namespace earthrise::terrain {

// Each octave has one place in every tile of a level, and a quarter as many as the one before.
std::vector<TileTree> trees_on(const Tile& tile, const TileTextures& textures, const Growth& growth) {
  constexpr int finest_level = 21;
  constexpr int octaves = 5;
  constexpr int most_levels_down = 7;
  // Some 320 a hectare.
  constexpr float taken = 0.55F;

  const TileKey& key = tile.shape.key;
  std::vector<TileTree> trees;
  for (int octave = std::max(finest_level - most_levels_down - key.level, 0); octave < octaves; ++octave) {
    const double across = std::ldexp(1.0, finest_level - octave - key.level);
    const glm::dvec2 corner = glm::dvec2(key.x, key.y) * across;
    const int count = std::max(static_cast<int>(across), 1);
    for (int n = 0; n < count * count; ++n) {
      const glm::ivec2 cell = glm::ivec2(corner) + glm::ivec2(n % count, n / count);
      uint32_t bits = hash_of({cell, key.face}, octave);
      const auto roll = [&] { return unit_of(bits = mixed_bits(bits + 1)); };
      glm::dvec2 within(roll(), 0);
      within.y = roll();
      const glm::vec2 place = (glm::dvec2(cell) + within - corner) / across;
      if (std::min(place.x, place.y) < 0 || std::max(place.x, place.y) >= 1) continue;

      const glm::ivec2 texel = glm::ivec2(place * float{texture_span}) + texture_gutter;
      const glm::vec3& here = growth.at(texel.x, texel.y);
      if (roll() >= taken * here.x) continue;
      const float least = octave + 1 < octaves ? 0.25F : 0;
      TileTree& tree = trees.emplace_back(TileTree{on_mesh(tile, max_density, place, &TileVertex::position),
                                                   std::ldexp(glm::mix(least, 1.0F, roll()), -2 * octave),
                                                   place, here.z * (0.65F + 0.55F * roll()),
                                                   textures.colour[texel.y * texture_side + texel.x]});
      const bool is_conifer = roll() < here.y;
      tree.look.a = (bits & 127) | (is_conifer ? 128 : 0);
    }
  }
  std::ranges::stable_sort(trees, {}, &TileTree::rank);
  trees.shrink_to_fit();
  return trees;
}

}  // namespace earthrise::terrain
