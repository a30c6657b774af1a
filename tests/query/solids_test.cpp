// Rays and moving spheres against entities and databases.

#include <glm/gtc/matrix_transform.hpp>

#include "model/builtin/builtins.h"
#include "model/posture.h"
#include "query/fixture.h"
#include "support/flt_writer.h"
#include "world/database/database.h"

namespace earthrise::query {
namespace {

/// A plate across x, 2 m each way from the axis.
model::Model plate_model() {
  model::Model model{.nodes = {{.meshes = {0}}}, .meshes = {{.indices = {0, 1, 2, 0, 2, 3}}}};
  model.meshes[0].vertices = {{{0, -2, -2}}, {{0, 2, -2}}, {{0, 2, 2}}, {{0, -2, 2}}};
  return model;
}

glm::dmat4 ahead_by(double x) { return glm::translate(glm::dmat4(1), {x, 0, 0}); }

class EntityRays : public RaysTest {
 public:
  EntityRays() { load({.body = BodyKind::moon}); }

  world::Entity& add(const model::Model& model, double x = 0) {
    world::Entity& entity = state.entities.emplace_back();
    entity.id = state.entities.size() - 1;
    entity.model = std::make_shared<const model::Model>(model);
    entity.radius = 20;
    entity.placed = true;
    entity.pose = {pose.to_parent({x, 0, 0}), pose.parent_from_body};
    return entity;
  }
  static void drive(world::Entity& entity, const world::Running& running) {
    entity.articulation.drives =
        std::make_shared<const std::vector<world::Drive>>(1, world::Drive{0, running});
  }
  /// Along x, from 100 m before the origin.
  [[nodiscard]] Segment along(double y, double z, double radius = 0) const {
    return {pose.to_parent({-100, y, z}), pose.to_parent({100, y, z}), radius};
  }
  double range_of(const Segment& segment, RunTime now = {}) {
    return scene(now).first_hit(segment).value_or(Hit{-1}).range;
  }

  Pose pose = make_pose(moon, {{12, 34}, 500}, {70, 20, -30});
};

TEST_F(EntityRays, APlateStopsARayAndASphereByItsFaceEdgesAndCorners) {
  add(plate_model());
  const auto expect = [&](const Segment& segment, double range, const glm::dvec3& point,
                          const glm::dvec3& normal) {
    const Hit hit = scene().first_hit(segment).value();
    EXPECT_EQ(hit.entity, 0);
    EXPECT_NEAR(hit.range, range, 1e-6);
    expect_near(hit.point, pose.to_parent(point), 1e-6);
    expect_near(hit.normal, pose.parent_from_body * normal, 1e-6);
  };
  expect(along(1, 1), 100, {0, 1, 1}, {-1, 0, 0});
  expect({along(1, 1).to, along(1, 1).from}, 100, {0, 1, 1}, {1, 0, 0});
  expect(along(1, 0, 5), 95, {0, 1, 0}, {-1, 0, 0});
  expect(along(5, 1, 5), 96, {0, 2, 1}, {-0.8, 0.6, 0});
  expect(along(4, 4, 3), 99, {0, 2, 2}, glm::dvec3(-1, 2, 2) / 3.0);
  expect({pose.to_parent({-1, 1, 0}), pose.to_parent({-1, 1, 0}), 5}, 0, {0, 1, 0}, {-1, 0, 0});
  EXPECT_EQ(range_of(along(2.001, 0)), -1);
  EXPECT_EQ(range_of(along(4, 4, 2.8)), -1);
  EXPECT_NEAR(range_of({pose.to_parent({4e8, 1, 0}), pose.to_parent({-1, 1, 0})}), 4e8, 1e-4);
}

TEST_F(EntityRays, PartsAreWhereTheyAreAtThatTime) {
  model::Model door = plate_model();
  door.controls = {{.name = "door"}};
  door.nodes = {{.parent_from_node = ahead_by(3),
                 .motions = {{.kind = model::Motion::Kind::turn, .control = 0, .axis = {0, 0, 1}}}},
                {.parent = 0, .parent_from_node = ahead_by(1), .meshes = {0}}};
  drive(add(door), {.rate = 30});
  EXPECT_NEAR(range_of(along(0, 0)), 104, 1e-6);
  EXPECT_NEAR(range_of(along(0, 0), std::chrono::seconds(2)), 105, 1e-6);
  EXPECT_NEAR(range_of(along(0, 0, 0.5), std::chrono::seconds(6)), 101.5, 1e-6);
  state.entities[0].articulation.hidden = std::make_shared<const std::vector<int>>(1, 0);
  EXPECT_EQ(range_of(along(0, 0)), -1);
}

TEST_F(EntityRays, AnAirlinerWithItsFlapsOutIsHitWhereItsTrianglesAre) {
  world::Entity& entity = add(model::make_builtin("airliner").value());
  entity.radius = model::reach_of(*entity.model);
  entity.articulation.channels.fill(0.6F);
  std::vector<double> values;
  ASSERT_TRUE(world::values_at(entity, {}, values));
  model::Posture posture;
  model::take_posture(*entity.model, values, {}, posture);
  std::vector<glm::dvec3> corners;
  for (int node = 0; node < std::ssize(posture.shown); ++node) {
    if (posture.shown[node] == 0) continue;
    std::ranges::copy(model::corners_of(*entity.model, node, posture.model_from_node),
                      std::back_inserter(corners));
  }

  const Scene asked = scene();
  int hits = 0;
  for (int i = 0; i < 200; ++i) {
    const glm::dvec3 from(uniform(-30, 30), uniform(-30, 30), 30);
    const glm::dvec3 way = (glm::dvec3(uniform(-9, 9), uniform(-12, 12), 0) - from) * 2.0;
    double first = HUGE_VAL;
    for (size_t c = 0; c < corners.size(); c += 3) {
      const glm::dvec3 shares =
          glm::inverse(glm::dmat3(corners[c + 1] - corners[c], corners[c + 2] - corners[c], -way)) *
          (from - corners[c]);
      if (shares.x >= 0 && shares.y >= 0 && shares.x + shares.y <= 1) first = std::min(first, shares.z);
    }
    hits += first < 1 ? 1 : 0;
    EXPECT_NEAR(asked.first_hit({pose.to_parent(from), pose.to_parent(from + way)}).value_or(Hit{-1}).range,
                first < 1 ? first * glm::length(way) : -1, 1e-4);
  }
  EXPECT_GT(hits, 40);
}

TEST_F(EntityRays, ASkinFollowsItsJoints) {
  model::Model flag = plate_model();
  flag.controls = {{.name = "joint"}};
  flag.meshes[0].influences.resize(4);
  flag.skins = {{{1}, {glm::dmat4(1)}}};
  flag.nodes[0].skin = 0;
  flag.nodes.push_back({.motions = {{.kind = model::Motion::Kind::slide, .control = 0, .axis = {1, 0, 0}}}});
  drive(add(flag), {7});
  EXPECT_NEAR(range_of(along(1, 0)), 107, 1e-6);
}

TEST_F(EntityRays, OnlyTheFinestLevelAndWhatIsSwitchedOnAreHit) {
  model::Model model = plate_model();
  model.controls = {{.name = "cover", .kind = model::Control::Kind::state}};
  model.nodes = {
      {.meshes = {0}, .level = model::Level{0, 10}},
      {.parent_from_node = ahead_by(-5), .meshes = {0}, .level = model::Level{10, 1000}},
      {.parent_from_node = ahead_by(-3), .meshes = {0}, .conditions = {{.control = 0, .most = 0.5}}}};
  world::Entity& entity = add(model);
  EXPECT_NEAR(range_of(along(1, 0)), 100, 1e-6);
  EXPECT_NEAR(range_of(along(1, 0, 1)), 99, 1e-6);
  drive(entity, {1});
  EXPECT_NEAR(range_of(along(1, 0)), 97, 1e-6);
}

TEST_F(EntityRays, TheNearestIsHitUnlessItIsIgnoredCarriedByThatOrNotShown) {
  add(plate_model(), 30);
  add(plate_model(), 20);
  add(plate_model(), 10).mount = world::Mount{.parent = 1};
  add(plate_model(), 0).placed = false;
  add(plate_model(), -10).hidden = true;
  Segment segment = along(1, 0);
  EXPECT_EQ(scene().first_hit(segment).value().entity, 2);
  segment.ignored = 2;
  EXPECT_EQ(scene().first_hit(segment).value().entity, 1);
  segment.ignored = 1;
  EXPECT_EQ(scene().first_hit(segment).value().entity, 0);
  // The ground hides them from the other side of the hill that the Moon is.
  EXPECT_FALSE(
      scene().first_hit({over_surface({12, 37}, 2), state.entities[0].pose.position}).value().entity);
}

class DatabaseRays : public RaysTest {
 public:
  /// Ground at 50 m with a ditch 2 m wide, and a row of huts 10 m wide and high that have a coarse level.
  DatabaseRays() {
    constexpr testing::FltFace marked{.is_terrain = true};
    const auto hut = [](double height) {
      return testing::FltWriter()
          .square({0, 0, height}, 10)
          .face({{0, 0, 0}, {10, 0, 0}, {10, 0, height}, {0, 0, height}})
          .bytes();
    };
    folder.write("hut.flt", hut(10));
    folder.write("coarse.flt", hut(30));
    testing::FltWriter master;
    master.geography(0, {47, -122}).square({-400, -200, 50}, 400, marked).square({2, -200, 50}, 400, marked);
    master.face({{0, -200, 47}, {2, -200, 47}, {2, 200, 47}, {0, 200, 47}}, marked);
    master.lod("near", 0, 100).push();
    for (int i = 1; i <= 9; ++i) master.reference("hut.flt").shift({30 * i, 0, 50});
    master.pop()
        .lod("far", 100, 9000)
        .push()
        .reference("coarse.flt")
        .shift({30, 0, 50})
        .square({30, 0, 70}, 10);
    state.databases = {std::make_shared<const world::database::Database>(
        world::database::Source{.path = folder.write("master.flt", master.pop().bytes()),
                                .datum = Datum::ellipsoid},
        Planet(BodyKind::earth), "", log)};
    load({.inlays = {state.databases[0]->ground()}});
  }

  [[nodiscard]] glm::dvec3 at(double x, double y, double z) const {
    return state.databases[0]->placement().to_planet({x, y, z});
  }
};

TEST_F(DatabaseRays, ItsGroundIsUnderfootAndItsBuildingsAreNot) {
  for (const auto& [x, height] : {std::pair(-100, 50), {1, 47}, {35, 50}}) {
    const Footing footing = scene().footing_at(to_geodetic(earth, at(x, 5, 0)).where);
    EXPECT_NEAR(footing.height, height, 0.005);
    EXPECT_TRUE(footing.has_data);
    expect_near(footing.normal, at(x, 5, 1) - at(x, 5, 0), 1e-3);
  }
  EXPECT_NEAR(scene().first_hit({at(1, 5, 100), at(1, 5, 0)}).value().range, 53, 0.005);
  EXPECT_NEAR(scene().first_hit({at(-100, 5, 100), at(-100, 5, 0), 2}).value().range, 48, 0.005);
}

TEST_F(DatabaseRays, TheFinestBuildingsAreHitFromAnyRangeWithAnyBudget) {
  Rays frugal(log, 0);
  for (Rays* caches : {&rays, &frugal}) {
    const Scene asked(*caches, std::make_shared<const world::Snapshot>(state), {});
    for (int x = 35; x < 300; x += 30) {
      const Hit roof = asked.first_hit({at(x, 5, 5000), at(x, 5, 0)}).value();
      EXPECT_NEAR(roof.range, 4940, 0.005);
      EXPECT_FALSE(roof.entity);
      EXPECT_NEAR(asked.first_hit({at(x, -100, 55), at(x, 100, 55), 1}).value().range, 99, 0.01);
      EXPECT_FALSE(asked.first_hit({at(x + 15, -100, 55), at(x + 15, 100, 55)}));
    }
  }
  EXPECT_THAT(warnings, ::testing::IsEmpty());
}

}  // namespace
}  // namespace earthrise::query
