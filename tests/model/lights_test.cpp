#include "model/load.h"
#include "support/files.h"

namespace earthrise::model {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class GltfLights : public ::testing::Test {
 protected:
  /// The light hangs 1 m along x from a node that is at (0, 2, 3), doubled, and turned a quarter about y.
  Model load(std::string_view light, std::string_view node_name = "lamp") {
    const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};
    folder_.write("a.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
    return load_model(folder_.write("lamp.gltf", fmt::format(R"({{"asset": {{"version": "2.0"}},
      "extensions": {{"KHR_lights_punctual": {{"lights": [{}]}}}},
      "nodes": [{{"mesh": 0, "children": [1], "translation": [0, 2, 3], "scale": [2, 2, 2], "rotation": [0, 1, 0, 1]}},
        {{"name": "{}", "translation": [1, 0, 0], "extensions": {{"KHR_lights_punctual": {{"light": 0}}}}}}],
      "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
      "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}}],
      "bufferViews": [{{"buffer": 0, "byteLength": 36}}], "buffers": [{{"uri": "a.bin", "byteLength": 36}}]}})",
                                                             light, node_name)));
  }

  testing::TempDir folder_;
};

TEST_F(GltfLights, ASpotArrivesInBodyAxesAndFadesBetweenItsTwoAngles) {
  const Light light = load(R"({"type": "spot", "color": [0, 0.5, 0], "intensity": 800, "range": 30,
    "spot": {"innerConeAngle": 0.2, "outerConeAngle": 0.5}})")
                          .lights.at(0);
  // In the file it is at (0, 2, 1) and shines along -x, which is to the right.
  EXPECT_LT(glm::distance(light.position, {1, 0, -2}), 1e-9);
  EXPECT_LT(glm::distance(light.direction, {0, 1, 0}), 1e-9);
  EXPECT_LT(glm::distance(light.colour * light.intensity, {0, 400, 0}), 0.01);
  EXPECT_EQ(light.range, 30);
  EXPECT_NEAR(glm::radians(light.cone / 2 * (1 - light.softness)), 0.2, 1e-6);
  EXPECT_NEAR(glm::radians(light.cone / 2 * (1 + light.softness)), 0.5, 1e-6);
  EXPECT_EQ(light.circuit, Circuit::none);
}

TEST_F(GltfLights, ANamePutsALightBehindASwitch) {
  const Light landing = load(R"({"type": "spot", "spot": {}})", "Landing.L").lights.at(0);
  EXPECT_EQ(landing.circuit, Circuit::landing);
  EXPECT_TRUE(landing.shadows);
  EXPECT_EQ(load(R"({"type": "point", "name": "nav_left"})").lights.at(0).circuit, Circuit::navigation);
}

TEST_F(GltfLights, TheSunOfAModellingProgramIsLeftOutWithAWarning) {
  const Model model = load(R"({"type": "directional", "name": "Sun"})");
  EXPECT_TRUE(model.lights.empty());
  EXPECT_THAT(model.warnings, ElementsAre(HasSubstr("light Sun is left out")));
}

TEST_F(GltfLights, AMissingOrImpossibleLightIsRefused) {
  EXPECT_THAT(testing::input_error_of([&] { load(""); }),
              AllOf(HasSubstr("lamp.gltf"), HasSubstr("light 0")));
  EXPECT_THAT(testing::input_error_of([&] { load(R"({"type": "point", "intensity": -1})"); }),
              HasSubstr("impossible intensity"));
}

bool ray_hits(const Model& model, const glm::dvec3& start, const glm::dvec3& way) {
  const std::vector<glm::dmat4> model_from_node = node_transforms(model);
  for (size_t n = 0; n < model.nodes.size(); ++n) {
    for (const int m : model.nodes[n].meshes) {
      const Mesh& mesh = model.meshes[m];
      const auto corner = [&](size_t i) {
        return glm::dvec3(model_from_node[n] * glm::dvec4(mesh.vertices[mesh.indices[i]].position, 1));
      };
      for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        const glm::dvec3 first = corner(i);
        const glm::dvec3 hit =
            glm::inverse(glm::dmat3(corner(i + 1) - first, corner(i + 2) - first, -way)) * (start - first);
        if (hit.x >= 0 && hit.y >= 0 && hit.x + hit.y <= 1 && hit.z > 0) return true;
      }
    }
  }
  return false;
}

TEST(AirlinerLamps, NoneIsBuriedInTheSkin) {
  const Model airliner = load_model("airliner");
  ASSERT_TRUE(ray_hits(airliner, {0, 0, 0}, {0.1, 1, -1}));
  for (const LightPoint& lamp : airliner.light_points) {
    const glm::dvec3 outwards = lamp.circuit == Circuit::landing      ? glm::dvec3(lamp.lobe.up)
                                : lamp.circuit == Circuit::navigation ? glm::dvec3(lamp.lobe.ahead)
                                                                      : lamp.position;
    EXPECT_FALSE(ray_hits(airliner, lamp.position, outwards))
        << lamp.position.x << ", " << lamp.position.y << ", " << lamp.position.z;
  }
}

}  // namespace
}  // namespace earthrise::model
