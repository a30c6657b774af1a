// What a point of a mesh looks like. render/models/model.frag is the twin.
#include <algorithm>

#include "core/luminance.h"
#include "media/srgb.h"
#include "terrain/surface/layers.h"
#include "trace/pieces.h"
#include "trace/tone.h"

namespace earthrise::trace {
namespace {
namespace dressing {

struct Triangle {
  Triangle(const Piece& piece, const Spot& spot)
      : weights(1 - spot.weights.x - spot.weights.y, spot.weights) {
    for (int n = 0; n < 3; ++n) {
      vertices[n] = &piece.mesh->vertices[piece.mesh->indices[size_t{3} * spot.triangle + n]];
      corners[n] = glm::mat3(piece.offset_from_mesh) * vertices[n]->position;
    }
    facet = {corners * weights + piece.offset_from_mesh[3],
             glm::cross(corners[1] - corners[0], corners[2] - corners[0])};
  }

  template <class Value>
  [[nodiscard]] Value mean(Value model::Vertex::* value) const {
    return vertices[0]->*value * weights.x + vertices[1]->*value * weights.y +
           vertices[2]->*value * weights.z;
  }

  glm::vec3 weights;
  std::array<const model::Vertex*, 3> vertices{};
  /// From the piece's origin, along the planet's axes.
  glm::mat3 corners{};
  Facet facet{};
};

glm::vec3 unit_or(const glm::dvec3& vector, const glm::vec3& otherwise) {
  const double length = glm::length(vector);
  return std::isnormal(length) ? glm::vec3(vector / length) : otherwise;
}

int wrapped(int texel, int size, model::Wrap wrap) {
  if (wrap == model::Wrap::clamp) return std::clamp(texel, 0, size - 1);
  const int period = wrap == model::Wrap::mirror ? 2 * size : size;
  const int within = (texel % period + period) % period;
  return within < size ? within : period - 1 - within;
}

/// A material's textures at one place. There are no mipmaps, since a pixel's paths average them.
struct Maps {
  const model::Material& material;
  glm::vec2 uv;

  [[nodiscard]] glm::vec4 read(const std::shared_ptr<const media::Image>& map, bool is_srgb) const {
    if (!map || !(std::abs(uv.x) + std::abs(uv.y) < 1e5F)) return glm::vec4(1);
    const media::SrgbTables& srgb = media::srgb_tables();
    const glm::dvec2 at = glm::dvec2(uv) * glm::dvec2(map->width, map->height) - 0.5;
    const glm::ivec2 first(glm::floor(at));
    const glm::vec2 part(at - glm::dvec2(first));
    const auto texel = [&](int x, int y) {
      const size_t row = wrapped(first.y + y, map->height, material.wrap_v);
      const uint8_t* it =
          &map->rgba[4 * (row * map->width + wrapped(first.x + x, map->width, material.wrap_u))];
      glm::vec4 value = glm::vec4(it[0], it[1], it[2], it[3]) / 255.0F;
      for (int n = 0; is_srgb && n < 3; ++n) value[n] = srgb.to_linear(it[n]);
      return value;
    };
    return glm::mix(glm::mix(texel(0, 0), texel(1, 0), part.x), glm::mix(texel(0, 1), texel(1, 1), part.x),
                    part.y);
  }
};

glm::vec3 bumped(const Triangle& triangle, const Maps& maps, const glm::vec3& normal) {
  const glm::vec3 lean =
      (glm::vec3(maps.read(maps.material.normal_texture, false)) * 255.0F - 128.0F) / 127.0F;
  const float handed = glm::dot(triangle.facet.area, normal) < 0 ? -1 : 1;
  const glm::mat2x3 across(glm::cross(triangle.corners[2] - triangle.corners[0], normal),
                           glm::cross(normal, triangle.corners[1] - triangle.corners[0]));
  const glm::vec2 first = triangle.vertices[1]->uv - triangle.vertices[0]->uv;
  const glm::vec2 second = triangle.vertices[2]->uv - triangle.vertices[0]->uv;
  const glm::vec3 aside = unit_or(across * glm::vec2(first.x, second.x), glm::vec3(0)) * lean.x -
                          unit_or(across * glm::vec2(first.y, second.y), glm::vec3(0)) * lean.y;
  return glm::normalize(aside * (handed * maps.material.bumpiness) + normal * std::max(lean.z, 0.05F));
}

/// From a facet to the curved surface that it stands for, which its neighbours do not shade (Hanika 2021).
glm::vec3 bulge_of(const Triangle& triangle, const glm::mat3& normals, const glm::vec3& outward) {
  constexpr float least_cosine = 0.85F;
  const glm::vec3 point = triangle.corners * triangle.weights;
  glm::vec3 bulge(0);
  for (int n = 0; n < 3; ++n) {
    if (glm::dot(normals[n], outward) < least_cosine) return glm::vec3(0);
    bulge += normals[n] *
             (triangle.weights[n] * std::max(glm::dot(triangle.corners[n] - point, normals[n]), 0.0F));
  }
  return bulge;
}

/// A normal that faces away from the eye is turned until it does not.
glm::vec3 towards_eye(const glm::vec3& normal, const glm::vec3& to_eye) {
  return unit_or(normal + to_eye * std::max(2e-3F - glm::dot(normal, to_eye), 0.0F), to_eye);
}

void coat(Surface& surface, const Figure& figure, const Maps& maps, const glm::vec3& paint,
          float least_roughness) {
  const model::Material& material = maps.material;
  const glm::vec4 texel = maps.read(material.surface_texture, false);
  const float metallic = figure.replaces_colour ? 0 : material.metallic * texel.b;
  float roughness = material.roughness * texel.g;
  glm::vec3 specular = material.specular * glm::vec3(maps.read(material.specular_texture, true));
  if (const float gloss = figure.gloss; gloss >= 0) {
    roughness = glm::mix(0.6F, 0.1F, std::sqrt(gloss));
    specular = glm::vec3(std::min(3 * gloss, 0.8F) + 0.7F * gloss * gloss);
  }
  surface.coat(paint, metallic, std::max(roughness, least_roughness), specular);
}

/// Glass mirrors however clear it is, and hides what is behind it by as much.
void thin_out(Surface& surface, const Figure& figure, const model::Material& material, float alpha,
              bool is_unlit) {
  const bool is_blended = material.opacity == model::Opacity::blended;
  const bool is_cut = material.opacity == model::Opacity::cutout && alpha < material.cutoff;
  float cover = is_blended ? alpha : (is_cut ? 0 : 1);
  float gloss = is_blended && material.is_glass ? glm::step(0.002F, cover) : cover;
  cover *= figure.opacity;
  gloss *= std::min(4 * figure.opacity, 1.0F);
  surface.presence = cover + (1 - cover) * gloss * luminance(surface.glossy);
  const float per_ray = 1 / std::max(surface.presence, 1e-4F);
  surface.matte *= cover * per_ray;
  surface.glossy *= gloss * per_ray;
  surface.boost *= gloss * per_ray;
  surface.emitted *= (is_unlit ? cover : gloss) * per_ray;
}

}  // namespace dressing
}  // namespace

Facet Pieces::facet_at(const Spot& spot) const { return dressing::Triangle(pieces_[spot.piece], spot).facet; }

Surface Pieces::surface_at(const Spot& spot, const glm::vec3& direction, float least_roughness) const {
  using namespace dressing;
  const Piece& piece = pieces_[spot.piece];
  const Triangle triangle(piece, spot);
  const float side = glm::dot(triangle.facet.area, direction) < 0 ? 1 : -1;
  const glm::vec3 outward = unit_or(triangle.facet.area * side, -direction);
  const glm::dmat3 turn = turn_of_normals(glm::mat3(piece.offset_from_mesh)) * double{side};
  glm::mat3 normals;
  float size = 0;
  for (int n = 0; n < 3; ++n) {
    normals[n] = unit_or(turn * glm::dvec3(triangle.vertices[n]->normal), outward);
    size = std::max(size, glm::length(triangle.corners[n]));
  }
  const glm::vec3 smooth = unit_or(normals * triangle.weights, outward);
  Surface surface{.start = triangle.facet.point + bulge_of(triangle, normals, outward) +
                           outward * (rounding * (size + glm::length(piece.offset_from_mesh[3]))),
                  .normal = towards_eye(smooth, -direction),
                  .to_eye = -direction};
  if (piece.figure == nullptr) {
    surface.matte = piece.albedo;
    surface.regolith = &subject_.ground->layers().regolith();
    return surface;
  }

  const Figure& figure = *piece.figure;
  const model::Material& material = *piece.material;
  const Maps maps{material, triangle.mean(&model::Vertex::uv)};
  if (material.normal_texture)
    surface.normal = towards_eye(side * bumped(triangle, maps, side * smooth), -direction);
  const glm::vec4 own =
      material.colour * triangle.mean(&model::Vertex::colour) * maps.read(material.texture, true);
  const glm::vec3 paint = figure.colour * (figure.replaces_colour ? glm::vec3(1) : glm::vec3(own));
  const model::Shading shading = figure.entity->shading.value_or(material.shading);
  const bool is_unlit = shading == model::Shading::unlit;
  if (shading == model::Shading::lambert) surface.matte = paint;
  if (shading == model::Shading::pbr) coat(surface, figure, maps, paint, least_roughness);
  if (side > 0 || material.two_sided) {
    surface.emitted = is_unlit ? radiance_shown_as(paint, subject_.tone)
                               : material.emissive * glm::vec3(maps.read(material.emissive_texture, true));
  }
  if (piece.glow_density > 0) {
    const auto own_side = [&](int n) {
      return triangle.vertices[n]->position - triangle.vertices[0]->position;
    };
    surface.glow_density = piece.glow_density * glm::length(glm::cross(own_side(1), own_side(2))) /
                           glm::length(triangle.facet.area);
  }
  if (piece.is_clear()) thin_out(surface, figure, material, own.a, is_unlit);
  return surface;
}

}  // namespace earthrise::trace
