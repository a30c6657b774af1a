#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "media/image.h"
#include "model/lights.h"
#include "model/motion.h"

namespace earthrise::model {

struct Vertex {
  glm::vec3 position;
  glm::vec3 normal;
  /// (0, 0) is the image's top left corner.
  glm::vec2 uv{0};
  /// Linear; multiplies the material's colour.
  glm::vec4 colour{1};
};

enum class Wrap { repeat, clamp, mirror };

enum class Opacity { opaque, cutout, blended };

/// In the order of `command::Shading`.
enum class Shading { pbr, lambert, unlit };

/// glTF's metallic-roughness surface. Factors are linear and finite. Each texture multiplies the factors
/// before it; a null one is white, or flat. All lie at `Vertex::uv`, but may differ in size.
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
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  /// Where surfaces lie in one plane, as markings do on a runway, the highest layer is seen.
  int layer = 0;

  bool operator==(const Material&) const = default;
};

/// Which of a skin's joints carry a vertex. The weights sum to 1.
struct Influence {
  glm::u16vec4 joints{0};
  glm::vec4 weights{1, 0, 0, 0};
};

/// Light that was worked out ahead for each side of a vertex, packed as render/models/baked.glsl reads it.
struct BakedLight {
  glm::uvec4 front{0};
  glm::uvec4 back{0};
};

/// Triangles of one material, counter-clockwise seen from the front.
struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<uint32_t> indices;
  int material = 0;
  /// One for each vertex of a mesh that can be skinned, and otherwise none.
  std::vector<Influence> influences;
  /// The file marks it as terrain.
  bool is_ground = false;
  /// One for each vertex in all of a model's meshes, or none in any.
  std::vector<BakedLight> baked{};
};

struct Skin {
  /// Nodes, each with its inverse bind matrix.
  std::vector<int> joints;
  std::vector<glm::dmat4> joint_from_mesh;
};

/// A level of detail is shown while `near <= range < far`, where the range is metres from the eye to its
/// centre. Levels are tested one by one, so they may overlap or nest.
struct Level {
  double near = 0;
  double far = HUGE_VAL;
  /// In the node's frame.
  glm::dvec3 centre{0};
};

/// Turns a node about its origin so that its -y side faces the eye: around its z axis, or freely with z as
/// near up as it can be.
enum class Billboard { none, axial, point };

struct Node {
  std::string name;
  /// An earlier node, or -1 for the model itself.
  int parent = -1;
  /// Before its motions, which multiply this on the right, in order.
  glm::dmat4 parent_from_node{1};
  std::vector<int> meshes;
  std::vector<Motion> motions;
  /// These two hide all that is below it as well.
  std::vector<Condition> conditions;
  std::optional<Level> level;
  Billboard billboard = Billboard::none;
  /// If it has one, that alone places its meshes, which then all have influences.
  int skin = -1;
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
  std::vector<Control> controls;
  std::vector<Skin> skins;
  std::vector<Link> rig;
  /// Metres in the file's unit of length, which the reader has applied.
  double file_unit = 1;
  /// The program made it during the run, and a frame that first holds it must draw it. If it is also
  /// fleeting, few frames will, so it gets no coarser levels.
  bool is_generated = false;
  bool is_fleeting = false;
};

struct Box {
  glm::dvec3 min{0};
  glm::dvec3 max{0};
};

// These take the model at rest, with all its levels and switch states together.

/// `model_from_node` for each node.
[[nodiscard]] std::vector<glm::dmat4> node_transforms(const Model& model);
/// In the model's frame, where each corner of a node's triangles lies; three in a row make one.
[[nodiscard]] std::vector<glm::dvec3> corners_of(const Model& model, int node,
                                                 std::span<const glm::dmat4> model_from_node);
[[nodiscard]] Box bounds_of(const Model& model);
/// Of a sphere about the model's origin that holds it.
[[nodiscard]] double radius_of(const Model& model);
/// Counts a mesh once for each node that holds it.
[[nodiscard]] size_t triangle_count(const Model& model);

}  // namespace earthrise::model
