#include <fmt/format.h>

#include <glm/gtc/color_space.hpp>

#include "model/load.h"
#include "support/files.h"

namespace earthrise::model {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

MATCHER_P3(IsRgb, red, green, blue, "") {
  return glm::distance(glm::vec3(arg), glm::vec3(red, green, blue)) < 2e-3F;
}

glm::ivec4 bytes_at(const std::shared_ptr<const media::Image>& map, size_t texel = 0) {
  if (!map) return glm::ivec4(-1);
  return {map->rgba.at(4 * texel), map->rgba[4 * texel + 1], map->rgba[4 * texel + 2],
          map->rgba[4 * texel + 3]};
}

glm::vec4 light_at(const std::shared_ptr<const media::Image>& map, size_t texel = 0) {
  return glm::convertSRGBToLinear(glm::vec4(bytes_at(map, texel)) / 255.0F);
}

/// Loads one triangle, whose material the test writes.
class Materials : public ::testing::Test {
 protected:
  /// Writes N.tga, which is also glTF's texture N, counting from 0.
  void add_map(const std::vector<glm::ivec4>& texels, size_t height = 1) {
    const size_t width = texels.size() / height;
    std::string tga(18, '\0');
    tga[2] = 2;
    tga[12] = static_cast<char>(width);
    tga[13] = static_cast<char>(width >> 8);
    tga[14] = static_cast<char>(height);
    tga[16] = 32;
    tga[17] = 0x28;
    for (const glm::ivec4& texel : texels) {
      for (const int channel : {2, 1, 0, 3}) tga += static_cast<char>(texel[channel]);
    }
    folder_.write(fmt::format("{}.tga", map_count_++), tga);
  }

  Material load(const std::string& name, const std::string& text) {
    model_ = load_model(folder_.write(name, text));
    return model_.materials.at(model_.meshes.at(0).material);
  }

  /// The material is there twice. Every vertex has the coordinates (0, 0) in set 0 and (1, 1) in set 1.
  Material gltf(const std::string& members) {
    const std::array<float, 21> data{0, 0, 0, 0, 0, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1};
    folder_.write("m.bin", {reinterpret_cast<const char*>(data.data()), sizeof data});
    return load("m.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2}, "material": 0}]}],
      "textures": [{"source": 0}, {"source": 1}], "images": [{"uri": "0.tga"}, {"uri": "1.tga"}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
        {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"},
        {"bufferView": 0, "byteOffset": 60, "componentType": 5126, "count": 3, "type": "VEC2"}],
      "bufferViews": [{"buffer": 0, "byteLength": 84}], "buffers": [{"uri": "m.bin", "byteLength": 84}],
      "materials": [{)" + members +
                              "}, {" + members + "}]}");
  }

  Material extended(const std::string& name, const std::string& members, const std::string& others = "") {
    return gltf(fmt::format(R"({} "extensions": {{"KHR_materials_{}": {{{}}}}})", others, name, members));
  }

  Material mtl(const std::string& lines) {
    folder_.write("m.mtl", "newmtl a\n" + lines + "\n");
    return load("m.obj", "mtllib m.mtl\nv 0 0 0\nv 0 0 2\nv 1 0 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n");
  }

  Material collada(const std::string& technique) {
    return load("m.dae", R"(<COLLADA version="1.4.1"><library_effects><effect id="e"><profile_COMMON>
      <technique sid="t">)" + technique +
                             R"(</technique></profile_COMMON></effect></library_effects>
      <library_materials><material id="m" name="m"><instance_effect url="#e"/></material></library_materials>
      <library_geometries><geometry id="g"><mesh><source id="p">
        <float_array id="a" count="9">0 0 0 0 0 2 1 0 0</float_array><technique_common>
        <accessor source="#a" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
        <param name="Z" type="float"/></accessor></technique_common></source>
        <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
        <triangles count="1" material="s"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
      </mesh></geometry></library_geometries>
      <library_visual_scenes><visual_scene id="w"><node id="n"><instance_geometry url="#g"><bind_material>
        <technique_common><instance_material symbol="s" target="#m"/></technique_common>
      </bind_material></instance_geometry></node></visual_scene></library_visual_scenes>
      <scene><instance_visual_scene url="#w"/></scene></COLLADA>)");
  }

  testing::TempDir folder_;
  int map_count_ = 0;
  Model model_;
};

TEST_F(Materials, GltfRedIsNotOcclusionUnlessTheFileSaysSo) {
  add_map({{10, 20, 30, 255}});
  const std::string pbr =
      R"("pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 0}, "metallicFactor": 0.5})";
  const Material material = gltf(pbr);
  EXPECT_EQ(bytes_at(material.surface_texture), glm::ivec4(255, 20, 30, 255));
  EXPECT_EQ(material.metallic, 0.5);
  EXPECT_EQ(material.roughness, 1);
  EXPECT_EQ(material.surface_texture, model_.materials[1].surface_texture);
  EXPECT_EQ(bytes_at(gltf(pbr + R"(, "occlusionTexture": {"index": 0})").surface_texture),
            glm::ivec4(10, 20, 30, 255));
  EXPECT_EQ(bytes_at(gltf(R"("occlusionTexture": {"index": 0})").surface_texture),
            glm::ivec4(10, 255, 255, 255));
}

TEST_F(Materials, GltfOcclusionOfAnotherSizeIsStretchedAndWeakened) {
  add_map(std::vector<glm::ivec4>(4, {0, 20, 30, 255}));
  add_map({{55, 0, 0, 255}, {255, 0, 0, 255}});
  const Material material = gltf(R"("pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 0}},
                                    "occlusionTexture": {"index": 1, "strength": 0.4})");
  // Stretched, the reds are 105, 105, 205 and 205; then 255 + 0.4 (red - 255).
  EXPECT_THAT(material.surface_texture->rgba,
              ElementsAre(195, 20, 30, 255, 195, 20, 30, 255, 235, 20, 30, 255, 235, 20, 30, 255));
}

TEST_F(Materials, GltfNormalAndEmissiveMapsAreSharedAndScaled) {
  add_map({{128, 128, 255, 255}});
  const Material material = extended("emissive_strength", R"("emissiveStrength": 40)",
                                     R"("normalTexture": {"index": 0, "scale": 0.25},
                                        "emissiveTexture": {"index": 0}, "emissiveFactor": [1, 0.5, 0],)");
  EXPECT_EQ(bytes_at(material.normal_texture), glm::ivec4(128, 128, 255, 255));
  EXPECT_EQ(material.emissive_texture, material.normal_texture);
  EXPECT_EQ(material.bumpiness, 0.25);
  EXPECT_THAT(material.emissive, IsRgb(40, 20, 0));
}

TEST_F(Materials, MissingEmissiveMapLeavesThePartDark) {
  EXPECT_THAT(gltf(R"("emissiveTexture": {"index": 0}, "emissiveFactor": [1, 1, 1])").emissive,
              IsRgb(0, 0, 0));
  EXPECT_THAT(model_.warnings, ElementsAre(HasSubstr("0.tga is missing")));
  EXPECT_THAT(mtl("Ke 1 1 1\nmap_Ke 0.tga").emissive, IsRgb(0, 0, 0));
}

TEST_F(Materials, GltfFirstMapPlacesTheVerticesAndOneThatDisagreesIsLeftOut) {
  add_map({{128, 128, 255, 255}});
  const Material material = gltf(R"("occlusionTexture": {"index": 0}, "normalTexture": {"index": 0,
      "texCoord": 1, "extensions": {"KHR_texture_transform": {"scale": [2, 3], "offset": [0.5, 0]}}})");
  EXPECT_EQ(model_.meshes[0].vertices[0].uv, glm::vec2(2.5, 3));
  EXPECT_EQ(material.surface_texture, nullptr);
  EXPECT_THAT(model_.warnings.at(0), HasSubstr("material 0: texture 0 is left out"));
}

TEST_F(Materials, GltfSpecularFollowsFresnelAndBothMaps) {
  EXPECT_THAT(gltf("").specular, IsRgb(1, 1, 1));
  // (1 / 3)² over 4%.
  EXPECT_THAT(extended("ior", R"("ior": 2)").specular, IsRgb(2.778, 2.778, 2.778));
  add_map({{255, 0, 255, 255}});
  add_map({{9, 9, 9, 51}});
  const Material material =
      extended("specular", R"("specularFactor": 0.5, "specularColorFactor": [1, 0.5, 100],
      "specularColorTexture": {"index": 0}, "specularTexture": {"index": 1})");
  EXPECT_THAT(material.specular, IsRgb(0.5, 0.25, 12.5));
  // A fifth of the light is 124 in sRGB.
  EXPECT_EQ(bytes_at(material.specular_texture), glm::ivec4(124, 0, 124, 255));
}

TEST_F(Materials, GltfUnlitKeepsOnlyItsColour) {
  const Material material = extended(
      "unlit", "",
      R"("emissiveFactor": [1, 1, 1], "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 1]},)");
  EXPECT_EQ(material.shading, Shading::unlit);
  EXPECT_THAT(material.colour, IsRgb(1, 0.5, 0));
  EXPECT_THAT(material.emissive, IsRgb(0, 0, 0));
}

TEST_F(Materials, GltfAlphaModeChoosesTheOpacity) {
  EXPECT_EQ(gltf(R"("pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.5]})").opacity, Opacity::opaque);
  const Material fence = gltf(R"("alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true)");
  EXPECT_EQ(fence.opacity, Opacity::cutout);
  EXPECT_EQ(fence.cutoff, 0.25);
  EXPECT_TRUE(fence.two_sided);
  const Material decal = gltf(R"("alphaMode": "BLEND")");
  EXPECT_EQ(decal.opacity, Opacity::blended);
  EXPECT_FALSE(decal.is_glass);
}

TEST_F(Materials, GltfTransmissionIsGlassButNotInMetal) {
  const std::string non_metal = R"("pbrMetallicRoughness": {"metallicFactor": 0},)";
  const Material glass = extended("transmission", R"("transmissionFactor": 1)", non_metal);
  EXPECT_EQ(glass.opacity, Opacity::blended);
  EXPECT_TRUE(glass.is_glass);
  EXPECT_NEAR(glass.colour.a, 0.08, 1e-5);
  EXPECT_THAT(glass.colour, IsRgb(0, 0, 0));
  EXPECT_EQ(extended("transmission", R"("transmissionFactor": 1)").opacity, Opacity::opaque);
  add_map({{0, 0, 0, 255}, {255, 0, 0, 255}});
  const Material framed =
      extended("transmission", R"("transmissionFactor": 1, "transmissionTexture": {"index": 0})", non_metal);
  EXPECT_THAT(framed.texture->rgba, ElementsAre(255, 255, 255, 255, 0, 0, 0, 20));
}

TEST_F(Materials, GltfSpecularGlossinessTellsGoldFromPlastic) {
  const Material gold = extended("pbrSpecularGlossiness", R"("diffuseFactor": [0, 0, 0, 1],
      "specularFactor": [1, 0.766, 0.336], "glossinessFactor": 0.75)");
  EXPECT_NEAR(gold.metallic, 1, 1e-4);
  EXPECT_EQ(gold.roughness, 0.25);
  EXPECT_THAT(gold.colour, IsRgb(1, 0.766, 0.336));
  const Material plastic = extended(
      "pbrSpecularGlossiness", R"("diffuseFactor": [0.5, 0.2, 0, 1], "specularFactor": [0.04, 0.04, 0.04])");
  EXPECT_NEAR(plastic.metallic, 0, 1e-4);
  EXPECT_THAT(plastic.colour, IsRgb(0.5, 0.2, 0));
  EXPECT_THAT(plastic.specular, IsRgb(1, 1, 1));

  // The same texel by texel: 56 is 4% in sRGB.
  add_map({{0, 0, 0, 255}, {200, 100, 0, 255}});
  add_map({{255, 226, 155, 200}, {56, 56, 56, 55}});
  const Material both =
      extended("pbrSpecularGlossiness",
               R"("diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1})");
  EXPECT_THAT(both.texture->rgba, ElementsAre(255, 226, 155, 255, 200, 100, 0, 255));
  EXPECT_THAT(both.surface_texture->rgba, ElementsAre(255, 55, 255, 255, 255, 200, 0, 255));
}

TEST_F(Materials, FactorsOutOfRangeAreLimited) {
  const Material material = extended("ior", R"("ior": -1)", R"("emissiveFactor": [-1, 1e300, 0],
      "pbrMetallicRoughness": {"metallicFactor": 7, "roughnessFactor": -2},)");
  EXPECT_EQ(material.metallic, 1);
  EXPECT_EQ(material.roughness, 0);
  EXPECT_THAT(material.specular, IsRgb(25, 25, 25));
  EXPECT_THAT(material.emissive, IsRgb(0, 2e9, 0));
}

TEST_F(Materials, PhongBecomesPlasticWithAHighlightOfTheSameWidth) {
  // The slopes' spread is sqrt(2 / (30 + 2)), and roughness is its root.
  const Material material = mtl("Ks 0.5 0.25 0\nNs 30");
  EXPECT_FLOAT_EQ(material.roughness, 0.5);
  EXPECT_EQ(material.metallic, 0);
  EXPECT_THAT(material.specular, IsRgb(1, 0.5, 0));
  add_map({{128, 128, 128, 255}});
  const Material mapped = mtl("Ns 30\nmap_Ks 0.tga");
  EXPECT_NEAR(mapped.specular.r * light_at(mapped.specular_texture).r, 1, 0.01);
  EXPECT_THAT(mtl("Kd 1 0 0").specular, IsRgb(1, 1, 1));
}

TEST_F(Materials, IllumChoosesTheShading) {
  EXPECT_EQ(mtl("illum 0").shading, Shading::unlit);
  EXPECT_EQ(mtl("Ks 1 1 1\nNs 30\nillum 1").shading, Shading::lambert);
  for (const char* lines : {"illum 2", "illum 4", "Ks 1 1 1\nNs 30", "illum 1\nPm 1"}) {
    EXPECT_EQ(mtl(lines).shading, Shading::pbr) << lines;
  }
  EXPECT_EQ(load("bare.obj", "v 0 0 0\nv 0 0 2\nv 1 0 0\nf 1 2 3\n").shading, Shading::pbr);
}

TEST_F(Materials, ColladaTechniqueChoosesTheShading) {
  const Material sign = collada("<constant><emission><color>1 0.5 0 1</color></emission></constant>");
  EXPECT_EQ(sign.shading, Shading::unlit);
  EXPECT_THAT(sign.colour, IsRgb(1, 0.214, 0));
  EXPECT_THAT(sign.emissive, IsRgb(0, 0, 0));
  EXPECT_EQ(collada("<lambert><diffuse><color>1 0 0 1</color></diffuse></lambert>").shading,
            Shading::lambert);
  const Material shiny = collada("<phong><shininess><float>510</float></shininess></phong>");
  EXPECT_EQ(shiny.shading, Shading::pbr);
  EXPECT_FLOAT_EQ(shiny.roughness, 0.25);
}

TEST_F(Materials, MtlPbrWordsOverrulePhong) {
  const Material material = mtl("Ks 1 1 1\nNs 30\nPr 0.125\nPm 0.75\nKe 8 4 0");
  EXPECT_EQ(material.roughness, 0.125);
  EXPECT_EQ(material.metallic, 0.75);
  EXPECT_THAT(material.emissive, IsRgb(8, 1.712, 0));
  add_map({{70, 70, 70, 255}});
  add_map({{200, 200, 200, 255}});
  const Material mapped = mtl("map_Pr 0.tga\nmap_Pm 1.tga\nmap_Ke 1.tga");
  EXPECT_EQ(bytes_at(mapped.surface_texture), glm::ivec4(255, 70, 200, 255));
  EXPECT_EQ(mapped.roughness * mapped.metallic, 1);
  EXPECT_EQ(bytes_at(mapped.emissive_texture).r, 200);
  EXPECT_THAT(mapped.emissive, IsRgb(1, 1, 1));
}

TEST_F(Materials, BumpMapOfNormalsIsKept) {
  add_map({{128, 128, 255, 255}, {218, 128, 218, 255}, {0, 0, 0, 255}});
  const Material material = mtl("map_Bump -bm 0.5 0.tga");
  EXPECT_EQ(bytes_at(material.normal_texture, 1), glm::ivec4(218, 128, 218, 255));
  EXPECT_EQ(material.bumpiness, 0.5);
  EXPECT_EQ(bytes_at(mtl("norm 0.tga").normal_texture, 1), glm::ivec4(218, 128, 218, 255));
}

TEST_F(Materials, NormalsLeanAwayFromAPeakInABumpMapOfHeights) {
  // White is 2 texels high, so that the peak's neighbours slope at 45°.
  std::vector<glm::ivec4> heights(2000, {0, 0, 0, 255});
  heights[810] = glm::ivec4(255);
  add_map(heights, 5);
  add_map({{201, 201, 201, 255}});
  const auto normals = mtl("bump 0.tga").normal_texture;
  EXPECT_EQ(bytes_at(normals, 811), glm::ivec4(218, 128, 218, 255));
  EXPECT_EQ(bytes_at(normals, 410), glm::ivec4(128, 218, 218, 255));
  // This grey is a unit vector too.
  EXPECT_EQ(bytes_at(mtl("bump 1.tga").normal_texture), glm::ivec4(128, 128, 255, 255));
}

TEST_F(Materials, OpacityMapCutsOutOrBlends) {
  add_map({{10, 20, 30, 255}});
  add_map({{0, 0, 0, 255}, {255, 255, 255, 255}});
  add_map({{0, 0, 0, 90}});
  const Material fence = mtl("map_Kd 0.tga\nmap_d 1.tga");
  EXPECT_EQ(fence.opacity, Opacity::cutout);
  EXPECT_THAT(fence.texture->rgba, ElementsAre(10, 20, 30, 0, 10, 20, 30, 255));
  const Material pane = mtl("Kd 1 0 0\nmap_d 2.tga");
  EXPECT_EQ(pane.opacity, Opacity::blended);
  EXPECT_FALSE(pane.is_glass);
  EXPECT_TRUE(mtl("d 0.3").is_glass);
  EXPECT_THAT(pane.colour, IsRgb(1, 0, 0));
  EXPECT_EQ(bytes_at(pane.texture), glm::ivec4(255, 255, 255, 90));
  EXPECT_EQ(mtl("map_Kd 0.tga\nmap_d 0.tga").opacity, Opacity::opaque);
}

TEST(RealMaterials, DroneHasItsMapsAndCessnaItsGlass) {
  SKIP_WITHOUT_SHARED_DATA();
  const Model drone = load_model(testing::shared_data("models") / "gltf-cesium-drone/CesiumDrone.glb");
  EXPECT_THAT(drone.warnings, IsEmpty());
  EXPECT_NE(drone.materials.at(0).normal_texture, nullptr);
  EXPECT_EQ(bytes_at(drone.materials[0].surface_texture).r, 255);
  const Model cessna = load_model(testing::shared_data("models") / "dae-rc-cessna/body.dae");
  EXPECT_TRUE(std::ranges::any_of(cessna.materials, [](const Material& material) {
    return material.shading == Shading::lambert && material.opacity == Opacity::blended;
  }));
}

TEST(Airliner, WindowsAndFinGlowAsMuchAsTheManualSays) {
  const Model model = load_model("airliner");
  std::vector<float> peaks;
  for (const Material& material : model.materials) {
    if (!material.emissive_texture) continue;
    float& peak = peaks.emplace_back();
    for (size_t i = 0; i < material.emissive_texture->rgba.size() / 4; ++i) {
      if (bytes_at(material.emissive_texture, i).r < 128) continue;
      const glm::vec3 light = material.emissive * glm::vec3(light_at(material.emissive_texture, i));
      peak = std::max(peak, glm::dot(light, {0.2126F, 0.7152F, 0.0722F}));
    }
  }
  EXPECT_THAT(peaks, ElementsAre(::testing::FloatNear(3, 0.15), ::testing::FloatNear(1.5, 0.15)));
}

}  // namespace
}  // namespace earthrise::model
