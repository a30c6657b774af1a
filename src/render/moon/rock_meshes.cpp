#include "render/moon/rock_meshes.h"

#include "render/terrain/tile_store.h"

namespace earthrise::render {
namespace {
namespace meshing {

/// Pixels across. Between the first two a rock grows from nothing.
constexpr float unseen = 0.7F;
constexpr float whole = 1;
constexpr float boulder = 10;
/// Up to which each level of a shape will do, where meshes may stray by 5 pixels.
constexpr std::array level_limits{5.0F, 14.0F, 40.0F, 110.0F, 300.0F};

/// A tile's rocks as one view sees them.
class Sight {
 public:
  Sight(const terrain::ChosenTile& tile, const optics::View& view)
      : tile_(tile),
        axes_(tile.tile->shape.axes),
        origin_(tile.tile->shape.origin - view.eye.position),
        pixel_angle_(static_cast<float>(optics::pixel_angle(view))) {
    std::ranges::copy(optics::side_normals(view), sides_.begin());
  }

  /// Those that may be so many pixels wide.
  [[nodiscard]] std::span<const terrain::TileRock> rocks_over(float pixels) const {
    const std::vector<terrain::TileRock>& all = stored(*tile_.tile).rocks;
    const double least = pixels * pixel_angle_ * tile_.distance;
    return {all.begin(),
            std::ranges::partition_point(all, [&](const auto& it) { return it.form.diameter >= least; })};
  }

  [[nodiscard]] glm::vec3 base_of(const terrain::TileRock& rock) const {
    const int density = static_cast<int>(std::ceil(tile_.density));
    const double rise = glm::mix<double>(rock.to_coarser[density - 1],
                                         density < terrain::max_density ? rock.to_coarser[density] : 0,
                                         tile_.density - density + 1) +
                        rock.to_parent * (1 - tile_.morph);
    return origin_ + rock.position + axes_[2] * static_cast<float>(rise);
  }
  [[nodiscard]] float pixels_of(const terrain::TileRock& rock, const glm::vec3& base) const {
    return rock.form.diameter / (glm::length(base) * pixel_angle_ + 1e-9F);
  }
  [[nodiscard]] bool is_in_picture(const terrain::TileRock& rock, const glm::vec3& base) const {
    return std::ranges::all_of(
        sides_, [&](const glm::vec3& inward) { return glm::dot(base, inward) > -1.5F * rock.form.diameter; });
  }
  [[nodiscard]] bool is_on_drawn_ground(const terrain::TileRock& rock) const {
    const glm::ivec2 block = glm::min(glm::ivec2(rock.place * float{1 << terrain::block_density}),
                                      (1 << terrain::block_density) - 1);
    return (tile_.blocks >> (block.y << terrain::block_density | block.x) & 1) != 0;
  }
  [[nodiscard]] const glm::mat3& axes() const { return axes_; }

 private:
  const terrain::ChosenTile& tile_;
  glm::mat3 axes_;
  glm::vec3 origin_;
  float pixel_angle_;
  std::array<glm::vec3, 4> sides_{};
};

/// `first` has all but the place and the normal.
void add_mesh(RockMeshes& meshes, const terrain::RockMesh& mesh, const glm::mat4x3& placed, RockVertex first,
              bool seen_only) {
  const glm::mat3 for_normals(glm::cross(placed[1], placed[2]), glm::cross(placed[2], placed[0]),
                              glm::cross(placed[0], placed[1]));
  const auto start = static_cast<uint32_t>(meshes.vertices.size());
  for (size_t i = 0; i < mesh.positions.size(); ++i) {
    first.own = placed * glm::vec4(mesh.positions[i], 1);
    first.normal = glm::normalize(for_normals * mesh.normals[i]);
    meshes.vertices.push_back(first);
  }
  for (size_t i = 0; i < mesh.indices.size(); i += 3) {
    const glm::uvec3 corners = start + glm::uvec3(mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]);
    const auto at = [&](int n) { return meshes.vertices[corners[n]].own; };
    if (!seen_only || glm::dot(glm::cross(at(1) - at(0), at(2) - at(0)), first.base + at(0)) < 0)
      meshes.indices.insert(meshes.indices.end(), {corners.x, corners.y, corners.z});
  }
}

}  // namespace meshing
}  // namespace

bool shows_boulder(const terrain::ChosenTile& tile, const optics::View& view) {
  if (stored(*tile.tile).rocks.empty()) return false;
  const meshing::Sight sight(tile, view);
  return std::ranges::any_of(sight.rocks_over(meshing::boulder), [&](const terrain::TileRock& rock) {
    const glm::vec3 base = sight.base_of(rock);
    return sight.pixels_of(rock, base) >= meshing::boulder && sight.is_in_picture(rock, base);
  });
}

RockRuns add_rocks(RockMeshes& meshes, const terrain::ChosenTile& tile,
                   std::span<const terrain::RockShape> shapes, const optics::View& view,
                   const Quality& quality, bool seen_only) {
  const meshing::Sight sight(tile, view);
  const auto fineness = static_cast<float>(std::pow(5 / quality.terrain.mesh_pixels, 0.7));
  const auto add_run = [&](float least, float most) {
    for (const terrain::TileRock& rock : sight.rocks_over(least)) {
      const glm::vec3 base = sight.base_of(rock);
      const float pixels = sight.pixels_of(rock, base);
      if (pixels <= least || pixels > most) continue;
      if (seen_only &&
          !(sight.is_in_picture(rock, base) && (pixels > meshing::boulder || sight.is_on_drawn_ground(rock))))
        continue;
      const size_t level =
          std::ranges::lower_bound(meshing::level_limits, pixels * fineness) - meshing::level_limits.begin();
      const float grown =
          std::clamp((pixels - meshing::unseen) / (meshing::whole - meshing::unseen), 0.05F, 1.0F);
      meshing::add_mesh(
          meshes, shapes[rock.form.shape].levels[level], sight.axes() * rock.form.ground_from_shape() * grown,
          {.base = base, .tone = rock.form.tone(), .diameter = rock.form.diameter, .in_tile = rock.place},
          seen_only);
    }
    return static_cast<uint32_t>(meshes.indices.size());
  };
  return {static_cast<uint32_t>(meshes.indices.size()), add_run(meshing::boulder, INFINITY),
          add_run(meshing::unseen, meshing::boulder)};
}

}  // namespace earthrise::render
