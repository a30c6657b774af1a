#include "query/rays.h"
#include "studio.h"
#include "support/hapke.h"
#include "support/lunar.h"
#include "terrain/moonscape/plan.h"
#include "world/things.h"

namespace earthrise::render {
namespace {
namespace lunar {

using testing::lunar_step;
using testing::Shot;

class MoonGround : public ::testing::Test {
 public:
  static Quality without_grain(const Quality& preset = testing::low) {
    Quality quality = testing::measuring(preset);
    quality.detail_scales = 0;
    return quality;
  }

  /// Near the equator, with the Sun so many degrees high in the west.
  [[nodiscard]] LatLon place_with_sun(double elevation) const {
    const LatLon under = lat_lon_of(glm::normalize(heavens.sun));
    return {0, std::remainder(under.lon + 90 - elevation, 360)};
  }
  void open(const Quality& quality, terrain::Sources sources) {
    sources.body = BodyKind::moon;
    studio = std::make_unique<testing::Studio>(std::vector<std::filesystem::path>(), quality, BodyKind::moon);
    studio->world.ground = std::make_shared<terrain::Ground>(sources, terrain::GroundOptions(), log);
    studio->utc = utc;
  }
  Shot shoot(const LatLon& where, double height, const Attitude& attitude, double fov = 60) {
    return studio->shoot(
        testing::view_of(studio->pose(where, height, Datum::ground, attitude), fov, 160, 120));
  }
  [[nodiscard]] sky::Luminary sun_at(const glm::dvec3& point) const {
    return sky::daylight_at(moon, heavens, point).sun;
  }
  [[nodiscard]] double light_at(const Shot& shot, const LatLon& where) const {
    const glm::ivec2 pixel = shot.pixel_of(studio->pose(where, 0, Datum::ground, {}).position);
    return shot.light(pixel.x, pixel.y).g;
  }
  static terrain::Sources bare(terrain::MoonscapePlan plan = {}) {
    plan.abundance = {0, 0};
    return {.moonscape = std::make_shared<terrain::MoonscapePlan>(plan),
            .regolith = terrain::Regolith{.albedo = 0.16}};
  }

  /// The Earth is new, and far under the horizon of these places or faint beside the Sun.
  Utc utc = parse_utc("2026-11-24T12:00:00Z").value_or(Utc());
  sky::Heavens heavens = sky::Ephemeris().at(BodyKind::moon, utc);
  Log log{[](const std::string& line) { ADD_FAILURE() << line; }};
  std::unique_ptr<testing::Studio> studio;
};

TEST_F(MoonGround, FollowsHapkesLawWithItsSurge) {
  open(without_grain(), bare());
  double worst = 0;
  for (const double elevation : {4.0, 30.0, 84.0}) {
    for (const Attitude& attitude : {Attitude{90, -40, 0}, {250, -50, 0}, {90, -80, 0}}) {
      const Shot shot = shoot(place_with_sun(elevation), 3000, attitude, 84);
      for (int i = 0; i < 160 * 120; i += 7) {
        const glm::dvec3 point = shot.point(i % 160, i / 160);
        const glm::dvec3 up = glm::normalize(point);
        const glm::dvec3 to_eye = glm::normalize(shot.view.eye.position - point);
        const sky::Luminary sun = sun_at(shot.view.eye.position);
        const double expected = 0.16 * sun.illuminance.g *
                                testing::hapke_reference(glm::dot(up, sun.direction), glm::dot(up, to_eye),
                                                         glm::dot(to_eye, sun.direction));
        const double miss = std::abs(shot.light(i % 160, i / 160).g / expected - 1);
        ASSERT_LT(miss, 0.01) << elevation << " " << attitude.heading << " " << i;
        worst = std::max(worst, miss);
      }
    }
  }
  RecordProperty("worst", std::to_string(worst));
}

TEST_F(MoonGround, ItsGrainKeepsTheMeanAndDoesNotRepeatFromOneMetreToFiveKilometres) {
  const LatLon site = place_with_sun(5);
  open(without_grain(), bare());
  const double smooth = shoot(site, 100, {0, -90, 0}, 20).light(80, 60).g;
  open(testing::measuring(testing::low), bare());
  for (const double height : {1.0, 70.0, 5000.0}) {
    const Shot shot =
        studio->shoot(testing::view_of(studio->pose(site, height, Datum::ground, {0, -90, 0}), 20, 640, 32));
    const auto likeness = [&](int shift) {
      double sum = 0;
      for (int i = 0; i < 128 * 32; ++i)
        sum += (shot.light(i % 128, i / 128).g / smooth - 1) *
               (shot.light(i % 128 + shift, i / 128).g / smooth - 1);
      return sum / (128 * 32);
    };
    double mean = 0;
    for (int i = 0; i < 640 * 32; ++i) mean += shot.light(i % 640, i / 640).g / (640 * 32);
    EXPECT_NEAR(mean / smooth, 1, 0.08) << height;
    EXPECT_GT(likeness(0), 0.1 * 0.1) << height;
    for (int shift = 64; shift <= 512; ++shift)
      ASSERT_LT(likeness(shift), 0.35 * likeness(0)) << height << " " << shift;
  }
}

TEST_F(MoonGround, AWheelTouchesWhatIsDrawn) {
  const LatLon site = place_with_sun(20);
  open(testing::low,
       {.moonscape = std::make_shared<terrain::MoonscapePlan>(terrain::MoonscapePlan{4, {1, 0.2}})});
  const Shot shot =
      studio->shoot(testing::view_of(studio->pose(site, 4, Datum::ground, {0, -80, 0}), 24, 480, 270));
  query::Rays rays(log);
  const query::Scene scene(rays, std::make_shared<world::Snapshot>(studio->world), {});
  const glm::dvec3& eye = shot.view.eye.position;
  int on_rocks = 0;
  double worst = 0;
  for (int i = 0; i < 600; ++i) {
    const glm::dvec3 above = shot.point(30 + i % 30 * 14, 30 + i / 30 * 11) + up_at(site);
    const query::Hit hit =
        scene.first_hit({above, above - 2.0 * up_at(site), i % 10 == 0 ? 0.1 : 0}).value_or(query::Hit());
    const glm::ivec2 pixel = shot.pixel_of(hit.point);
    double nearest = INFINITY;
    for (int n = 0; n < 121; ++n) {
      const glm::ivec2 near = glm::clamp(pixel + glm::ivec2(n % 11, n / 11) - 5, {0, 0}, {479, 269});
      nearest = std::min(nearest, glm::distance(shot.point(near.x, near.y), hit.point));
    }
    // A rock may hide it from the eye.
    if (scene.first_hit({eye, glm::mix(eye, hit.point, 0.998)})) continue;
    worst = std::max(worst, nearest);
    const Geodetic place = to_geodetic(moon, hit.point);
    on_rocks += place.height > studio->ground().at(place.where).height + 0.005 ? 1 : 0;
  }
  EXPECT_LT(worst, 0.02);
  EXPECT_GT(on_rocks, 3);
  RecordProperty("worst", std::to_string(worst));
}

TEST_F(MoonGround, ARockCastsAShadowAsLongAsItsHeightGives) {
  const LatLon site = place_with_sun(10);
  open(without_grain(), bare({.rocks = {{up_at(site), {.diameter = 2}}}}));
  const Shot shot = shoot(lunar_step(site, 0, 3), 14, {0, -90, 0});
  double height = 0;
  for (int i = 0; i < 160 * 120; ++i)
    height = std::max(height, glm::length(shot.point(i % 160, i / 160)) - moon.equatorial_radius);
  ASSERT_NEAR(height, 1, 0.35);
  const double length = height / std::tan(glm::radians(10.0));
  const double lit = light_at(shot, lunar_step(site, 3, 3));
  EXPECT_LT(light_at(shot, lunar_step(site, 0, 0.7 * length)), 0.02 * lit);
  EXPECT_GT(light_at(shot, lunar_step(site, 0, 1.2 * length)), 0.8 * lit);
  EXPECT_GT(light_at(shot, lunar_step(site, 0, -2)), 0.8 * lit);
}

TEST_F(MoonGround, TheSunlitWallOfABowlLightsItsFloor) {
  constexpr double share = testing::lunar_bowl_share;
  const testing::TempDir folder;
  const LatLon site = place_with_sun(12);
  open(without_grain(testing::high), {.rasters = {{testing::write_lunar_bowl(folder / "bowl.tif", site)}},
                                      .regolith = terrain::Regolith{true, 0.16}});
  const Shot shot = shoot(site, 1500, {0, -90, 0});
  const double floor = sun_at(shot.view.eye.position).illuminance.g * std::sin(glm::radians(12.0)) * 0.16 *
                       share * (1 - share) / (1 - 0.16 * share);
  for (const LatLon& where : {site, lunar_step(site, 300, -400)})
    EXPECT_NEAR(light_at(shot, where) / (0.16 / std::numbers::pi * floor), 1, 0.15);
}

TEST_F(MoonGround, TheEarthLightsTheNightSide) {
  open(without_grain(), bare());
  utc = parse_utc("2026-11-09T07:00:00Z").value_or(Utc());
  studio->utc = utc;
  const Shot shot = shoot({0, 40}, 3000, {0, -90, 0});
  const sky::Luminary earthshine =
      sky::daylight_at(moon, sky::Ephemeris().at(BodyKind::moon, utc), shot.view.eye.position).companion;
  const double cosine = glm::dot(up_at({0, 40}), earthshine.direction);
  EXPECT_NEAR(earthshine.illuminance.g, 12, 7);
  EXPECT_NEAR(
      shot.light(80, 60).g / (0.16 * earthshine.illuminance.g * testing::hapke_reference(cosine, 1, cosine)),
      1, 0.03);
}

TEST_F(MoonGround, TracksLieAGaugeApartBehindAnEntityAndNotUnderOneThatFlew) {
  const LatLon site = place_with_sun(15);
  open(without_grain(), bare());
  const Shot plain = shoot(site, 8, {0, -90, 0});
  const auto light_across = [&](double height) {
    world::Tracks tracks{.gauge = 2, .width = 0.4};
    for (int north = -8; north < 0; ++north)
      tracks.points.push_back(to_planet(moon, {lunar_step(site, north, 0), height}));
    studio->world.entities.clear();
    studio->add(testing::plate(0.01), studio->pose(site, height, Datum::ground, {}));
    studio->world.entities[0].tracks = std::make_shared<world::Tracks>(tracks);
    const Shot shot = shoot(site, 8, {0, -90, 0});
    const auto share = [&](double north, double east) {
      return light_at(shot, lunar_step(site, north, east)) / light_at(plain, lunar_step(site, north, east));
    };
    return glm::dvec4(share(-2, -1), share(-2, 1), share(-2, 0), share(1, 1));
  };
  const glm::dvec4 driven = light_across(0);
  EXPECT_LT(std::max(driven.x, driven.y), 0.9);
  EXPECT_GT(std::min(driven.z, driven.w), 0.99);
  EXPECT_GT(light_across(5).y, 0.99);
}

}  // namespace lunar
}  // namespace
}  // namespace earthrise::render
