#include "bounce/bake.h"

#include <map>

#include "bounce/subdivide.h"
#include "core/error.h"
#include "query/solids/solid.h"
#include "world/snapshot.h"

namespace earthrise::bounce {
namespace {
namespace baking {

struct Effort {
  /// Triangles that may be given, and that may be added; and the most cells across it all.
  size_t most_triangles;
  size_t added;
  float across;
  /// In all, and from one side of a facet.
  size_t rays;
  size_t most_rays;
};

constexpr Effort for_hollows{200'000, 6'000, 40, 250'000, 32};
constexpr Effort for_baking{1'000'000, 48'000, 128, 4'000'000, 96};

/// One mesh of a lit model.
struct Piece {
  model::Mesh* mesh;
  const model::Material* material;
  glm::dmat4 place_from_mesh;
  Coat coat;
  /// If not, it takes light, and neither stops nor gives any.
  bool is_shown;
  /// Of each vertex.
  std::vector<uint32_t> knots{};
};

/// Each node has meshes of its own, which so far change no light.
std::shared_ptr<model::Model> lit_copy_of(const model::Model& model) {
  auto lit = std::make_shared<model::Model>(model::Model{
      .nodes = model.nodes, .materials = model.materials, .controls = model.controls, .skins = model.skins});
  for (model::Node& node : lit->nodes) {
    for (int& index : node.meshes) {
      model::Mesh& mesh = lit->meshes.emplace_back(model.meshes[index]);
      mesh.baked.assign(mesh.vertices.size(), {packed({}), packed({})});
      index = static_cast<int>(lit->meshes.size() - 1);
    }
  }
  return lit;
}

void add_pieces(std::vector<Piece>& pieces, model::Model& lit, size_t node, const glm::dmat4& place_from_node,
                const Coat& coat, bool is_shown) {
  for (const int index : lit.nodes[node].meshes) {
    model::Mesh& mesh = lit.meshes[index];
    pieces.push_back({&mesh, &lit.materials[mesh.material], place_from_node, coat, is_shown});
  }
}

void add_placed(std::vector<PlacedMesh>& placed, std::span<const Piece> pieces) {
  for (const Piece& piece : pieces) placed.push_back({piece.mesh, piece.place_from_mesh});
}

/// Cuts up their meshes, and finds their knots.
Fabric weave(std::span<Piece> pieces, float cell) {
  Fabric fabric;
  std::map<std::array<float, 7>, uint32_t> knots;
  for (Piece& piece : pieces) {
    model::Mesh& mesh = *piece.mesh;
    mesh = subdivided({&mesh, piece.place_from_mesh}, cell);
    const glm::dmat3 turn = glm::transpose(glm::inverse(glm::dmat3(piece.place_from_mesh)));
    for (const model::Vertex& vertex : mesh.vertices) {
      const glm::vec3 place =
          glm::round((piece.place_from_mesh * glm::dvec4(vertex.position, 1)) * (256.0 / cell));
      const glm::vec3 facing = glm::round(3.0 * glm::normalize(turn * glm::dvec3(vertex.normal)));
      std::array key{place.x, place.y, place.z, facing.x, facing.y, facing.z, piece.is_shown ? 1.0F : 0.0F};
      std::ranges::replace_if(key, [](float number) { return std::isnan(number); }, 0.0F);
      piece.knots.push_back(knots.try_emplace(key, knots.size()).first->second);
    }
    const size_t first = fabric.facets.size();
    add_facets(fabric.facets, mesh, *piece.material, piece.place_from_mesh, piece.coat);
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
      fabric.corners.emplace_back(piece.knots[mesh.indices[i]], piece.knots[mesh.indices[i + 1]],
                                  piece.knots[mesh.indices[i + 2]]);
      if (piece.is_shown) continue;
      fabric.facets[first + i / 3].is_solid = 0;
      fabric.facets[first + i / 3].glow = glm::vec3(0);
    }
  }
  fabric.knots = knots.size();
  return fabric;
}

uint32_t rays_for(size_t triangles, const Effort& effort) {
  return std::clamp<size_t>(effort.rays / (triangles + 1), 8, effort.most_rays);
}

void dress(std::span<const Piece> pieces, std::span<const model::BakedLight> lights) {
  for (const Piece& piece : pieces) {
    piece.mesh->baked.resize(piece.knots.size());
    std::ranges::transform(piece.knots, piece.mesh->baked.begin(),
                           [&](uint32_t knot) { return lights[knot]; });
  }
}

/// The pieces that are shown at rest, by the node that moves them.
std::map<int, std::vector<Piece>> moving_parts_of(model::Model& lit) {
  model::Posture posture;
  model::take_posture(lit, model::rest_values(lit), query::finest_sight, posture);
  const std::vector<bool> rigid = rigid_nodes(lit);
  std::vector<int> carriers(lit.nodes.size());
  std::map<int, std::vector<Piece>> parts;
  for (int n = 0; n < std::ssize(lit.nodes); ++n) {
    const model::Node& node = lit.nodes[n];
    carriers[n] = !node.motions.empty() ? n : (node.parent < 0 ? -1 : carriers[node.parent]);
    if (rigid[n] && posture.shown[n] != 0 && !node.meshes.empty())
      add_pieces(parts[carriers[n]], lit, n, posture.model_from_node[n], {}, true);
  }
  return parts;
}

LitModel occluded(const model::Model& model, size_t added, const query::Device& device,
                  const std::stop_token& stop) {
  constexpr float nearly_open = 0.97F;
  const std::shared_ptr<model::Model> lit = lit_copy_of(model);
  std::map<int, std::vector<Piece>> parts = moving_parts_of(*lit);
  std::vector<PlacedMesh> placed;
  for (const auto& [node, pieces] : parts) add_placed(placed, pieces);
  const float cell = cell_for(placed, added, for_hollows.across);
  const Lighting lighting{.rays = rays_for(model::triangle_count(model) + added, for_hollows)};
  bool has_hollows = false;
  for (auto& [node, pieces] : parts) {
    const Fabric fabric = weave(pieces, cell);
    const std::vector<SideLight> sides = solve_light(device, fabric.facets, lighting, stop);
    if (stop.stop_requested()) return {};
    has_hollows = has_hollows || std::ranges::any_of(sides, [&](const SideLight& side) {
                    return side.weight > 0 && side.lamps_and_openness.w < nearly_open;
                  });
    dress(pieces, light_at_knots(fabric, sides, 1));
  }
  return has_hollows ? lit : nullptr;
}

}  // namespace baking
}  // namespace

LitModel with_hollows(const model::Model& model, const query::Device& device, const std::stop_token& stop) {
  constexpr size_t few_triangles = 500;
  const size_t triangles = model::triangle_count(model);
  if (triangles > baking::for_hollows.most_triangles) return {};
  // A plate or a box is soon found to have none.
  if (triangles < few_triangles && !baking::occluded(model, 0, device, stop)) return {};
  return baking::occluded(model, baking::for_hollows.added, device, stop);
}

std::vector<LitModel> bake(const BakeQuestion& question, const query::Device& device, const BakeCache& cache,
                           const std::stop_token& stop) {
  using namespace baking;
  size_t triangles = 0;
  for (const BakedProp& member : question.members) triangles += model::triangle_count(*member.prop.model);
  if (triangles > for_baking.most_triangles) {
    throw InputError("entities that are baked together have {} triangles, and the limit is {}. Bake fewer.",
                     triangles, for_baking.most_triangles);
  }
  std::vector<LitModel> made;
  std::vector<Piece> pieces;
  for (const auto& [prop, values, hidden] : question.members) {
    const std::shared_ptr<model::Model> lit = lit_copy_of(*prop.model);
    made.push_back(lit);
    model::Posture posture;
    world::take_posture({.model = prop.model, .articulation = {.hidden = hidden}}, values,
                        query::finest_sight, posture);
    const std::vector<glm::dmat4> model_from_node = model::node_transforms(*lit, values);
    const std::vector<bool> rigid = rigid_nodes(*lit);
    for (size_t n = 0; n < rigid.size(); ++n) {
      if (rigid[n])
        add_pieces(pieces, *lit, n, prop.place_from_model * model_from_node[n], prop.coat,
                   posture.shown[n] != 0);
    }
  }
  std::vector<PlacedMesh> placed;
  add_placed(placed, pieces);
  const Fabric fabric = weave(pieces, cell_for(placed, for_baking.added, for_baking.across));
  const Lighting lighting{question.lamps, question.to_key, true, rays_for(fabric.facets.size(), for_baking)};

  const uint64_t key = BakeCache::key_of(fabric, lighting);
  std::vector<model::BakedLight> lights = cache.load(key, fabric.knots);
  if (lights.size() != fabric.knots) {
    const std::vector<SideLight> sides = solve_light(device, fabric.facets, lighting, stop);
    if (stop.stop_requested()) return {};
    lights = light_at_knots(fabric, sides, 2);
    cache.save(key, lights);
  }
  dress(pieces, lights);
  return made;
}

}  // namespace earthrise::bounce
