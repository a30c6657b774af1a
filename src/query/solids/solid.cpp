#include "query/solids/solid.h"

#include "world/database/catalogue.h"

namespace earthrise::query {

Solid::Solid(Device device, std::shared_ptr<const model::Model> model)
    : device_(std::move(device)), model_(std::move(model)), bytes_(world::database::geometry_bytes(*model_)) {
  const std::vector<model::Node>& nodes = model_->nodes;
  // For each node, the nearest one at or above it that moves.
  std::vector<int> carriers(nodes.size());
  std::vector<glm::dmat4> carrier_from_node(nodes.size(), glm::dmat4(1));
  std::vector<bool> is_solid(nodes.size());
  std::map<int, Soup> soups;
  for (int n = 0; n < std::ssize(nodes); ++n) {
    const model::Node& node = nodes[n];
    const bool is_root = node.parent < 0;
    is_solid[n] = (is_root || is_solid[node.parent]) && node.billboard == model::Billboard::none &&
                  !(node.level && node.level->near > 0);
    carriers[n] = n;
    if (node.motions.empty()) {
      carriers[n] = is_root ? -1 : carriers[node.parent];
      carrier_from_node[n] =
          is_root ? node.parent_from_node : carrier_from_node[node.parent] * node.parent_from_node;
    }
    if (is_solid[n] && node.skin < 0)
      soups[carriers[n]].add(model::corners_of(*model_, n, carrier_from_node), n);
  }
  for (auto& [carrier, soup] : soups) {
    if (soup.nodes.empty()) continue;
    parts_.push_back({carrier, Triangles(device_, std::move(soup))});
    bytes_ += parts_.back().triangles.bytes();
  }
}

std::optional<Triangles> Solid::skins_in(const model::Posture& posture) const {
  Soup soup;
  for (int n = 0; n < std::ssize(model_->nodes); ++n) {
    if (model_->nodes[n].skin >= 0 && posture.shown[n] != 0)
      soup.add(model::corners_of(*model_, n, posture.model_from_node), n);
  }
  if (soup.nodes.empty()) return {};
  return Triangles(device_, std::move(soup));
}

void Solid::probe(Search& search, const Pose& pose, const model::Posture& posture,
                  const std::optional<Triangles>& skins, const glm::dmat4& body_from_model) const {
  const glm::dquat body_from_planet = glm::conjugate(pose.parent_from_body);
  Search in_body{{body_from_planet * (search.ray.origin - pose.position),
                  body_from_planet * search.ray.direction, search.limit(), search.ray.radius}};
  for (const auto& [node, triangles] : parts_) {
    if (node >= 0 && posture.shown[node] == 0) continue;
    triangles.probe(in_body, node < 0 ? body_from_model : body_from_model * posture.model_from_node[node],
                    posture.shown);
  }
  if (skins) skins->probe(in_body, body_from_model, posture.shown);
  if (const std::optional<Hit>& hit = in_body.hit)
    search.offer({hit->range, pose.to_parent(hit->point), pose.parent_from_body * hit->normal});
}

std::shared_ptr<const Solid> Solids::of(const std::shared_ptr<const model::Model>& model) {
  // A solid holds its model, so no other can come to have that address.
  return cache_.get<Solid>({model.get()}, [&] {
    std::call_once(started_, [&] { device_ = make_device(); });
    return std::make_shared<const Solid>(device_, model);
  });
}

}  // namespace earthrise::query
