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

/// Metallic-roughness, with linear colours. Each texture may be null, and multiplies its factor.
struct Material {
  glm::vec4 colour{1};
  std::shared_ptr<const media::Image> texture;
  float metallic = 0;
  float roughness = 0.6F;
  /// Not sRGB: green is roughness and blue is metal. Red is the share of ambient light that arrives.
  std::shared_ptr<const media::Image> surface_texture;
  /// Not sRGB. Red leans to the image's right, and green to its top, by `bumpiness` times as much as they
  /// say.
  std::shared_ptr<const media::Image> normal_texture;
  float bumpiness = 1;
  /// Scales the 4% that a non-metal mirrors head on.
  glm::vec3 specular{1};
  std::shared_ptr<const media::Image> specular_texture;
  /// Candela per square metre.
  glm::vec3 emissive{0};
  std::shared_ptr<const media::Image> emissive_texture;
  Shading shading = Shading::pbr;
  Opacity opacity = Opacity::opaque;
  /// A cutout is drawn where alpha reaches this.
  float cutoff = 0.5F;
  bool two_sided = false;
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
