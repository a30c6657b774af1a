// Shapes, coats, traces and insets, in a world with no planet.

#include <fmt/format.h>

#include <numbers>

#include "media/lettering.h"
#include "scene/scene.h"
#include "studio.h"
#include "world/cameras.h"
#include "world/local_frame.h"
#include "world/world.h"

namespace earthrise::testing::things {

using std::numbers::pi;

/// Places are in the local frame.
class Bench {
 public:
  explicit Bench(const render::Quality& quality = low, std::optional<bool> lean = {})
      : studio({}, quality, BodyKind::moon, lean) {}

  void set(std::string_view scenery, std::string_view frame = "grid='0' floor='-100'") {
    const std::string text =
        fmt::format("<scene><terrain body='none'/><frame {}/><scenery>{}</scenery></scene>", frame, scenery);
    studio.world =
        *world::World(scene::load_scene(folder.write("scene.xml", text)).commands, {}, log).snapshot();
  }

  [[nodiscard]] glm::dvec3 planet(const glm::dvec3& at) const {
    return studio.world.frame->pose.to_parent(at);
  }

  [[nodiscard]] optics::View view(const glm::dvec3& eye, const glm::dvec3& focus = {}, int side = 96) const {
    const world::LocalFrame& frame = *studio.world.frame;
    const glm::dquat& turn = frame.pose.parent_from_body;
    return view_of(world::looking_at(planet(eye), planet(focus), turn * frame.up, turn * glm::dvec3(0, 1, 0)),
                   40, side, side);
  }

  void shoot(const glm::dvec3& eye, const glm::dvec3& focus = {}, int side = 96) {
    shot = studio.shoot(view(eye, focus, side));
  }

  [[nodiscard]] glm::dvec3 seen(const glm::dvec3& at) const {
    const glm::ivec2 pixel = shot.pixel_of(planet(at));
    return shot.radiance.rgb.empty() ? shot.colour(pixel.x, pixel.y) : shot.light(pixel.x, pixel.y);
  }

  [[nodiscard]] uint32_t label(const glm::dvec3& at) const {
    const glm::ivec2 pixel = shot.pixel_of(planet(at));
    return shot.label(pixel.x, pixel.y);
  }

  /// Of the pixels that are far more red than green: how many, and their least and greatest places.
  struct Patch {
    int count = 0;
    glm::ivec2 low{INT_MAX};
    glm::ivec2 high{INT_MIN};
  };
  [[nodiscard]] Patch red() const {
    Patch patch;
    for (int i = 0; i < shot.view.width * shot.view.height; ++i) {
      const glm::ivec2 at(i % shot.view.width, i / shot.view.width);
      if (shot.colour(at.x, at.y).r > shot.colour(at.x, at.y).g + 100)
        patch = {patch.count + 1, glm::min(patch.low, at), glm::max(patch.high, at)};
    }
    return patch;
  }

  TempDir folder;
  Log log;
  Studio studio;
  Shot shot;
};

TEST(Things, StretchedSphereHasTheRangesOfAnEllipsoidAtAnyScale) {
  Bench bench(basic);
  for (const double unit : {0.003, 300.0}) {
    for (const char* up : {"y", "z"}) {
      bench.set(fmt::format("<entity shape='sphere' size='{},{},{}' at='0,0,0'/>", 3 * unit, unit, 2 * unit),
                fmt::format("up='{}'", up));
      const glm::dvec3 eye = glm::dvec3(2, -3, 2) * unit;
      bench.shoot(eye, {}, 64);
      const glm::dvec3 radii = glm::dvec3(1.5, 0.5, 1) * unit;
      int hits = 0;
      for (int i = 0; i < 64 * 64; ++i) {
        const int row = i / 64;
        const glm::dvec3 ray = optics::ray_through(bench.shot.view, i % 64 + 0.5, row + 0.5);
        const glm::dvec3 way = bench.studio.world.frame->direction_of(ray) / radii;
        const double nearest = -glm::dot(eye / radii, way) / glm::dot(way, way);
        const double miss = glm::length(eye / radii + way * nearest);
        ASSERT_TRUE(miss < 1.001 || bench.shot.survey.labels[i] == 0);
        if (miss > 0.8) continue;
        ++hits;
        ASSERT_EQ(bench.shot.survey.labels[i], world::first_entity_label);
        ASSERT_NEAR(bench.shot.survey.range[i], nearest - std::sqrt(1 - miss * miss) / glm::length(way),
                    0.04 * unit);
      }
      EXPECT_GT(hits, 500);
    }
  }
}

TEST(Things, StretchTurnsNormalsAndLampsLightTheFloor) {
  Bench bench(measuring(low));
  bench.set("<entity shape='cone' size='4,1,1' at='0,0,0' colour='1,1,1' gloss='0'/>",
            "grid='0' floor='-1' illuminance='0'");
  auto lamp = std::make_shared<world::LightSet>();
  lamp->lights.push_back({.kind = model::LightKind::point,
                          .position = bench.planet({0, 0, 5}),
                          .intensity = 100,
                          .range = 1000});
  bench.studio.world.lights =
      std::make_shared<const world::LightGroups>(world::LightGroups{{.members = lamp}});
  bench.shoot({0, 0, 8}, {}, 97);
  // The cone narrows by 0.5 in 4, and its side is 0.25 high there.
  const double on_cone = 100 / (4.75 * 4.75) * std::cos(std::atan(0.125)) / pi;
  EXPECT_NEAR(bench.seen({0, 0, 0.25}).g, on_cone, 0.02 * on_cone);
  const double on_floor = 0.6 * 100 / 40 * 6 / std::sqrt(40) / pi;
  EXPECT_NEAR(bench.seen({0, 2, -1}).g, on_floor, 0.02 * on_floor);
}

class ThingsAtEachQuality : public ::testing::TestWithParam<render::Quality> {};
INSTANTIATE_TEST_SUITE_P(All, ThingsAtEachQuality, ::testing::ValuesIn(render::qualities));

TEST_P(ThingsAtEachQuality, ColoursComeOutAsGivenAndShadowsFallOnTheFloor) {
  Bench bench(GetParam(), GetParam().name != "basic");
  bench.set(
      "<entity shape='box' size='1,1,0.1' at='-0.7,0,1' colour='#c86432' gloss='0'/>"
      "<entity shape='box' size='0.6,0.6,0.6' at='1,0,-0.5' colour='#3264c8' gloss='0'/>",
      "grid='0' background='#a0b0c0'");
  bench.shoot({0, 0, 7});
  EXPECT_LT(glm::distance(bench.seen({-0.7, 0, 1.05}), {200, 100, 50}), 10);
  EXPECT_LT(glm::distance(bench.seen({1, 0, -0.2}), {50, 100, 200}), 10);
  EXPECT_LT(glm::distance(bench.seen({1, -2, 0}), {160, 176, 192}), 2);
  EXPECT_EQ(bench.label({1, -2, 0}), 0);
  EXPECT_EQ(bench.seen({0.2, 0.7, 0}).g < 140, GetParam().shadow_taps > 0);
}

TEST(Things, LightIsInLuxAtAnyHourAndTheGridHasItsSpacing) {
  Bench bench(measuring(low));
  const char* plate = "<entity shape='box' size='0.4,0.4,0.1' at='0,0,0' colour='1,1,1' gloss='0'/>";
  bench.set(plate, "grid='1' illuminance='250'");
  bench.shoot({0, 0, 7});
  const double dim = bench.seen({0, 0, 0}).g;
  EXPECT_NEAR(dim, 1.37 * 250 / pi, 0.05 * dim);
  EXPECT_LT(bench.seen({1, -1.5, 0}).g, 0.92 * bench.seen({1.5, -1.5, 0}).g);
  EXPECT_NEAR(bench.seen({1.2, -1.5, 0}).g, bench.seen({1.7, -1.5, 0}).g, 0.01 * dim);
  bench.set(plate, "grid='1'");
  bench.studio.utc = parse_utc("2031-02-03T04:05:06Z");
  bench.shoot({0, 0, 7});
  EXPECT_NEAR(bench.seen({0, 0, 0}).g, 4 * dim, 0.01 * dim);
}

TEST(Things, SmallTouchingPartsShadeEachOtherCrisply) {
  Bench bench;
  std::string parts = "<entity shape='box' size='0.1,0.1,0.002' at='0,0,-0.001'/>";
  for (int i = 0; i < 49; ++i)
    parts += fmt::format("<entity shape='box' size='0.004,0.004,0.004' at='{},{},0.002'/>",
                         0.012 * (i % 7 - 3), 0.012 * (std::floor(i / 7.0) - 3));
  bench.set(parts);
  bench.shoot({0, 0, 0.06}, {}, 128);
  const auto unshaded = [&](double x, double y) {
    const glm::ivec2 pixel = bench.shot.pixel_of(bench.planet({x, y, 0}));
    return bench.shot.survey.unshaded[pixel.y * 128 + pixel.x];
  };
  // The light is 50 degrees up, so the shadows reach 2.8 mm along x.
  EXPECT_LT(unshaded(0.0037, 0.001), 0.05);
  EXPECT_GT(unshaded(0.0056, 0.001), 0.95);
  EXPECT_GT(unshaded(-0.0028, 0), 0.95);
  EXPECT_GT(unshaded(0, 0), 0.95);
}

TEST(Things, ClearThingsBlendFromFarToNearAndCastNoShadow) {
  Bench bench(measuring(low));
  const auto through = [&](const char* outer, const char* inner) {
    bench.set(fmt::format("<entity shape='box' size='2,2,2' at='0,0,0' gloss='0' {}/>"
                          "<entity shape='box' size='1,1,1' at='0,0,0.1' gloss='0' {}/>",
                          outer, inner),
              "grid='0' floor='-1' background='0,0,0'");
    bench.shoot({0, 0, 7});
    return bench.seen({0, 0, 0});
  };
  const double white = through("colour='1,1,1'", "hidden='true'").g;
  const glm::dvec3 mixed = through("colour='1,0,0' transparency='0.75'", "colour='0,1,0' transparency='0.5'");
  EXPECT_NEAR(mixed.r / white, 0.25, 0.01);
  EXPECT_NEAR(mixed.g / white, 0.75 * 0.5, 0.01);
  EXPECT_EQ(bench.label({0, 0, 0}), 0);
  EXPECT_NEAR(through("transparency='1'", "colour='1,1,1'").g / white, 1, 0.01);
}

TEST(Things, CoatReplacesAModelsColoursButNotThoseOfAMap) {
  Bench bench;
  bench.set(
      "<entity model='rover' at='0,2,0' colour='1,0,0' gloss='0'/>"
      "<entity shape='surface' columns='2' points='-1,-2,0 1,-2,0 -1,-1,0 1,-1,0' at='0,0,0' "
      "values='1,1,1,1' "
      "range='0,2' colour-map='grey' colour='0,0,1' gloss='0'/>");
  bench.shoot({0, 0, 10});
  EXPECT_LT(glm::distance(bench.seen({0, -1.5, 0}), glm::dvec3(127.5)), 8);
  const auto area = std::ranges::count(bench.shot.survey.labels, world::first_entity_label);
  EXPECT_GT(area, 100);
  EXPECT_NEAR(bench.red().count, area, 0.25 * area);
}

TEST(Things, WireframeShowsOnlyItsWires) {
  Bench bench(basic);
  bench.set(
      "<entity shape='surface' columns='3' points='-1,-1,0 0,-1,0 1,-1,0 -1,1,0 0,1,0 1,1,0' at='0,0,0' "
      "wireframe='true' colour='1,0,0'/>");
  bench.shoot({0, 0, 5}, {}, 97);
  EXPECT_LT(bench.seen({0, 0.3, 0}).g, 100);
  EXPECT_GT(bench.seen({0.5, 0, 0}).g, 150);
}

TEST(Things, LabelStandsLevelOverItsOrigin) {
  if (!std::filesystem::exists(media::packaged_font)) GTEST_SKIP() << "needs fonts-dejavu-core";
  Bench bench(basic);
  for (const char* frame : {"up='y' floor='-9'", "up='-z' floor='-9'"}) {
    bench.set(
        "<entity shape='label' text='T' size='1,1,1' at='0,0,0' turn='0.5,0.1,0.7,0.5' colour='1,0,0'/>",
        frame);
    bench.shoot({4, 4, -2});
    const Bench::Patch letter = bench.red();
    EXPECT_NEAR(letter.high.y - letter.low.y + 1, 1 / (6 * optics::pixel_angle(bench.shot.view)), 1.5);
    EXPECT_LT(letter.high.y, 48);
    EXPECT_LT(bench.shot.colour(letter.low.x + 1, letter.low.y + 1).g, 100);
    EXPECT_GT(bench.shot.colour(letter.low.x + 1, letter.high.y - 1).g, 100);
    EXPECT_EQ(std::ranges::max(bench.shot.survey.labels), 0);
  }
}

TEST(Things, TraceIsCutToItsLengthAndNeverThinnerThanAPixel) {
  Bench bench(basic);
  bench.set("<entity shape='box' size='0,0,0' at='1,1,0'/>");
  world::Trail trail{{1, 0, 0}, 1e-5, 3.5, {bench.planet({-2, -1, 0}), bench.planet({1, -1, 0})}};
  for (const double width : {1e-5, 0.4}) {
    trail.width = width;
    bench.studio.world.entities[0].trail = std::make_shared<const world::Trail>(trail);
    bench.shoot({0, 0, 7});
    const double pixel = 7 * optics::pixel_angle(bench.shot.view);
    const Bench::Patch line = bench.red();
    EXPECT_NEAR(line.low.x, bench.shot.pixel_of(bench.planet({-0.5, -1, 0})).x, 1);
    EXPECT_NEAR(line.low.y, bench.shot.pixel_of(bench.planet({1, 1, 0})).y, 1);
    EXPECT_NEAR(line.count * pixel * pixel / 3.5, std::max(width, 1.5 * pixel), 0.8 * pixel);
    EXPECT_EQ(std::ranges::max(bench.shot.survey.labels), 0);
  }
}

TEST(Things, DartsMoveAtTheSpeedOfTheFlow) {
  Bench bench(basic);
  bench.set("<entity shape='flow' size='2.4,1,1' at='-1.2,0,0' speed='0.2' colour='1,0,0' gloss='0'/>");
  const auto tail_at = [&](int seconds) {
    bench.studio.now = std::chrono::seconds(seconds);
    bench.shoot({0, 0, 5});
    return bench.red().low.x * 5 * optics::pixel_angle(bench.shot.view);
  };
  EXPECT_NEAR(tail_at(8) - tail_at(5), 0.6, 0.08);
}

/// A live renderer, which never settles.
class Live : public ::testing::Test {
 protected:
  Live() { bench.set("<entity shape='box' size='1,1,1' at='0,0,0' colour='1,0,0'/>"); }

  Bench bench{basic};
  Log log{[](const std::string& line) { ADD_FAILURE() << line; }};
  std::shared_ptr<gpu::Device> device = gpu::open_device({.validate = true}, log);
  render::Renderer renderer{device, bench.studio.world.ground, {.quality = low}, log};
  std::vector<render::Target> targets{3, render::Target(device)};
};

TEST_F(Live, SurfaceThatChangesIsInEachFrameAndIsThenLetGo) {
  model::FormShelf shelf;
  world::Entity& entity = bench.studio.world.entities[0];
  const render::ViewRequest request{
      .view = bench.view({0, 0, 5}, {}, 33), .target = targets.data(), .survey = true};
  std::vector<std::weak_ptr<const model::Model>> drawn;
  for (int frame = 0; frame < 8; ++frame) {
    // The last one stays for three frames.
    const float height = 0.25F * static_cast<float>(std::min(frame, 5));
    const auto points = std::make_shared<const std::vector<glm::vec3>>(
        std::vector<glm::vec3>{{-1, -1, height}, {1, -1, height}, {-1, 1, height}, {1, 1, height}});
    if (frame <= 5)
      drawn.push_back(entity.model =
                          shelf.make({.form = model::Form::surface, .points = points, .columns = 2}).model);
    entity.radius = 2;
    const render::FrameStats stats = renderer.draw(bench.studio.world, {}, {&request, 1});
    EXPECT_EQ(stats.tiles + stats.missing + stats.missing_models, 0);
    EXPECT_NEAR(targets[0].read_survey().range[16 * 33 + 16], 5 - height, 1e-4);
    EXPECT_EQ(std::ranges::count(drawn, false, &std::weak_ptr<const model::Model>::expired), 1);
  }
}

TEST_F(Live, InsetsAreCopiedAndClippedWithABorder) {
  std::vector<render::ViewRequest> requests{
      {.view = {.width = 60, .height = 40}, .target = targets.data(), .survey = true, .is_blank = true},
      {.view = bench.view({0, 0, 5}, {}, 20),
       .target = &targets[1],
       .survey = true,
       .inset_at = glm::ivec2(5, 10)},
      {.view = bench.view({0, 0, 3}, {}, 30), .target = &targets[2], .inset_at = glm::ivec2(40, -12)}};
  ASSERT_TRUE(renderer.settle(bench.studio.world, {}, requests));
  const auto shot_of = [&](size_t n) {
    return Shot{requests[n].view, targets[n].read_picture(),
                requests[n].survey ? targets[n].read_survey() : render::Survey()};
  };
  renderer.draw(bench.studio.world, {}, requests);
  const Shot whole = shot_of(0);
  EXPECT_EQ(whole.colour(30, 35), glm::dvec3(0));
  EXPECT_EQ(whole.colour(6, 11), shot_of(1).colour(1, 1));
  EXPECT_EQ(whole.colour(15, 20), shot_of(1).colour(10, 10));
  EXPECT_EQ(whole.colour(59, 0), shot_of(2).colour(19, 12));
  for (const glm::ivec2 border : {glm::ivec2(5, 20), {24, 20}, {15, 10}, {15, 29}, {40, 5}})
    EXPECT_NEAR(whole.colour(border.x, border.y).r, 25.5, 1);
  EXPECT_EQ(whole.range(15, 20), shot_of(1).range(10, 10));
  EXPECT_EQ(whole.label(55, 3), 0);

  requests[0] = {.view = bench.view({0, 0, 2}, {}, 40), .target = targets.data()};
  renderer.draw(bench.studio.world, {}, requests);
  EXPECT_GT(shot_of(0).colour(30, 20).r, 200);
  EXPECT_EQ(shot_of(0).colour(6, 11), shot_of(1).colour(1, 1));
}

}  // namespace earthrise::testing::things
