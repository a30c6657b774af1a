// Bounced light in pictures has the radiance that closed forms give.

#include "scene/scene.h"
#include "sky/daylight.h"
#include "studio.h"
#include "support/rooms.h"
#include "world/local_frame.h"
#include "world/world.h"

namespace earthrise::testing {
namespace {
namespace bouncing {

constexpr double pi = std::numbers::pi;

/// Places are metres ahead, right and down from its origin.
class Site {
 public:
  explicit Site(const render::Quality& quality = low, std::optional<bool> lean = {})
      : studio({}, measuring(quality), BodyKind::moon, lean) {}

  /// Starts a world with no planet, whose main light gives so many lux.
  void open(double lux, std::string_view scenery = {}) {
    const std::string text = fmt::format(
        "<scene><terrain body='none'/><frame up='-z' grid='0' floor='-100' illuminance='{}'/><exposure "
        "ev='0'/>"
        "<scenery>{}</scenery></scene>",
        lux, scenery);
    studio.world =
        *world::World(scene::load_scene(folder_.write("scene.xml", text)).commands, {}, log_).snapshot();
    origin = studio.world.frame->pose;
  }
  /// Starts on a Lambert plain, under the Sun or on the other side of the Moon. Returns the Sun's green lux.
  double land(double albedo, bool by_day) {
    studio.world = {std::make_shared<const terrain::Ground>(
        terrain::Sources{.body = BodyKind::moon, .regolith = terrain::Regolith{true, albedo}},
        terrain::GroundOptions(), log_)};
    // At full Moon, the night side has no earthshine either.
    const Utc utc = studio.utc.emplace(parse_utc("2026-06-30T00:00:00Z").value_or(Utc()));
    const sky::Heavens heavens = studio.world.ephemeris->at(BodyKind::moon, utc);
    origin =
        studio.pose(lat_lon_of(glm::normalize(by_day ? heavens.sun : -heavens.sun)), 0, Datum::ground, {});
    return sky::daylight_at(moon, heavens, origin.position).sun.illuminance.g;
  }

  [[nodiscard]] Pose at(const glm::dvec3& place, const Attitude& attitude = {}) const {
    return {origin.to_parent(place), origin.parent_from_body * ned_from_body(attitude)};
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
  /// The mean green radiance of one wall of a cube about the origin, which has the same area in each pixel.
  [[nodiscard]] double mean_of_wall() {
    const Shot shot = studio.shoot(view_of(origin, 90, 32, 32));
    double sum = 0;
    for (int i = 0; i < 32 * 32; ++i) sum += shot.light(i % 32, i / 32).g;
    return sum / (32 * 32);
  }

 private:
  TempDir folder_;
  Log log_;

 public:
  Studio studio;
  Pose origin;
};

TEST(BouncedLight, ABakedSphereHasTheRadianceOfItsEquationAndItsLampCastsShadows) {
  Site site;
  // Any of this that leaked in would show.
  site.open(10000);
  site.add_baked(matte(inner_sphere(2), 0.6F), site.origin);
  // It hides the wall within 20 degrees of straight down from the lamp, and is a small, very bright spot.
  site.add_baked(matte(flat_disc(0.0364F), 0.6F, true), site.at({0, 0, -0.4}));
  const glm::dvec3 lamp(0, 0, -0.5);
  site.light({.position = lamp, .intensity = 100, .range = 100});
  const double bounced = 0.6 * 100 / (2 * 2 * (1 - 0.6));
  const Shot shot = site.studio.shoot(view_of(site.at({0, 0, 0}, {0, -60, 0}), 100, 48, 48));
  glm::ivec2 counts(0);
  for (int i = 0; i < 48 * 48; ++i) {
    const glm::dvec3 place =
        glm::conjugate(site.origin.parent_from_body) * (shot.point(i % 48, i / 48) - site.origin.position);
    const glm::dvec3 ray = place - lamp;
    const double angle = glm::degrees(std::acos(ray.z / glm::length(ray)));
    if (std::abs(angle - 20) < 5) continue;
    const double direct = angle < 20 ? 0 : 100 * glm::dot(ray, place / 2.0) / std::pow(glm::length(ray), 3);
    ASSERT_NEAR(shot.light(i % 48, i / 48).g / (0.6 / pi * (direct + bounced)), 1, 0.04) << angle;
    ++counts[angle < 20 ? 0 : 1];
  }
  EXPECT_GT(std::min(counts.x, counts.y), 100);
}

TEST(BouncedLight, ARoomOfSixShapesKeepsItsLampsLightRoughlyLiveAndCloselyBaked) {
  Site site;
  for (const auto& [word, tolerance] : {std::pair("false", 0.3), {"true", 0.02}}) {
    std::string room = fmt::format(
        "<entity model='none' at='0,0,0' bake='{}'><light intensity='100' range='100'/></entity>", word);
    for (int i = 0; i < 6; ++i) {
      glm::dvec3 size(4.4);
      glm::dvec3 at(0);
      size[i / 2] = 0.2;
      at[i / 2] = i % 2 == 0 ? 2.1 : -2.1;
      // 0.8 in sRGB is an albedo of 0.604.
      room += fmt::format(
          "<entity shape='box' size='{},{},{}' at='{},{},{}' colour='0.8,0.8,0.8' gloss='0' bake='{}'/>",
          size.x, size.y, size.z, at.x, at.y, at.z, word);
    }
    site.open(0, room);
    EXPECT_NEAR(site.mean_of_wall() / (0.604 / pi * 4 * pi * 100 / (96 * (1 - 0.604))), 1, tolerance) << word;
  }
}

TEST(BouncedLight, ALampsPoolLightsWhatIsBehindTheLampButNotAtBasic) {
  for (const render::Quality& quality : {basic, low}) {
    Site site(quality);
    site.open(0);
    site.studio.add(matte(flat_disc(5), 0.5F), site.at({4, 0, 0}, {0, -90, 0}));
    site.studio.add(matte(flat_disc(0.3F), 1), site.at({-1, 0, 0}, {0, 90, 0}));
    site.light({.kind = model::LightKind::spot, .intensity = 1e4, .range = 200, .cone = 20, .softness = 0});
    // The pool is nearly an even disc, 5 m away.
    const double lumens = 1e4 * 2 * pi * (1 - std::cos(glm::radians(10.0)));
    const double lux = 0.5 * lumens / pi / (25 + std::pow(4 * std::tan(glm::radians(10.0)), 2));
    EXPECT_NEAR(site.seen_from({2, 0, 0}, {180, 0, 0}) * pi / lux, quality.name == "basic" ? 0 : 1, 0.03)
        << quality;
  }
}

TEST(BouncedLight, AGlowingDiscLightsTheGroundAndAModelByItsFormFactor) {
  Site site;
  site.land(0.3, false);
  model::Model panel = matte(flat_disc(1), 0);
  panel.materials[0].emissive = glm::vec3(200);
  site.studio.add(panel, site.at({0, 0, -3}));
  EXPECT_NEAR(site.seen_from({-4, 0, -4}, {0, -45, 0}, 60) / (0.3 * 200 / (1 + 3 * 3)), 1, 0.05);
  site.studio.add(matte(flat_disc(0.2F), 1, true), site.at({0, 0, -1.5}));
  EXPECT_NEAR(site.seen_from({-1, 0, -2.5}, {0, -45, 0}, 60) / (200 / (1 + 1.5 * 1.5)), 1, 0.05);
}

TEST(BouncedLight, TheFloorOfAWellGetsTheSkyOfItsMouthAndAllTheAmbientLight) {
  Site site;
  site.open(1000);
  // Both face down, away from the main light.
  site.studio.add(matte(inner_box({2, 2, 1.5}, true), 0.02F, true), site.at({0, 0, 0}, {0, 0, 180}));
  site.studio.add(matte(flat_disc(1), 0.02F, true), site.at({10, 0, -0.75}));
  const auto floor_at = [&](double ahead) { return site.seen_from({ahead, 0, 3}, {0, 90, 0}); };
  const double in_well = floor_at(0);
  EXPECT_NEAR(in_well / floor_at(10), square_form_factor(2, 1.5), 0.03);
  site.light({.kind = model::LightKind::ambient, .intensity = 100});
  EXPECT_NEAR((floor_at(0) - in_well) * pi / 0.02, 100, 2);
}

TEST(BouncedLight, TheMoonLightsAnUndersideLessOverItsOwnShadowWithEitherShaders) {
  for (const bool lean : {true, false}) {
    Site site(low, lean);
    const double sunlight = site.land(0.3, true);
    site.studio.add(matte(flat_disc(1.5F), 1), site.at({0, 0, -2}));
    const double lux = 0.3 * sunlight * 4 / (4 + 1.5 * 1.5);
    EXPECT_NEAR(site.seen_from({0, 0, -0.5}, {0, 90, 0}, 30) * pi / lux, 1, 0.03) << lean;
  }
}

TEST(BouncedLight, ASettledPictureOwesNothingToWhereTheLampWasOrToOtherViews) {
  const auto picture = [](bool wanders) {
    Site site;
    site.open(0);
    // A far flag makes the cells large, so it is soon baked.
    model::Mesh trough = inner_box({2, 1, 1}, true);
    add_quad(trough, {50, 0, 0}, {1, 0, 0}, {0, 1, 0});
    site.add_baked(matte(trough, 0.8F, true), site.origin);
    site.studio.add(matte(inner_box({2, 2, 2}, true), 0.8F, true), site.at({2.1, 0, 0.5}));
    const optics::View view = view_of(site.at({1, 0, -3}, {0, -80, 0}), 70, 96, 64);
    model::Light lamp{
        .kind = model::LightKind::spot, .position = {0, 0.3, -2}, .direction = {0, 0, 1}, .intensity = 50};
    site.light(lamp);
    if (wanders) std::ignore = site.studio.shoot(view);
    lamp.position.x = 1.3;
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
