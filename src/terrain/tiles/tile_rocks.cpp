#include "terrain/tiles/tile_rocks.h"

#include "terrain/surface/patch.h"
#include "terrain/tiles/on_mesh.h"

namespace earthrise::terrain {

glm::dvec2 place_in_tile(const TileKey& key, const glm::dvec3& up) {
  const glm::dvec3 on_face = up * face_axes(key.face);
  return (glm::atan(glm::dvec2(on_face) / on_face.z) * (2 / std::numbers::pi) + 0.5) *
             static_cast<double>(1 << key.level) -
         glm::dvec2(key.x, key.y);
}

std::vector<TileRock> rocks_on(const Moonscape& moonscape, const Tile& tile, double least) {
  std::vector<TileRock> rocks;
  if (least > smallest_rock * (1 << moonscape.rock_octaves())) return rocks;
  const glm::vec3 up(tile.shape.axes[2]);
  for (const Rock& rock : moonscape.rocks_in(extent_of(tile.shape.key), least)) {
    const glm::dvec2 place = place_in_tile(tile.shape.key, rock.up);
    if (std::min(place.x, place.y) < 0 || std::max(place.x, place.y) >= 1) continue;
    TileRock& it = rocks.emplace_back(
        TileRock{rock.form, place, on_mesh(tile, max_density, place, &TileVertex::position)});
    for (int density = 0; density < max_density; ++density)
      it.to_coarser[density] =
          glm::dot(on_mesh(tile, density, it.place, &TileVertex::position) - it.position, up);
    it.to_parent = on_mesh(tile, max_density, it.place, &TileVertex::to_parent);
  }
  std::ranges::stable_sort(rocks, std::greater(), [](const TileRock& rock) { return rock.form.diameter; });
  rocks.shrink_to_fit();
  return rocks;
}

}  // namespace earthrise::terrain
