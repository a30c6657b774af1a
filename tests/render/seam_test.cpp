// A settled frame is a function of the world, the eye and the time, so the channels of a dome agree where
// they meet. Every effect must pass these.

#include "model/load.h"
#include "sky/sun.h"
#include "studio.h"
#include "support/everything.h"
#include "support/scenes.h"

namespace earthrise::testing {
namespace {

struct SeamCase {
  render::Quality quality;
  bool lamplit = false;
  bool has_everything = false;
};

class Seam : public ::testing::TestWithParam<SeamCase> {
 protected:
  Seam() {
    if (GetParam().has_everything) {
      studio_.now = from_seconds(7.25);
      studio_.world = *scene_at(folder_, everything_at(folder_, 46, 8), log_, studio_.now);
      eye_ = studio_.pose({46, 8}, 45, Datum::sea_level, {0, -5, 0});
    }
    const Pose ahead{eye_.to_parent({130, 10, 5}),
                     eye_.parent_from_body * glm::angleAxis(0.9, glm::dvec3(0, 0, 1))};
    studio_.add(model::load_model("airliner"), ahead);
    if (GetParam().lamplit) light_the_night();
  }

  /// Lamps all over the mountains, some behind ridges, and a beam from outside the views across the airliner.
  void light_the_night() {
    studio_.utc = parse_utc("2026-06-15T00:00:00Z");
    studio_.world.entities.back().circuits.landing = true;
    const auto set = std::make_shared<world::LightSet>();
    for (int i = 0; i < 900; ++i) {
      const glm::dvec2 place = glm::dvec2(46.39, 8.39) + 0.004 * glm::dvec2(glm::ivec2(i / 30, i % 30));
      const auto above = [&](double height) {
        return studio_.pose({place.x, place.y}, height, Datum::ground, {}).position;
      };
      set->lights.push_back({.position = above(200), .intensity = 2e4, .range = 400});
      set->points.push_back({.position = above(2), .intensity = i % 7 == 0 ? 1e5F : 300});
    }
    set->lights.push_back({.kind = model::LightKind::spot,
                           .position = eye_.to_parent({0, 0, -60}),
                           .direction = eye_.parent_from_body * glm::normalize(glm::dvec3(130, 10, 65)),
                           .intensity = 1e6,
                           .shadows = true});
    studio_.world.lights = std::make_shared<world::LightGroups>(1, world::LightGroup{.members = set});
  }

  [[nodiscard]] Pose turned(double degrees, const glm::dvec3& axis) const {
    return {eye_.position, eye_.parent_from_body * glm::angleAxis(glm::radians(degrees), axis)};
  }

  TempDir folder_;
  Log log_;
  Studio studio_{{write_mountains(folder_)}, GetParam().quality};
  Pose eye_ = studio_.pose({46.4, 8.4}, 2900, Datum::sea_level, {40, -12, 0});
};

struct Difference {
  void add(const glm::dvec3& a, const glm::dvec3& b) {
    sum += a - b;
    const glm::dvec3 apart = glm::abs(a - b);
    sizes.push_back(std::max({apart.x, apart.y, apart.z}));
  }
  /// In steps of 1/255.
  [[nodiscard]] double bias() const { return glm::length(sum) / static_cast<double>(sizes.size()); }
  [[nodiscard]] double quantile(double share) {
    std::ranges::sort(sizes);
    return sizes.at(static_cast<size_t>(share * static_cast<double>(sizes.size() - 1)));
  }

  glm::dvec3 sum{0};
  std::vector<double> sizes;
};

void expect_sky_ground_and_aircraft(const Shot& shot) {
  for (const uint32_t label : {0U, 1U, std::ranges::max(shot.survey.labels)})
    EXPECT_GT(std::ranges::count(shot.survey.labels, label), 200) << label;
  EXPECT_GE(std::ranges::max(shot.survey.labels), 2);
}

TEST_P(Seam, ANarrowViewEqualsTheMiddleOfAWideOne) {
  const double narrow_fov = 2 * glm::degrees(std::atan(std::tan(glm::radians(40.0)) / 2));
  const Shot narrow = studio_.shoot(view_of(eye_, narrow_fov, 200, 140));
  const Shot wide = studio_.shoot(view_of(eye_, 80, 400, 280));
  expect_sky_ground_and_aircraft(narrow);
  Difference colours;
  int other_surfaces = 0;
  for (int y = 0; y < 140; ++y) {
    for (int x = 0; x < 200; ++x) {
      colours.add(narrow.colour(x, y), wide.colour(x + 100, y + 70));
      other_surfaces += narrow.label(x, y) != wide.label(x + 100, y + 70) ||
                        std::abs(narrow.range(x, y) / wide.range(x + 100, y + 70) - 1) > 1e-3;
    }
  }
  EXPECT_LE(colours.quantile(0.998), 1);
  EXPECT_LE(other_surfaces, 14);
}

TEST_P(Seam, ARolledViewHasTheSamePixels) {
  const Shot upright = studio_.shoot(view_of(eye_, 50, 200, 200));
  const Shot rolled = studio_.shoot(view_of(turned(90, {1, 0, 0}), 50, 200, 200));
  expect_sky_ground_and_aircraft(upright);
  Difference colours;
  for (int y = 0; y < 200; ++y) {
    for (int x = 0; x < 200; ++x) colours.add(upright.colour(x, y), rolled.colour(y, 199 - x));
  }
  EXPECT_LE(colours.quantile(0.95), 2);
  // The dither of dust and the samples that leaves cover do not roll with the view.
  EXPECT_LE(colours.bias(), GetParam().has_everything ? 0.25 : 0.1);
}

TEST_P(Seam, ATurnedViewAgreesWhereItOverlaps) {
  const Shot left = studio_.shoot(view_of(turned(-12, {0, 0, 1}), 50, 320, 200));
  const Shot right = studio_.shoot(view_of(turned(12, {0, 0, 1}), 50, 320, 200));
  // Their pixels do not coincide, so the means over small squares of directions are compared.
  const auto mean_around = [&](const Shot& shot, int column, int row) {
    const glm::dmat4 clip = optics::clip_from_offset(shot.view);
    glm::dvec3 sum(0);
    for (int i = 0; i < 1024; ++i) {
      const glm::dvec2 tangent =
          (glm::dvec2(column, row) + glm::dvec2(glm::ivec2(i % 32, i / 32)) / 32.0) * 0.025;
      const glm::dvec4 at = clip * glm::dvec4(eye_.parent_from_body * glm::dvec3(1, tangent), 1);
      sum +=
          shot.colour(static_cast<int>((at.x / at.w + 1) * 160), static_cast<int>((at.y / at.w + 1) * 100));
    }
    return sum / 1024.0;
  };
  Difference colours;
  for (int row = -10; row < 10; ++row) {
    for (int column = -8; column < 8; ++column)
      colours.add(mean_around(left, column, row), mean_around(right, column, row));
  }
  EXPECT_LE(colours.quantile(0.5), 1);
  EXPECT_LE(colours.quantile(0.95), 4);
  // Pools of light against black have far more contrast for the two grids of pixels to sample differently.
  EXPECT_LE(colours.bias(), GetParam().lamplit ? 0.5 : 0.3);
}

TEST_P(Seam, APictureOwesNothingToEarlierFramesOrToTheOtherViewsOfItsFrame) {
  const optics::View view = view_of(eye_, 60, 160, 90);
  const optics::View elsewhere =
      view_of(studio_.pose({46.45, 8.45}, 30, Datum::ground, {220, 0, 0}), 90, 120, 80);
  const Shot first = studio_.shoot(view);
  const std::vector<Shot> together = studio_.shoot_all({elsewhere, view});
  EXPECT_EQ(together[1].picture.rgba, first.picture.rgba);
  EXPECT_EQ(together[0].picture.rgba, studio_.shoot(elsewhere).picture.rgba);
}

// Graphics cards get one shader with every feature.
TEST(SeamOfShaders, ThoseWithAllFeaturesDrawEverythingAsTheLeanOnesDo) {
  const TempDir folder;
  Log log;
  const auto shoot = [&](bool lean) {
    Studio studio({}, low, {}, lean);
    studio.world = *scene_at(folder, everything_at(folder, 46, 8), log);
    return studio.shoot(view_of(studio.pose({46, 8}, 45, Datum::sea_level, {0, -5, 0}), 60, 160, 90));
  };
  const Shot lean = shoot(true);
  const Shot full = shoot(false);
  Difference colours;
  for (int n = 0; n < 160 * 90; ++n)
    colours.add(lean.colour(n % 160, n / 160), full.colour(n % 160, n / 160));
  EXPECT_LE(colours.quantile(0.998), 1);
}

TEST(SeamOfShaders, AGraphicsCardCompilesNothingWhenWeatherEffectsAndNightCome) {
  const TempDir folder;
  Log log;
  Studio studio({}, low, {}, false);
  const world::Snapshot everything = *scene_at(folder, everything_at(folder, 46, 8), log);
  studio.world.ground = everything.ground;
  const optics::View view = view_of(studio.pose({46, 8}, 45, Datum::sea_level, {0, -5, 0}), 60, 64, 36);
  studio.add(plate(5), {view.eye.to_parent({50, 0, 0}), view.eye.parent_from_body});
  const Shot calm = studio.shoot(view);
  const int at_first = gpu::pipelines_made(studio.device());
  ASSERT_GT(at_first, 0);

  studio.world = everything;
  studio.now = from_seconds(7.25);
  EXPECT_NE(studio.shoot(view).picture.rgba, calm.picture.rgba);
  studio.utc = sky::well_lit_time(BodyKind::earth, {-46, -172}, 0);
  std::ignore = studio.shoot(view);
  EXPECT_EQ(gpu::pipelines_made(studio.device()), at_first);
}

std::vector<SeamCase> seam_cases() {
  std::vector<SeamCase> cases{
      {render::qualities[1], true}, {high, true}, {low, false, true}, {render::qualities[2], false, true}};
  for (const render::Quality& quality : render::qualities) cases.push_back({quality});
  return cases;
}

INSTANTIATE_TEST_SUITE_P(Presets, Seam, ::testing::ValuesIn(seam_cases()), [](const auto& each) {
  return std::string(each.param.quality.name) + (each.param.lamplit ? "_lamplit" : "") +
         (each.param.has_everything ? "_everything" : "");
});

}  // namespace
}  // namespace earthrise::testing
