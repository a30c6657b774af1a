#include "bounce/bake.h"

#include <sys/stat.h>

#include <map>

#include "bounce/samples.h"
#include "bounce/subdivide.h"
#include "core/files.h"
#include "support/files.h"
#include "support/rooms.h"

namespace earthrise::bounce {
namespace {

using testing::matte;

class Baking : public ::testing::Test {
 protected:
  static std::vector<Facet> facets_of(const model::Model& model) {
    std::vector<Facet> facets;
    for (const model::Mesh& mesh : model.meshes)
      add_facets(facets, mesh, model.materials[mesh.material], glm::dmat4(1));
    return facets;
  }

  static BakedProp member(model::Model model) {
    return {{std::make_shared<const model::Model>(std::move(model))}, {}};
  }

  static VertexLight light_near(const model::Mesh& mesh, const glm::vec3& point) {
    const auto nearest = std::ranges::min_element(mesh.vertices, {}, [&](const model::Vertex& vertex) {
      return glm::distance(vertex.position, point);
    });
    return unpacked(mesh.baked.at(nearest - mesh.vertices.begin()).front);
  }

  /// It has a lamp in it. A far flag makes the cells large, so it is soon baked.
  static BakeQuestion trough(float albedo = 0.5F) {
    model::Mesh mesh = testing::inner_box({3, 1, 1}, true);
    testing::add_quad(mesh, {50, 0, 0}, {1, 0, 0}, {0, 1, 0});
    return {{member(matte(mesh, albedo))}, {Lamp()}};
  }

  [[nodiscard]] std::string baked_bytes(const BakeQuestion& question) const {
    const auto lights = bake(question, device_, cache_).at(0)->meshes.at(0).baked;
    return {reinterpret_cast<const char*>(lights.data()), lights.size() * sizeof(model::BakedLight)};
  }

  [[nodiscard]] std::vector<std::filesystem::path> files() const {
    return {std::filesystem::directory_iterator(folder_ / "light-1"), {}};
  }

  testing::TempDir folder_;
  std::vector<std::string> warnings_;
  Log log_{[this](const std::string& line) { warnings_.push_back(line); }};
  BakeCache cache_{folder_.path(), log_};
  query::Device device_ = query::make_device();
};

TEST_F(Baking, AnIntegratingSphereIsEvenlyLitWhereverItsLampIs) {
  const std::vector<Facet> facets = facets_of(matte(testing::inner_sphere(2, 16), 0.8F));
  const Lighting lighting{{{.position = {0.9, 0.3, 0}, .candela = {100, 50, 0}}}, {}, true, 256};
  const double lux = 0.8 * 100 / (2 * 2 * (1 - 0.8));
  for (const SideLight& side : solve_light(device_, facets, lighting)) {
    if (side.weight < 1e-4) continue;
    ASSERT_NEAR(side.lamps_and_openness.r / lux, 1, 0.03);
    ASSERT_NEAR(side.lamps_and_openness.g / lux, 0.5, 0.015);
    ASSERT_EQ(side.lamps_and_openness.b, 0);
    ASSERT_EQ(side.lamps_and_openness.w, 0) << "the sky leaks in";
  }
}

TEST_F(Baking, SunlightThroughAPortBouncesAsTheSphereEquationSays) {
  std::vector<Facet> facets = facets_of(matte(testing::inner_sphere(1, 24), 0.7F, true));
  // A port of 30 degrees from the pole.
  std::erase_if(facets, [](const Facet& facet) { return facet.point(glm::vec3(1.0F / 3)).z > 0.866F; });
  const double port = (1 - std::sqrt(0.75)) / 2;
  const double gain = 1 / (1 - 0.7 * (1 - port));
  const std::vector<SideLight> sides = solve_light(device_, facets, {{}, {0, 0, 1}, true, 128});
  glm::dvec3 sums(0);
  for (size_t i = 0; i < sides.size(); i += 2)
    sums += glm::vec3(1, sides[i].key.g, sides[i].lamps_and_openness.w) * sides[i].weight;
  EXPECT_NEAR(sums.y / sums.x / (0.7 * 0.25 / 4 * gain), 1, 0.02);
  EXPECT_NEAR(sums.z / sums.x / (port * gain), 1, 0.02);
}

TEST_F(Baking, AGlowingDiscGivesItsFormFactorFromNearAndFar) {
  for (const float height : {0.1F, 1.0F, 10.0F}) {
    model::Model model = matte(testing::flat_disc(1, -height), 0);
    model.materials[0].emissive = glm::vec3(100);
    std::vector<Facet> facets = facets_of(model);
    const size_t first = facets.size();
    facets.resize(first + 32, {.corners = {{{0, 0, 0}, {0, 0.01, 0}, {0.01, 0, 0}}}, .is_solid = 0});
    const std::vector<SideLight> sides = solve_light(device_, facets, {.is_baking = true});
    double lux = 0;
    for (size_t f = first; f < facets.size(); ++f) lux += sides[2 * f].lamps_and_openness.g / 32;
    EXPECT_NEAR(lux / (pi * 100 / (1 + height * height)), 1, 0.02) << height;
  }
}

TEST_F(Baking, ARoomOfTwelveTrianglesKeepsAllItsLampsLight) {
  const BakeQuestion room{{member(matte(testing::inner_box({5, 4, 3}), 0.7F))},
                          {{.position = {1, 0.5, -1}, .candela = glm::vec3(100)}}};
  const LitModel lit = bake(room, device_, cache_).at(0);
  const model::Mesh& mesh = lit->meshes.at(0);
  const std::vector<Facet> facets = facets_of(*lit);
  double lumens = 0;
  for (size_t i = 0; i < mesh.indices.size(); ++i)
    lumens += unpacked(mesh.baked[mesh.indices[i]].front).lamps_and_openness.g *
              glm::length(facets[i / 3].area_vector()) / 3;
  EXPECT_NEAR(lumens / (4 * pi * 100 * 0.7 / (1 - 0.7)), 1, 0.015);
  // The floor sees the bright ceiling, and a far corner does not.
  EXPECT_GT(light_near(mesh, {1, 0.5, 1.5}).lamps_and_openness.g,
            1.2 * light_near(mesh, {-2.3, -1.8, 1.5}).lamps_and_openness.g);
}

TEST_F(Baking, TheFloorOfABlackWellSeesTheFormFactorOfItsMouth) {
  const LitModel lit = with_hollows(matte(testing::inner_box({2, 2, 1.5}, true), 0), device_);
  ASSERT_TRUE(lit);
  EXPECT_NEAR(light_near(lit->meshes[0], {0, 0, 0.75}).lamps_and_openness.w,
              testing::square_form_factor(2, 1.5), 0.02);
}

TEST_F(Baking, WhatIsConvexOrMovesOrIsClearMakesNoHollows) {
  model::Model box = matte(testing::inner_box({1, 2, 3}), 0.5F);
  std::ranges::reverse(box.meshes[0].indices);
  EXPECT_FALSE(with_hollows(box, device_));

  model::Model lidded = matte(testing::flat_disc(1), 0.5F, true);
  lidded.meshes.push_back(testing::flat_disc(1, 0.2F));
  lidded.nodes.push_back({.meshes = {1}});
  EXPECT_TRUE(with_hollows(lidded, device_));
  model::Model hinged = lidded;
  hinged.controls.emplace_back();
  hinged.nodes[1].motions.emplace_back().control = 0;
  EXPECT_FALSE(with_hollows(hinged, device_));
  lidded.materials[0].opacity = model::Opacity::blended;
  lidded.materials[0].colour.a = 0.3F;
  EXPECT_FALSE(with_hollows(lidded, device_));
}

TEST_F(Baking, CuttingUpLeavesNoCrackAndKeepsToItsBudget) {
  const model::Mesh box = testing::inner_box({7, 0.3, 2});
  const PlacedMesh placed{&box, glm::dmat4(1)};
  const float cell = cell_for({&placed, 1}, 3000, 1000);
  const model::Mesh fine = subdivided(placed, cell);
  EXPECT_THAT(fine.indices.size() / 3, ::testing::AllOf(::testing::Gt(1000), ::testing::Le(3012)));
  std::map<std::array<float, 6>, int> edges;
  for (size_t i = 0; i < fine.indices.size(); ++i) {
    const glm::vec3 a = fine.vertices[fine.indices[i]].position;
    const glm::vec3 b = fine.vertices[fine.indices[i % 3 == 2 ? i - 2 : i + 1]].position;
    ASSERT_LE(glm::distance(a, b), cell);
    ++edges[{a.x, a.y, a.z, b.x, b.y, b.z}];
    --edges[{b.x, b.y, b.z, a.x, a.y, a.z}];
  }
  EXPECT_THAT(edges, ::testing::Each(::testing::Pair(::testing::_, 0)));
}

TEST_F(Baking, BrokenOrEmptyMeshesGiveFiniteLight) {
  model::Model broken = *trough().members[0].prop.model;
  broken.meshes[0].vertices[0].position.x = NAN;
  broken.meshes[0].vertices[5] = broken.meshes[0].vertices[6];
  broken.meshes[0].vertices[9].normal = glm::vec3(0);
  const std::vector<LitModel> lit = bake({{member(broken), member(matte({}, 1))}, {Lamp()}}, device_, cache_);
  ASSERT_EQ(lit.size(), 2);
  ASSERT_GT(lit[0]->meshes[0].baked.size(), 100);
  for (const model::BakedLight& light : lit[0]->meshes[0].baked)
    ASSERT_TRUE(std::isfinite(glm::length(unpacked(light.front).lamps_and_openness) +
                              unpacked(light.front).lamp_share));
}

TEST_F(Baking, TheCacheIsUsedAgainUntilAnythingChanges) {
  const auto inode = [&] {
    struct stat status{};
    stat(files().at(0).c_str(), &status);
    return status.st_ino;
  };
  const std::string first = baked_bytes(trough());
  const auto written = inode();
  EXPECT_EQ(baked_bytes(trough()), first);
  EXPECT_EQ(inode(), written);

  std::vector<BakeQuestion> changed(5, trough());
  changed[0] = trough(0.6F);
  changed[1].lamps[0].position.x = 1;
  changed[2].lamps[0].candela.r = 2;
  changed[3].to_key = {0, 0, -1};
  changed[4].members[0].prop.place_from_model[3].x = 0.5;
  for (const BakeQuestion& question : changed) EXPECT_NE(baked_bytes(question), first);
  EXPECT_EQ(files().size(), 6);
}

TEST_F(Baking, ADamagedFileIsMadeAgain) {
  const std::string first = baked_bytes(trough());
  const std::filesystem::path file = files().at(0);
  const std::string whole = read_file(file);
  std::string flipped = whole;
  flipped[whole.size() / 2] ^= 1;
  for (const std::string& damaged : {flipped, whole.substr(0, whole.size() - 32), std::string()}) {
    write_file(file, damaged);
    EXPECT_EQ(baked_bytes(trough()), first);
    EXPECT_EQ(read_file(file), whole);
  }
  EXPECT_THAT(warnings_, ::testing::IsEmpty());
}

TEST_F(Baking, TheCacheKeepsToItsBudgetAndWarnsOnceIfItCannotBeWritten) {
  const std::vector<model::BakedLight> lights(100);
  const BakeCache small(folder_.path(), log_, 7000);
  for (uint64_t key = 0; key < 5; ++key) small.save(key, lights);
  EXPECT_EQ(files().size(), 2);

  const BakeCache blocked(folder_.write("a-file", "x"), log_);
  for (uint64_t key = 0; key < 2; ++key) blocked.save(key, lights);
  EXPECT_THAT(warnings_, ::testing::ElementsAre(::testing::HasSubstr("XDG_CACHE_HOME")));
}

TEST_F(Baking, TooManyTrianglesAreRefused) {
  model::Model forest = matte(testing::inner_sphere(1), 0.5F);
  forest.nodes.resize(500, forest.nodes[0]);
  EXPECT_THAT(testing::input_error_of([&] { std::ignore = bake({{member(forest)}}, device_, cache_); }),
              ::testing::HasSubstr("the limit is 1000000"));
}

}  // namespace
}  // namespace earthrise::bounce
