#include "bounce/facets.h"

#include "bounce/samples.h"
#include "model/maps.h"

namespace earthrise::bounce {
namespace {
namespace swatches {

int wrapped(float at, int size, model::Wrap wrap) {
  if (wrap == model::Wrap::repeat) at -= std::floor(at);
  if (wrap == model::Wrap::mirror) at = std::abs(at - 2 * std::round(at / 2));
  return std::min(static_cast<int>(at > 0 ? std::min(at, 1.0F) * static_cast<float>(size) : 0), size - 1);
}

glm::vec4 texel_at(const model::Map& map, const model::Material& material, const glm::vec2& uv) {
  if (!map || map->rgba.empty()) return glm::vec4(1);
  const size_t row = wrapped(uv.y, map->height, material.wrap_v);
  const uint8_t* texel = &map->rgba[4 * (row * map->width + wrapped(uv.x, map->width, material.wrap_u))];
  return model::light_of({texel[0], texel[1], texel[2], texel[3]});
}

template <class Value>
Value blend(const model::Mesh& mesh, size_t first, const glm::vec3& weights, Value model::Vertex::* member) {
  const auto at = [&](size_t corner) { return mesh.vertices[mesh.indices[first + corner]].*member; };
  return at(0) * weights.x + at(1) * weights.y + at(2) * weights.z;
}

void paint(Facet& facet, const model::Mesh& mesh, const model::Material& material, size_t first,
           const Coat& coat) {
  // More would take too many bounces to die away.
  constexpr float whitest = 0.95F;
  glm::vec4 colour(0);
  for (int i = 0; i < 4; ++i) {
    const glm::vec3 weights = quarter_point(i);
    colour += material.colour * blend(mesh, first, weights, &model::Vertex::colour) / 4.0F *
              texel_at(material.texture, material, blend(mesh, first, weights, &model::Vertex::uv));
    facet.glow += glow_at(mesh, material, first, weights) / 4.0F;
  }
  glm::vec3 albedo = coat.replaces_colour ? coat.colour : coat.colour * glm::vec3(colour);
  // What the gloss returns counts as matte light too.
  const glm::vec3 specular = coat.specular ? glm::vec3(*coat.specular) : material.specular;
  if (coat.shading.value_or(material.shading) == model::Shading::pbr)
    albedo += (1.0F - albedo) * glm::min(0.04F * specular, 1.0F) * (1 - material.metallic);
  if (!glm::any(glm::isnan(albedo))) facet.albedo = glm::clamp(albedo, 0.0F, whitest);
  facet.is_solid = material.layer == 0 && (material.opacity == model::Opacity::opaque || colour.a > 0.9F);
}

}  // namespace swatches
}  // namespace

glm::vec3 glow_at(const model::Mesh& mesh, const model::Material& material, size_t first,
                  const glm::vec3& weights) {
  if (!glows(material)) return glm::vec3(0);
  const glm::vec2 uv = swatches::blend(mesh, first, weights, &model::Vertex::uv);
  return material.emissive * glm::vec3(swatches::texel_at(material.emissive_texture, material, uv));
}

void add_facets(std::vector<Facet>& facets, const model::Mesh& mesh, const model::Material& material,
                const glm::dmat4& place_from_mesh, const Coat& coat) {
  constexpr float furthest = 1e8F;
  for (size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
    Facet& facet = facets.emplace_back(Facet{.is_two_sided = material.two_sided});
    float size = 0;
    for (size_t i = 0; i < 3; ++i) {
      facet.corners[i] = place_from_mesh * glm::dvec4(mesh.vertices[mesh.indices[first + i]].position, 1);
      size += glm::length(facet.corners[i]);
    }
    if (!(size < furthest)) facet.corners = {};
    swatches::paint(facet, mesh, material, first, coat);
  }
}

std::vector<bool> rigid_nodes(const model::Model& model) {
  std::vector<bool> rigid(model.nodes.size());
  for (size_t n = 0; n < rigid.size(); ++n) {
    const model::Node& node = model.nodes[n];
    rigid[n] = (node.parent < 0 || rigid[node.parent]) && node.billboard == model::Billboard::none;
  }
  for (size_t n = 0; n < rigid.size(); ++n) rigid[n] = rigid[n] && model.nodes[n].skin < 0;
  return rigid;
}

}  // namespace earthrise::bounce
