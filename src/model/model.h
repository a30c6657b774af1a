#pragma once

#include <glm/glm.hpp>
#include <memory>
#include <string>
#include <vector>

#include "media/image.h"
#include "model/lights.h"

namespace earthrise::model {

struct Vertex {
  glm::vec3 position;
  glm::vec3 normal;
  /// (0, 0) is the image's top left corner.
  glm::vec2 uv{0};
  /// Linear; multiplies the material's colour.
  glm::vec4 colour{1};
};

enum class Opacity { opaque, cutout, blended };

/// In the order of `command::Shading`.
enum class Shading { pbr, lambert, unlit };

/// glTF's metallic-roughness surface. Factors are linear and finite. Each texture multiplies the factors
/// before it; a null one is white, or flat. All repeat and lie at `Vertex::uv`, but may differ in size.
/// Channels that are not named mean nothing. One image may serve as both an sRGB and a linear texture.
struct Material {
  /// Albedo of a non-metal, or what a metal mirrors head on; then alpha. Each is 0..1.
  glm::vec4 colour{1};
  /// sRGB colour, and linear alpha that is not premultiplied.
  std::shared_ptr<const media::Image> texture;
  float metallic = 0;
  /// 0..1. GGX's alpha is its square.
  float roughness = 0.6F;
  /// Linear. Red is the share of ambient and sky light that arrives, green roughness, and blue metal.
  std::shared_ptr<const media::Image> surface_texture;
  /// Linear. `2 rgb - 1` is a normal: x toward the image's right (rising u), y toward its top (falling v),
  /// and z along the vertex normal. Scale x and y by `bumpiness`, then normalise.
  std::shared_ptr<const media::Image> normal_texture;
  float bumpiness = 1;
  /// 0..25. Scales the 4% that a non-metal mirrors head on; at 0 it mirrors nothing at any angle.
  glm::vec3 specular{1};
  /// sRGB.
  std::shared_ptr<const media::Image> specular_texture;
  /// Candela per square metre.
  glm::vec3 emissive{0};
  /// sRGB.
  std::shared_ptr<const media::Image> emissive_texture;
  /// Lambert ignores metal, roughness and specular. Unlit has only colour and alpha.
  Shading shading = Shading::pbr;
  /// An opaque surface ignores alpha. A blended one covers that share of what lies behind it.
  Opacity opacity = Opacity::opaque;
  /// A cutout is drawn where alpha reaches this.
  float cutoff = 0.5F;
  /// A back face is shaded with its normal reversed, after the normal texture.
  bool two_sided = false;
  /// Of a blended surface: wherever alpha is above 0, it dims only the diffuse light, and not reflection or
  /// glow.
  bool is_glass = false;
};

/// Triangles of one material, counter-clockwise seen from the front.
struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<uint32_t> indices;
  int material = 0;
};

struct Node {
  std::string name;
  /// An earlier node, or -1 for the model itself.
  int parent = -1;
  glm::dmat4 parent_from_node{1};
  std::vector<int> meshes;
};

/// A model of any format, in metres and in body axes: x forward, y right, z down.
struct Model {
  std::vector<Node> nodes;
  std::vector<Mesh> meshes;
  std::vector<Material> materials;
  std::vector<Light> lights;
  std::vector<LightPoint> light_points;
  /// What was wrong with the file without making it useless, such as a missing texture.
  std::vector<std::string> warnings;
};

struct Box {
  glm::dvec3 min{0};
  glm::dvec3 max{0};
};

/// `model_from_node` for each node.
[[nodiscard]] std::vector<glm::dmat4> node_transforms(const Model& model);
[[nodiscard]] Box bounds_of(const Model& model);
/// Of a sphere about the model's origin that holds it.
[[nodiscard]] double radius_of(const Model& model);
/// Counts a mesh once for each node that holds it.
[[nodiscard]] size_t triangle_count(const Model& model);

}  // namespace earthrise::model
