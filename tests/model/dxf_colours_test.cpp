#include <glm/gtc/color_space.hpp>

#include "model/load.h"
#include "support/files.h"

namespace earthrise::model {
namespace {

TEST(Dxf, FacesHaveTheColourOfTheirIndexTheirLayerOrTheirOwn) {
  // The indices' colours are AutoCAD's.
  const std::vector<std::pair<std::string, glm::vec3>> faces{
      {"62\n5", {0, 0, 255}},    {"62\n30", {255, 127, 0}},   {"62\n143", {102, 178, 204}},
      {"62\n251", {91, 91, 91}}, {"8\npaint", {255, 255, 0}}, {"62\n1\n420\n1056816", {16, 32, 48}}};
  std::string text = "0\nSECTION\n2\nTABLES\n0\nLAYER\n2\npaint\n62\n2\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n";
  for (size_t n = 0; n < faces.size(); ++n) {
    text += fmt::format(
        "0\n3DFACE\n{0}\n10\n0.1\n20\n0\n30\n{1}\n11\n1\n21\n0\n31\n{1}\n"
        "12\n1\n22\n1\n32\n{1}\n13\n0\n23\n1\n33\n{1}\n",
        faces[n].first, n);
  }
  const Model model = load_model(testing::TempDir().write("a.dxf", text + "0\nENDSEC\n0\nEOF\n"));
  ASSERT_EQ(triangle_count(model), 2 * faces.size());
  for (const Mesh& mesh : model.meshes) {
    for (const Vertex& vertex : mesh.vertices) {
      const auto& [words, wanted] = faces.at(std::lround(vertex.position.z));
      EXPECT_LT(glm::distance(glm::convertLinearToSRGB(glm::vec3(vertex.colour)) * 255.0F, wanted), 1.5)
          << words;
    }
  }
}

}  // namespace
}  // namespace earthrise::model
