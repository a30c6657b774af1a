#include "bounce/glow.h"

#include <algorithm>
#include <map>

#include "bounce/facets.h"
#include "bounce/samples.h"
#include "core/luminance.h"

namespace earthrise::bounce {
namespace {
namespace glowing {

/// By the node that moves or switches them.
using Sparks = std::map<int, std::vector<Spark>>;

void add_sparks(std::vector<Spark>& sparks, const model::Mesh& mesh, const model::Material& material,
                const glm::dmat4& model_from_node) {
  // Enough to find the small windows of a texture.
  const float for_mesh = material.emissive_texture ? 8192 : 256;
  std::vector<Facet> facets;
  add_facets(facets, mesh, material, model_from_node);
  float whole = 0;
  for (const Facet& facet : facets) whole += glm::length(facet.area_vector());
  for (uint32_t f = 0; f < facets.size(); ++f) {
    const float area = glm::length(facets[f].area_vector());
    if (!(area > 0)) continue;
    const float count = std::ceil(for_mesh * area / whole);
    for (uint32_t i = 0; i < static_cast<uint32_t>(count); ++i) {
      const glm::vec3 weights = triangle_point(i, f);
      const glm::vec3 lumens = glow_at(mesh, material, size_t{3} * f, weights) * (pi * area / count);
      const Spark front{facets[f].point(weights), facets[f].area_vector() / area, lumens, luminance(lumens)};
      if (!(front.weight > 0)) continue;
      sparks.push_back(front);
      if (material.two_sided) sparks.push_back({front.position, -front.normal, lumens, front.weight});
    }
  }
}

Sparks sparks_of(const model::Model& model) {
  const std::vector<glm::dmat4> model_from_node = model::node_transforms(model);
  std::vector<int> seats(model.nodes.size());
  std::vector<bool> is_finest(model.nodes.size());
  Sparks sparks;
  for (int n = 0; n < std::ssize(model.nodes); ++n) {
    const model::Node& node = model.nodes[n];
    const bool is_seat = !node.motions.empty() || !node.conditions.empty();
    seats[n] = is_seat ? n : (node.parent < 0 ? -1 : seats[node.parent]);
    is_finest[n] = (node.parent < 0 || is_finest[node.parent]) && !(node.level && node.level->near > 0);
    if (!is_finest[n] || node.skin >= 0) continue;
    for (const int index : node.meshes) {
      const model::Mesh& mesh = model.meshes[index];
      const model::Material& material = model.materials[mesh.material];
      if (glows(material)) add_sparks(sparks[seats[n]], mesh, material, model_from_node[n]);
    }
  }
  return sparks;
}

float flux_of(std::span<const Spark> sparks) {
  float flux = 0;
  for (const Spark& spark : sparks) flux += spark.weight;
  return flux;
}

/// The diagonal of their box.
float extent_of(std::span<const Spark> sparks) {
  glm::vec3 low(INFINITY);
  glm::vec3 high(-INFINITY);
  for (const Spark& spark : sparks) {
    low = glm::min(low, spark.position);
    high = glm::max(high, spark.position);
  }
  return glm::distance(low, high);
}

}  // namespace glowing
}  // namespace

std::vector<GlowPatch> glow_of(const model::Model& model, size_t most) {
  using namespace glowing;
  // A ball needs so many to shine every way.
  constexpr size_t fewest = 6;
  const Sparks seated = sparks_of(model);
  float whole = 0;
  for (const auto& [node, sparks] : seated) whole += flux_of(sparks);
  std::vector<GlowPatch> patches;
  for (const auto& [node, sparks] : seated) {
    if (sparks.empty() || !std::isnormal(whole)) continue;
    const float extent = std::max(extent_of(sparks), 0.5F);
    const auto share = static_cast<size_t>(std::lround(static_cast<float>(most) * flux_of(sparks) / whole));
    for (const auto& group : groups_of(sparks, std::max(share, std::min(fewest, most)), extent / 2, 0.06F)) {
      std::vector<Spark> members(group.size());
      std::ranges::transform(group, members.begin(), [&all = sparks](uint32_t index) { return all[index]; });
      const Patch patch = merged(members);
      if (patch.candela != glm::vec3(0)) patches.push_back({patch, node, 20 + 4 * extent});
    }
  }
  std::ranges::stable_sort(patches, std::greater(),
                           [](const GlowPatch& glow) { return luminance(glow.patch.candela); });
  patches.resize(std::min(patches.size(), most));
  return patches;
}

}  // namespace earthrise::bounce
