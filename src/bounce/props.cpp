#include "bounce/props.h"

#include <algorithm>

#include "query/solids/solid.h"

namespace earthrise::bounce {
namespace {

std::vector<Facet> facets_at_rest(const model::Model& model) {
  model::Posture posture;
  model::take_posture(model, model::rest_values(model), query::finest_sight, posture);
  const std::vector<bool> rigid = rigid_nodes(model);
  std::vector<Facet> facets;
  for (size_t n = 0; n < model.nodes.size(); ++n) {
    if (posture.shown[n] == 0 || !rigid[n]) continue;
    for (const int index : model.nodes[n].meshes) {
      const model::Mesh& mesh = model.meshes[index];
      add_facets(facets, mesh, model.materials[mesh.material], posture.model_from_node[n]);
    }
  }
  return facets;
}

}  // namespace

Shell::Shell(const query::Device& device, std::shared_ptr<const model::Model> of)
    : model(std::move(of)), facets(facets_at_rest(*model)), tree(device, facets), bounds(bounds_of(*model)) {}

size_t Shell::bytes() const {
  constexpr size_t in_tree = 128;
  return 4096 + facets.size() * (sizeof(Facet) + in_tree);
}

const query::Device& Shells::device() {
  std::call_once(started_, [&] { device_ = query::make_device(); });
  return device_;
}

std::shared_ptr<const Shell> Shells::of(const std::shared_ptr<const model::Model>& model) {
  // A shell holds its model, so no other can come to have that address.
  return kept_.get<Shell>({model.get()}, [&] { return std::make_shared<const Shell>(device(), model); });
}

PropScene::PropScene(Shells& shells, std::span<const Prop> props) {
  placed_.reserve(props.size());
  for (const Prop& prop : props)
    placed_.push_back({shells.of(prop.model), glm::mat4x3(glm::inverse(prop.place_from_model)), prop.coat});
}

std::optional<PropHit> PropScene::first_hit(const glm::vec3& from, const glm::vec3& direction,
                                            float range) const {
  std::optional<PropHit> first;
  for (size_t i = 0; i < placed_.size(); ++i) {
    const auto& [shell, model_from_place, coat] = placed_[i];
    const std::optional<FacetHit> hit = shell->tree.first_hit(
        model_from_place * glm::vec4(from, 1), model_from_place * glm::vec4(direction, 0), range);
    if (!hit) continue;
    range = hit->range;
    const Facet& facet = shell->facets[hit->facet];
    const glm::vec3 normal =
        glm::normalize(glm::normalize(facet.area_vector()) * glm::mat3(model_from_place));
    first = {i, range, hit->is_back ? -normal : normal,
             coat.replaces_colour ? coat.colour : coat.colour * facet.albedo};
  }
  return first;
}

bool PropScene::blocks(const glm::vec3& from, const glm::vec3& direction) const {
  return std::ranges::any_of(placed_, [&](const Placed& placed) {
    return placed.shell->tree.blocks(placed.model_from_place * glm::vec4(from, 1),
                                     placed.model_from_place * glm::vec4(direction, 0));
  });
}

}  // namespace earthrise::bounce
