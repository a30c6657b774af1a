// Bounced light in pictures has the radiance that closed forms give.

#include "sky/daylight.h"
#include "studio.h"
#include "support/rooms.h"

namespace earthrise::testing {
namespace {
namespace bouncing {

constexpr double pi = std::numbers::pi;

/// At 0 N, 0 E. Places are metres north, east and down from a point that is high over the ground.
class Site {
 public:
  explicit Site(const render::Quality& quality, BodyKind body = BodyKind::earth,
                std::optional<bool> lean = {})
      : studio({}, measuring(quality), body, lean), origin(studio.pose({0, 0}, 500, Datum::sea_level, {})) {
    studio.utc = parse_utc("2026-06-15T00:00:00Z");
  }

  [[nodiscard]] Pose at(const glm::dvec3& place, const Attitude& attitude = {}) const {
    return {origin.to_parent(place), origin.parent_from_body * ned_from_body(attitude)};
  }
  [[nodiscard]] glm::dvec3 place_of(const glm::dvec3& point) const {
    return glm::conjugate(origin.parent_from_body) * (point - origin.position);
  }
  void light(model::Light lamp) {
    lamp.position = origin.to_parent(lamp.position);
    lamp.direction = origin.parent_from_body * lamp.direction;
    const auto set = std::make_shared<world::LightSet>(world::LightSet{.lights = {lamp}});
    studio.world.lights = std::make_shared<world::LightGroups>(1, world::LightGroup{.members = set});
  }
  void add_baked(model::Model model, const Pose& pose) {
    studio.add(std::move(model), pose);
    studio.world.entities.back().is_baked = true;
  }
  /// The green radiance straight ahead.
  [[nodiscard]] double seen_from(const glm::dvec3& place, const Attitude& attitude, double fov = 10) {
    return studio.shoot(view_of(at(place, attitude), fov, 33, 33)).light(16, 16).g;
  }

  Studio studio;
  Pose origin;
};

TEST(BouncedLight, ABakedSphereHasTheRadianceOfItsEquationAndItsLampCastsShadows) {
  // By day, so that any sky that leaked in would show.
  Site site(low);
  site.studio.utc = parse_utc("2026-06-15T12:00:00Z");
  site.add_baked(matte(inner_sphere(2), 0.6F, true), site.at({0, 0, 0}));
  // It hides the wall within 20 degrees of straight down from the lamp, and is too small to take much light.
  const glm::dvec3 lamp(0, 0, -0.5);
  site.add_baked(matte(flat_disc(0.0364F), 1, true), site.at({0, 0, -0.4}));
  site.light({.position = lamp, .intensity = 100, .range = 100});
  const double bounced = 0.6 * 100 / (2 * 2 * (1 - 0.6));
  const Shot shot = site.studio.shoot(view_of(site.at({0, 0, 0}, {0, -60, 0}), 100, 48, 48));
  glm::ivec2 counts(0);
  for (int i = 0; i < 48 * 48; ++i) {
    const glm::dvec3 place = site.place_of(shot.point(i % 48, i / 48));
    const glm::dvec3 ray = place - lamp;
    const double angle = glm::degrees(std::acos(ray.z / glm::length(ray)));
    if (std::abs(angle - 20) < 5) continue;
    const double direct = angle < 20 ? 0 : 100 * glm::dot(ray, place / 2.0) / std::pow(glm::length(ray), 3);
    ASSERT_NEAR(shot.light(i % 48, i / 48).g / (0.6 / pi * (direct + bounced)), 1, 0.04) << angle;
    ++counts[angle < 20 ? 0 : 1];
  }
  EXPECT_GT(std::min(counts.x, counts.y), 100);
}

TEST(BouncedLight, ALampsPoolLightsTheWallBehindTheLampButNotAtBasic) {
  for (const render::Quality& quality : {basic, low, high}) {
    Site site(quality);
    site.studio.add(matte(flat_disc(5), 0.5F), site.at({4, 0, 0}, {0, -90, 0}));
    site.studio.add(matte(flat_disc(0.3F), 1), site.at({-1, 0, 0}, {0, 90, 0}));
    site.light({.kind = model::LightKind::spot, .intensity = 1000, .range = 200, .cone = 20, .softness = 0});
    // The pool is nearly an even disc, 5 m from the wall.
    const double lumens = 1000 * 2 * pi * (1 - std::cos(glm::radians(10.0)));
    const double lux = 0.5 * lumens / pi / (25 + std::pow(4 * std::tan(glm::radians(10.0)), 2));
    EXPECT_NEAR(site.seen_from({2, 0, 0}, {180, 0, 0}) * pi / lux, quality.name == "basic" ? 0 : 1, 0.04)
        << quality;
  }
}

TEST(BouncedLight, ARoomThatIsNotBakedKeepsMostOfItsLampsLight) {
  Site site(high);
  site.studio.add(matte(inner_box({4, 4, 4}), 0.7F), site.at({0, 0, 0}));
  site.light({.intensity = 100, .range = 100});
  // From the middle, a view of 90 degrees is one wall, with the same area in each pixel.
  const Shot shot = site.studio.shoot(view_of(site.at({0, 0, 0}), 90, 32, 32));
  double lux = 0;
  for (int i = 0; i < 32 * 32; ++i) lux += shot.light(i % 32, i / 32).g * pi / 0.7 / (32 * 32);
  EXPECT_NEAR(lux / (4 * pi * 100 / (96 * (1 - 0.7))), 1, 0.2);
}

TEST(BouncedLight, AGlowingDiscLightsAModelAndTheGroundByItsFormFactor) {
  Site site(low);
  site.origin = site.studio.pose({0, 0}, 0, Datum::ground, {});
  model::Model panel = matte(flat_disc(1), 0);
  panel.materials[0].emissive = glm::vec3(200);
  const auto ground = [&] { return site.seen_from({-1, 0, -1}, {0, -45, 0}); };
  const double dark = ground();
  site.light({.kind = model::LightKind::directional, .direction = {0, 0, 1}, .intensity = 1});
  const double per_lux = ground() - dark;
  site.studio.world.lights = nullptr;
  site.studio.add(panel, site.at({0, 0, -3}));
  EXPECT_NEAR((ground() - dark) / per_lux / (pi * 200 / (1 + 9)), 1, 0.05);
  site.studio.add(matte(flat_disc(0.2F), 1, true), site.at({0, 0, -1.5}));
  EXPECT_NEAR(site.seen_from({-1, 0, -2.5}, {0, -45, 0}) / (200 / (1 + 1.5 * 1.5)), 1, 0.05);
}

TEST(BouncedLight, TheFloorOfAWellGetsTheSkyOfItsMouthAndAllTheAmbientLight) {
  Site site(low);
  // Twilight, with no Sun on anything.
  site.studio.utc = parse_utc("2026-06-15T18:20:00Z");
  site.studio.add(matte(inner_box({2, 2, 1.5}, true), 0.02F, true), site.at({0, 0, 0}));
  site.studio.add(matte(flat_disc(1), 0.02F, true), site.at({10, 0, 0.75}));
  const auto floor_at = [&](double north) { return site.seen_from({north, 0, -3}, {0, -90, 0}); };
  const double in_well = floor_at(0);
  EXPECT_NEAR(in_well / floor_at(10), square_form_factor(2, 1.5), 0.03);
  site.light({.kind = model::LightKind::ambient, .intensity = 100});
  EXPECT_NEAR((floor_at(0) - in_well) * pi / 0.02, 100, 2);
}

class MoonUnderside : public ::testing::TestWithParam<bool> {};

TEST_P(MoonUnderside, GetsTheGroundsLightLessThatOfItsOwnShadow) {
  Site site(low, BodyKind::moon, GetParam());
  Log log;
  site.studio.world.ground = std::make_shared<const terrain::Ground>(
      terrain::Sources{.body = BodyKind::moon, .regolith = terrain::Regolith{true, 0.3}},
      terrain::GroundOptions(), log);
  const Utc utc = *site.studio.utc;
  const sky::Heavens heavens = site.studio.world.ephemeris->at(BodyKind::moon, utc);
  site.origin = site.studio.pose(lat_lon_of(glm::normalize(heavens.sun)), 0, Datum::ground, {});
  const double sunlight = sky::daylight_at(moon, heavens, site.origin.position).sun.illuminance.g;
  site.studio.add(matte(flat_disc(1.5F), 1), site.at({0, 0, -2}));
  const double lux = 0.3 * sunlight * 4 / (4 + 1.5 * 1.5);
  EXPECT_NEAR(site.seen_from({0, 0, -0.5}, {0, 90, 0}) * pi / lux, 1, 0.03);
}

INSTANTIATE_TEST_SUITE_P(Shaders, MoonUnderside, ::testing::Bool(),
                         [](const auto& each) { return each.param ? "lean" : "whole"; });

TEST(BouncedLight, ASettledPictureOwesNothingToWhereTheLampWasOrToOtherViews) {
  const auto picture = [](bool wanders) {
    Site site(low);
    site.add_baked(matte(inner_box({6, 0.2, 0.2}, true), 0.8F, true), site.at({0, 0, 0}));
    site.studio.add(matte(inner_box({2, 2, 2}, true), 0.8F, true), site.at({2, 0, 0.5}));
    const optics::View view = view_of(site.at({1, 0, -3}, {0, -80, 0}), 70, 96, 64);
    model::Light lamp{
        .kind = model::LightKind::spot, .position = {0, 0.3, -2}, .direction = {0, 0, 1}, .intensity = 50};
    site.light(lamp);
    if (wanders) std::ignore = site.studio.shoot(view);
    lamp.position.x = 2;
    site.light(lamp);
    if (!wanders) return site.studio.shoot(view).radiance.rgb;
    return site.studio.shoot_all({view_of(site.at({1, 0, -3}, {90, 0, 0}), 70, 96, 64), view})[1]
        .radiance.rgb;
  };
  const std::vector<float> fresh = picture(false);
  EXPECT_GT(std::ranges::max(fresh), 1);
  EXPECT_TRUE(fresh == picture(true));
}

}  // namespace bouncing
}  // namespace
}  // namespace earthrise::testing
