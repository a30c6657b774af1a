// Entities are drawn posed, at the level that suits their size on the screen.

#include <glm/gtc/matrix_transform.hpp>

#include "model/load.h"
#include "model/posture.h"
#include "render/lights/gather.h"
#include "studio.h"

namespace earthrise::testing::entities {

using model::Motion;

glm::dmat4 shifted(double x, double y, double z) { return glm::translate(glm::dmat4(1), {x, y, z}); }

/// A plate 5 m to the right of a hub, which rolls it about the line of sight.
model::Model signal_arm() {
  model::Model arm = plate(2);
  arm.controls = {{.name = "arm"}};
  arm.nodes = {{.motions = {{Motion::Kind::turn, 0, {1, 0, 0}}}},
               {.parent = 0, .parent_from_node = shifted(0, 5, 0), .meshes = {0}}};
  return arm;
}

/// High over the far side of the Moon at midnight, in an even light that gives a matte surface its albedo as
/// radiance. Places are ahead of, to the right of and below the eye.
class Entities : public ::testing::TestWithParam<bool> {
 protected:
  Entities() {
    studio.utc = parse_utc("2026-05-01T17:00:00Z");
    const model::Light ambient{.kind = model::LightKind::ambient, .intensity = glm::pi<float>()};
    studio.world.lights = std::make_shared<const world::LightGroups>(
        world::LightGroups{{.members = std::make_shared<const world::LightSet>(world::LightSet{{ambient}})}});
  }

  world::Entity& put(model::Model model, const glm::dvec3& place) {
    for (model::Material& material : model.materials) material.shading = model::Shading::lambert;
    studio.add(std::move(model), {eye.to_parent(place), eye.parent_from_body});
    return studio.world.entities.back();
  }

  static void drive(world::Entity& entity, world::Running running) {
    entity.articulation.drives = std::make_shared<std::vector<world::Drive>>(1, world::Drive{0, running});
    entity.radius = model::reach_of(*entity.model);
  }

  void shoot(double fov = 40, int side = 96) { shot = studio.shoot(view_of(eye, fov, side, side)); }

  [[nodiscard]] glm::dvec3 light_at(const glm::dvec3& place) const {
    const glm::ivec2 pixel = shot.pixel_of(eye.to_parent(place));
    return shot.light(pixel.x, pixel.y);
  }

  /// In both the picture and the labels.
  [[nodiscard]] bool shows(const glm::dvec3& place) const {
    const glm::ivec2 pixel = shot.pixel_of(eye.to_parent(place));
    const bool is_labelled = shot.label(pixel.x, pixel.y) >= world::first_entity_label;
    EXPECT_EQ(is_labelled, light_at(place).g > 0.5);
    return is_labelled;
  }

  Studio studio{{}, measuring(basic), BodyKind::moon, GetParam()};
  Pose eye = studio.pose({0, 180}, 20'000, Datum::sea_level, {0, 60, 0});
  Shot shot;
};

TEST_P(Entities, CopiesOfOneModelArePosedEachInItsOwnWay) {
  const auto shared = put(signal_arm(), {60, -10, -10}).model;
  drive(put(signal_arm(), {60, 10, -10}), {90});
  drive(put(signal_arm(), {60, 0, 10}), {0, 60});
  for (world::Entity& entity : studio.world.entities) entity.model = shared;
  studio.now = std::chrono::seconds(3);
  shoot();
  EXPECT_TRUE(shows({60, -5, -10}));
  EXPECT_TRUE(shows({60, 10, -5}));
  EXPECT_FALSE(shows({60, 15, -10}));
  EXPECT_TRUE(shows({60, -5, 10}));
  EXPECT_FALSE(shows({60, 5, 10}));
}

TEST_P(Entities, NeitherAHiddenPartNorAHiddenEntityIsDrawn) {
  model::Model with_hub = signal_arm();
  with_hub.nodes.push_back({.meshes = {0}});
  put(with_hub, {60, 0, -10}).articulation.hidden = std::make_shared<std::vector<int>>(1, 0);
  put(with_hub, {60, 0, 10}).hidden = true;
  shoot();
  EXPECT_TRUE(shows({60, 0, -10}));
  EXPECT_FALSE(shows({60, 5, -10}));
  EXPECT_FALSE(shows({60, 0, 10}));
}

TEST_P(Entities, ASkinsVerticesFollowTheirJointsByTheirWeights) {
  model::Model strip = plate(10);
  strip.controls = {{.name = "pull"}};
  strip.nodes = {{.meshes = {0}, .skin = 0}, {}, {.motions = {{Motion::Kind::slide, 0, {0, 1, 0}}}}};
  strip.skins = {{{1, 2}, {glm::dmat4(1), glm::dmat4(1)}}};
  const model::Influence mixed{{0, 1, 0, 0}, {0.25, 0.75, 0, 0}};
  strip.meshes[0].influences = {{}, {}, mixed, mixed};
  world::Entity& entity = put(strip, {60, 0, 0});
  drive(entity, {12});
  shoot();
  EXPECT_TRUE(shows({60, -4.5, 0}));
  EXPECT_TRUE(shows({60, 13.5, 0}));
  EXPECT_FALSE(shows({60, 14.5, 0}));
}

INSTANTIATE_TEST_SUITE_P(LeanOrNot, Entities, ::testing::Bool());

class LeanEntities : public Entities {};

TEST_P(LeanEntities, LevelsFollowRangeReachFurtherInASharperViewAndEndAtTheCutOff) {
  model::Model levels = plate(20);
  levels.nodes = {{.parent_from_node = shifted(0, -20, 0), .meshes = {0}, .level = model::Level{0, 300}},
                  {.parent_from_node = shifted(0, 20, 0), .meshes = {0}, .level = model::Level{300, 800}}};
  put(levels, {});
  const auto seen_from = [&](double range, double fov) {
    studio.world.entities[0].pose.position = eye.to_parent({range, 0, 0});
    shoot(fov, 256);
    return std::pair(shows({range, -20, 0}), shows({range, 20, 0}));
  };
  EXPECT_EQ(seen_from(290, 20), std::pair(true, false));
  EXPECT_EQ(seen_from(310, 20), std::pair(false, true));
  EXPECT_EQ(seen_from(810, 20), std::pair(false, false));
  // These pixels are 0.3 times as wide as the nominal ones.
  EXPECT_EQ(seen_from(900, 4), std::pair(true, false));
}

TEST_P(LeanEntities, ASwitchHidesItsChildrenAndTheLightsThatTheyCarry) {
  model::Model arm = signal_arm();
  arm.nodes[0].conditions = {{0, 100, 200, false}};
  arm.light_points = {{.position = {0, 5, 0}, .intensity = 1e-6F, .node = 1}};
  world::Entity& entity = put(arm, {60, 0, 0});
  drive(entity, {90});
  shoot();
  const auto points = render::gather_points(studio.world, shot.view, {}, 0);
  ASSERT_EQ(points.size(), 1);
  EXPECT_LT(glm::distance(glm::dvec3(points[0].offset), eye.parent_from_body * glm::dvec3(60, 0, 5)), 1e-4);
  EXPECT_TRUE(shows({60, 0, 5}));
  drive(entity, {180});
  shoot();
  EXPECT_FALSE(shows({60, -5, 0}));
  EXPECT_TRUE(render::gather_points(studio.world, shot.view, {}, 0).empty());
}

TEST_P(LeanEntities, ABillboardFacesTheEye) {
  model::Model tree = plate(10);
  for (model::Vertex& vertex : tree.meshes[0].vertices)
    vertex.position = {vertex.position.y, 0, vertex.position.z};
  put(tree, {60, 0, 0});
  shoot();
  EXPECT_FALSE(shows({60, 4, 0}));
  tree.nodes[0].billboard = model::Billboard::axial;
  put(tree, {60, 0, 0});
  shoot();
  EXPECT_TRUE(shows({60, 4, 0}));
}

TEST_P(LeanEntities, AHigherLayerWinsAllOverItsPlaneAtAGrazingAngle) {
  model::Model runway = plate(400, {1, 0, 0, 1});
  const model::Model paint = plate(300, {0, 1, 0, 1});
  runway.meshes.push_back(paint.meshes[0]);
  runway.meshes[1].material = 1;
  runway.materials.push_back(paint.materials[0]);
  runway.materials[1].layer = 1;
  runway.nodes[0] = {.parent_from_node = glm::rotate(glm::dmat4(1), 1.55, {0, 1, 0.02}), .meshes = {1, 0}};
  put(runway, {160, 0, 7});
  shoot();
  int painted = 0;
  for (int y = 0; y < 96; ++y) {
    for (int x = 0; x < 96; ++x) {
      if (shot.label(x, y) < world::first_entity_label || shot.range(x, y) > 250) continue;
      ++painted;
      ASSERT_GT(shot.light(x, y).g, 0.9) << x << ", " << y;
    }
  }
  EXPECT_GT(painted, 1000);
}

TEST_P(LeanEntities, OfTwoFacesBackToBackTheOneThatFacesTheEyeIsSeen) {
  model::Model wall = plate(60, {0, 1, 0, 1});
  wall.materials.push_back(plate(60, {1, 0, 0, 1}).materials[0]);
  model::Mesh back = wall.meshes[0];
  back.material = 1;
  back.indices = {3, 2, 1, 3, 1, 0};
  for (model::Vertex& vertex : back.vertices) vertex.normal = -vertex.normal;
  wall.meshes.push_back(back);
  wall.nodes[0] = {.parent_from_node = glm::rotate(glm::dmat4(1), 0.6, {0, 1, 1}), .meshes = {0, 1}};
  put(wall, {60, 0, 0});
  shoot();
  for (int i = 20; i < 76; ++i) EXPECT_GT(shot.light(i, i).g, 0.9) << i;
}

TEST_P(LeanEntities, WhatIsSmallerThanAPixelGivesTheLightOfItsAreaWhereverItLies) {
  model::Model box = plate(1);
  box.nodes.push_back({.parent_from_node = shifted(0.1, 0, 0), .meshes = {0}});
  put(box, {});
  constexpr double range = 400;
  for (const double aside : {0.0, 0.7, 1.5}) {
    studio.world.entities[0].pose.position = eye.to_parent({range, aside, aside / 2});
    shoot();
    double sum = 0;
    for (int y = 44; y < 53; ++y) {
      for (int x = 44; x < 53; ++x) sum += shot.light(x, y).g;
    }
    const double pixel = range * 2 * std::tan(glm::radians(20.0)) / 96;
    EXPECT_NEAR(sum, 1 / (pixel * pixel), 0.005) << aside;
  }
}

TEST_P(LeanEntities, ACompressedTextureIsReadFromItsBlocksAndMayBeClamped) {
  // One BC1 block: its two left columns are pure red, and the others pure blue. The plain pixels are black.
  const media::Blocks block{.bytes = {0x00, 0xF8, 0x1F, 0x00, 0x50, 0x50, 0x50, 0x50}};
  model::Model sign = plate(40);
  for (model::Vertex& vertex : sign.meshes[0].vertices) vertex.uv = {vertex.position.y / 20 + 1, 0.5};
  sign.materials[0].texture = std::make_shared<const media::Image>(
      media::Image{4, 4, std::vector<uint8_t>(64), std::make_shared<const media::Blocks>(block)});
  put(sign, {60, 0, 0});
  shoot();
  EXPECT_GT(light_at({60, 5, 0}).r, 0.9);
  sign.materials[0].wrap_u = model::Wrap::clamp;
  put(sign, {59, 0, 0});
  shoot();
  EXPECT_GT(light_at({59, -15, 0}).r, 0.9);
  EXPECT_GT(light_at({59, 5, 0}).b, 0.9);
}

INSTANTIATE_TEST_SUITE_P(Lean, LeanEntities, ::testing::Values(true));

TEST(GeneratedLevels, KeepTheOutlineOfDistantAircraft) {
  render::Quality in_full = basic;
  in_full.model_pixels = 0;
  std::vector<Shot> shots;
  for (const render::Quality& quality : {basic, in_full}) {
    Studio studio({}, quality, BodyKind::moon);
    const Pose eye = studio.pose({0, 0}, 20'000, Datum::sea_level, {0, 60, 0});
    studio.add(model::load_model("airliner"), {});
    studio.world.entities.resize(100, studio.world.entities[0]);
    for (int i = 0; i < 100; ++i) {
      const int row = i / 10;
      studio.world.entities[i].pose = {eye.to_parent({1500, 60 * (i % 10) - 270, 60 * row - 270}),
                                       ned_from_body({37.0 * i, 11.0 * i, 5.0 * i})};
    }
    shots.push_back(studio.shoot(view_of(eye, 24, 256, 256)));
  }
  glm::dvec3 counts(0);
  for (size_t i = 0; i < shots[0].survey.labels.size(); ++i) {
    const bool coarse = shots[0].survey.labels[i] > 1;
    const bool full = shots[1].survey.labels[i] > 1;
    counts += glm::dvec3(coarse, full, coarse && full);
  }
  EXPECT_GT(counts.y, 2000);
  EXPECT_NEAR(counts.x / counts.y, 1, 0.15);
  EXPECT_THAT(counts.z / (counts.x + counts.y - counts.z),
              ::testing::AllOf(::testing::Gt(0.75), ::testing::Lt(1)));
}

}  // namespace earthrise::testing::entities
