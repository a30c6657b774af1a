// Lights give the illuminance, and light points the flux, that their candela and the air say.

#include <google/protobuf/text_format.h>

#include "command/schema.pb.h"
#include "studio.h"
#include "support/rasters.h"
#include "world/world.h"

namespace earthrise::testing {
namespace {

render::Quality measuring_lights(render::Quality quality) {
  quality.film = render::Film::radiance;
  return quality;
}

/// A moonless night at 0 N, 0 E. Places are metres north, east and up from the ellipsoid there.
class Night {
 public:
  explicit Night(const render::Quality& quality, const std::vector<std::filesystem::path>& rasters = {})
      : studio(rasters, quality) {
    studio.utc = parse_utc("2026-06-15T00:00:00Z");
  }

  [[nodiscard]] static Pose at(const glm::dvec3& place, const Attitude& attitude = {}) {
    return make_pose(earth, {{place.x / 110574.3, place.y / 111319.5}, place.z}, attitude);
  }

  /// Adds to the others, with the words of a Light command.
  void add(const glm::dvec3& place, const std::string& words) {
    const Geodetic where = to_geodetic(earth, at(place).position);
    add(fmt::format("datum: ENTITY_DATUM_ELLIPSOID pos {{ lat: {} lon: {} height: {} }} {}", where.where.lat,
                    where.where.lon, place.z, words));
  }
  void add(const std::string& words) {
    command::Command command;
    ASSERT_TRUE(google::protobuf::TextFormat::ParseFromString("light { " + words + " }", &command)) << words;
    world_->apply(command, {});
    studio.world.lights = world_->snapshot()->lights;
  }
  void add_point(const glm::dvec3& place, const std::string& words) {
    add(place, "type: LIGHT_TYPE_LIGHT_POINT " + words);
  }
  void clear() {
    world_ =
        std::make_unique<world::World>(std::span<const command::Command>(), terrain::GroundOptions(), log_);
    studio.world.lights = nullptr;
  }

  /// White and Lambert, across the way north.
  void add_wall(const glm::dvec3& middle, double side) {
    studio.add(plate(side), at(middle));
    studio.world.entities.back().shading = model::Shading::lambert;
  }

  /// The green radiance that the lights add to each pixel.
  [[nodiscard]] std::vector<double> added_light(const optics::View& view) {
    const media::Radiance lit = studio.shoot(view).radiance;
    const auto lights = std::exchange(studio.world.lights, nullptr);
    dark = studio.shoot(view);
    studio.world.lights = lights;
    std::vector<double> added;
    for (size_t i = 1; i < lit.rgb.size(); i += 3) added.push_back(lit.rgb[i] - dark.radiance.rgb[i]);
    return added;
  }

  /// Green lux at the eye: that radiance times each pixel's solid angle.
  [[nodiscard]] double lux_at_eye(const optics::View& view) {
    const std::vector<double> added = added_light(view);
    const glm::dvec3 ahead = view.eye.parent_from_body * glm::dvec3(1, 0, 0);
    double lux = 0;
    for (int y = 0; y < view.height; ++y) {
      for (int x = 0; x < view.width; ++x)
        lux += added[y * view.width + x] *
               std::pow(glm::dot(ahead, optics::ray_through(view, x + 0.5, y + 0.5)), 3);
    }
    return lux * std::pow(optics::pixel_angle(view), 2);
  }

  Studio studio;
  /// The last view measured, without the lights.
  Shot dark;

 private:
  Log log_{[](const std::string&) {}};
  std::unique_ptr<world::World> world_ =
      std::make_unique<world::World>(std::span<const command::Command>(), terrain::GroundOptions(), log_);
};

/// With about the pixels of a 1280 by 720 picture 60 degrees wide.
optics::View close_look(const glm::dvec3& place, const Attitude& attitude = {}) {
  return view_of(Night::at(place, attitude), 3.3, 64, 64);
}

glm::dvec3 brightest_of(const Shot& shot) {
  glm::dvec3 brightest(0);
  for (int y = 0; y < shot.view.height; ++y) {
    for (int x = 0; x < shot.view.width; ++x) {
      if (glm::length(shot.colour(x, y)) > glm::length(brightest)) brightest = shot.colour(x, y);
    }
  }
  return brightest;
}

/// Calls `check` with the place of each pixel on the surface of this label, and with its added radiance.
void for_each_lit(Night& night, const optics::View& view, uint32_t label,
                  const std::function<void(const glm::dvec3&, double)>& check) {
  const std::vector<double> added = night.added_light(view);
  int count = 0;
  for (int y = 0; y < view.height; ++y) {
    for (int x = 0; x < view.width; ++x) {
      if (night.dark.label(x, y) != label) continue;
      // The planet's x is up here, its y east and its z north.
      const glm::dvec3 point = night.dark.point(x, y);
      check({point.z, point.y, point.x - earth.equatorial_radius}, added[y * view.width + x]);
      if (::testing::Test::HasFatalFailure()) return;
      ++count;
    }
  }
  EXPECT_GT(count, 500);
}

std::vector<std::filesystem::path> grey_ground(const TempDir& folder,
                                               const std::function<double(double)>& height) {
  const RasterSpec around{.width = 400, .height = 400, .bounds = {-0.02, -0.02, 0.02, 0.02}};
  return {
      write_dem(folder / "ground.tif", around, [&](double, double lat) { return height(lat * 110574.3); }),
      write_imagery(folder / "grey.tif", around,
                    [](double, double) { return std::array<uint8_t, 3>{128, 128, 128}; })};
}

class Lamplight : public ::testing::TestWithParam<render::Quality> {};

TEST_P(Lamplight, APointLightFallsOffWithTheSquareOfDistance) {
  Night night(measuring_lights(GetParam()));
  night.add_wall({30, 0, 500}, 200);
  const glm::dvec3 lamp(26, -10, 502);
  night.add(lamp, "intensity: 5000 range: 1000");
  for_each_lit(night, view_of(Night::at({0, 0, 500}), 90, 64, 48), 2,
               [&](const glm::dvec3& place, double radiance) {
                 const double distance = glm::distance(place, lamp);
                 const double lux = 5000 * (4 / distance) / (distance * distance);
                 ASSERT_NEAR(radiance * std::numbers::pi / lux, 1, 0.015) << distance;
               });
}

TEST_P(Lamplight, ManyLampsAddUpOnTheGround) {
  const TempDir folder;
  Night night(measuring_lights(GetParam()), grey_ground(folder, [](double) { return 100; }));
  const double level = night.studio.ground().at({0, 0}).height_ellipsoid;
  const optics::View view = view_of(Night::at({0, 0, level + 120}, {0, -60, 0}), 50, 96, 64);
  // Whatever the ground's colour, this is what a lux on it gives.
  night.add("type: LIGHT_TYPE_DIRECTIONAL illuminance: 1");
  const std::vector<double> per_lux = night.added_light(view);
  night.clear();
  std::vector<glm::dvec3> lamps;
  for (int i = 0; i < 100; ++i) {
    lamps.emplace_back(glm::dvec2(glm::ivec2(i / 10, i % 10 - 5)) * 15.0, level + 20);
    night.add(lamps.back(), "intensity: 1000 range: 30");
  }
  size_t pixel = 0;
  glm::dvec3 sums(0);
  for_each_lit(night, view, 1, [&](const glm::dvec3& place, double radiance) {
    double lux = 0;
    for (const glm::dvec3& lamp : lamps) {
      const double distance = glm::distance(place, lamp);
      lux += 1000 * 20 / std::pow(distance, 3) * std::pow(std::max(1 - std::pow(distance / 30, 4), 0.0), 2);
    }
    const double error = radiance / per_lux[pixel++] - lux;
    sums += glm::dvec3(lux, error, std::abs(error));
  });
  EXPECT_LT(std::abs(sums.y), 0.02 * sums.x);
  EXPECT_LT(sums.z, 0.05 * sums.x);
}

INSTANTIATE_TEST_SUITE_P(Presets, Lamplight, ::testing::Values(basic, high),
                         [](const auto& each) { return std::string(each.param.name); });

TEST(SpotLight, IsWholeInsideItsConeHalfAtItsEdgeAndNothingOutside) {
  Night night(measuring_lights(basic));
  night.add_wall({30, 0, 500}, 200);
  night.add({0, 0, 500}, "intensity: 9000 range: 1000 cone: 40 softness: 0.25");
  for_each_lit(night, view_of(Night::at({0, 0, 500}), 70, 96, 96), 2,
               [](const glm::dvec3& place, double radiance) {
                 const double angle = std::atan2(std::hypot(place.y, place.z - 500), 30);
                 const double share = radiance * std::numbers::pi / (10 * std::pow(std::cos(angle), 3));
                 const double degrees = glm::degrees(angle);
                 if (degrees > 14.9 && degrees < 25.2 && std::abs(degrees - 20) > 0.1) return;
                 ASSERT_NEAR(share, degrees < 15 ? 1 : (degrees > 25 ? 0 : 0.5), 0.025) << degrees;
               });
}

TEST(DirectionalAndAmbientLights, AddByTheirCosines) {
  Night night(measuring_lights(basic));
  night.add_wall({10, 0, 500}, 100);
  night.add("type: LIGHT_TYPE_AMBIENT illuminance: 3");
  for (const int heading : {0, 60, -60, 180})
    night.add(
        fmt::format("type: LIGHT_TYPE_DIRECTIONAL illuminance: 10 rot {{ heading: {} pitch: 0 }}", heading));
  EXPECT_NEAR(night.added_light(close_look({0, 0, 500})).at(2080) * std::numbers::pi, 3 + 10 + 5 + 5, 0.2);
}

TEST(DirectionalAndAmbientLights, SetTheExposureSoThatAGreyWallStaysGrey) {
  Night night(basic);
  night.studio.add(plate(100, {0.2, 0.2, 0.2, 1}), Night::at({10, 0, 500}));
  for (const std::string words : {"AMBIENT", "DIRECTIONAL rot { pitch: -45 }"}) {
    for (const int lux : {100, 50000}) {
      night.clear();
      night.add(fmt::format("illuminance: {} type: LIGHT_TYPE_{}", lux, words));
      EXPECT_NEAR(night.studio.shoot(close_look({0, 0, 500})).colour(32, 32).g, 120, 75) << words << lux;
    }
  }
}

TEST(LightPoint, FollowsAllardsLawFromAFewMetresToMiles) {
  Night night(measuring_lights(basic));
  for (const double visibility : {2000.0, 30000.0}) {
    night.studio.world.environment.visibility = visibility;
    // Visibility is stated at sea level, so the way keeps close to it.
    const double sea = night.studio.ground().ellipsoid_height({0, 0}, 0, Datum::sea_level);
    for (const double range : {6.0, 100.0, 1000.0, 3000.0}) {
      night.clear();
      night.add_point({range, 0, sea + 3}, "intensity: 10000");
      const double allard = 10000 * std::exp(-std::log(20.0) * range / visibility) / (range * range);
      EXPECT_NEAR(night.lux_at_eye(close_look({0, 0, sea + 3})) / allard, 1, 0.04)
          << range << " " << visibility;
    }
  }
}

TEST(LightPoint, HasTheSameFluxInTheCornerOfAWideView) {
  Night night(measuring_lights(high));
  night.add_point({100, 110, 560}, "intensity: 1000");
  const double lux = 1000.0 / (100 * 100 + 110 * 110 + 60 * 60);
  EXPECT_NEAR(night.lux_at_eye(view_of(Night::at({0, 0, 500}), 110, 96, 64)) / lux, 1, 0.04);
}

TEST(LightPoint, GrowsToItsTrueSizeNearby) {
  Night night(measuring_lights(basic));
  night.add_point({20, 0, 500}, "intensity: 100 size: 0.5");
  const optics::View view = close_look({0, 0, 500});
  const double luminance = 100 / (std::numbers::pi * 0.25 * 0.25);
  const auto pixels =
      std::ranges::count_if(night.added_light(view), [&](double each) { return each > luminance / 2; });
  EXPECT_NEAR(2 * std::sqrt(static_cast<double>(pixels) / std::numbers::pi) * 20 * optics::pixel_angle(view),
              0.5, 0.01);
}

TEST(LightPoint, HasSixSteps) {
  Night night(measuring_lights(basic));
  night.add_point({100, 0, 500}, "name: 'edge' intensity: 10000");
  const double full = night.lux_at_eye(close_look({0, 0, 500}));
  int step = 0;
  for (const double share : {0.0, 0.01, 0.03, 0.1, 0.3, 1.0}) {
    night.add(fmt::format("name: 'edge' step: {}", step++));
    EXPECT_NEAR(night.lux_at_eye(close_look({0, 0, 500})) / full, share, 1e-3);
  }
}

TEST(LightPoint, IsHalfAsBrightAtTheEdgeOfItsLobeAndUnseenFromBehind) {
  Night night(measuring_lights(basic));
  for (const auto& [heading, pitch, share] :
       {std::tuple(180, 0, 1.0), {170, 0, 0.5}, {180, 4, 0.5}, {155, 0, 0.0}, {0, 0, 0.0}}) {
    night.clear();
    night.add_point({100, 0, 500}, fmt::format("intensity: 10000 lobe {{ horizontal: 20 vertical: 8 }} "
                                               "rot {{ heading: {} pitch: {} }}",
                                               heading, pitch));
    EXPECT_NEAR(night.lux_at_eye(close_look({0, 0, 500})), share, 0.04) << heading << " " << pitch;
  }
}

TEST(LightPoint, FlashesByRunTime) {
  Night night(basic);
  night.add_point({100, 0, 500}, "period: 2 duty: 0.25");
  for (const auto& [seconds, lit] : {std::pair(0.0, true), {0.6, false}, {1.9, false}, {1000.4, true}}) {
    night.studio.now = from_seconds(seconds);
    EXPECT_EQ(brightest_of(night.studio.shoot(close_look({0, 0, 500}))).g > 200, lit) << seconds;
  }
}

class ShownPoint : public ::testing::TestWithParam<render::Quality> {};

TEST_P(ShownPoint, KeepsItsBrightnessAsItCrossesAPixel) {
  Night night(GetParam());
  night.add_wall({3000, 0, 500}, 1000);
  for (const double candela : {0.5, 30.0, 10000.0}) {
    night.clear();
    night.add_point({1000, 0, 500}, fmt::format("intensity: {}", candela));
    std::vector<optics::View> views;
    for (const double pitch : {0.0, 0.25, 0.5}) {
      for (const double heading : {0.0, 0.25, 0.5})
        views.push_back(close_look({0, 0, 500}, {heading * 3.3 / 64, pitch * 3.3 / 64, 0}));
    }
    std::vector<double> sums;
    for (const Shot& shot : night.studio.shoot_all(views)) {
      const auto emitted = [&](int x, int y) { return std::pow(shot.colour(x, y).g / 255, 2.2); };
      double& sum = sums.emplace_back();
      for (int i = 0; i < 256; ++i) sum += emitted(24 + i % 16, 24 + i / 16) - emitted(i % 16, i / 16);
    }
    const auto [least, most] = std::ranges::minmax(sums);
    EXPECT_GT(least, 0.05) << candela;
    EXPECT_LT((most - least) / (most + least), 0.05) << candela;
  }
}

TEST_P(ShownPoint, StaysRedHoweverBrightByNightAndByDay) {
  Night night(GetParam());
  for (int i = 0; i < 8; ++i)
    night.add_point({300, 0.02 * i, 500}, "intensity: 30000 colour { red: 1 green: 0.02 blue: 0.01 }");
  for (const char* time : {"2026-06-15T00:00:00Z", "2026-06-15T12:00:00Z"}) {
    night.studio.utc = parse_utc(time);
    const glm::dvec3 colour = night.studio.shoot(close_look({0, 0, 500})).colour(32, 32);
    EXPECT_GT(colour.r, 220) << time;
    EXPECT_LT(std::max(colour.g, colour.b), 70) << time;
  }
}

TEST_P(ShownPoint, IsWholeOnTheGroundAndHiddenBehindAWallOrAHill) {
  const TempDir folder;
  Night night(GetParam(), grey_ground(folder, [](double north) {
                return 100 + std::max(30 - std::abs(north - 1500) / 5, 0.0);
              }));
  const double level = night.studio.ground().at({0, 0}).height_ellipsoid;
  const auto brightness = [&](const glm::dvec3& place) {
    night.clear();
    night.add_point(place, "intensity: 100");
    return brightest_of(night.studio.shoot(close_look({0, 0, level + 3}))).g;
  };
  EXPECT_GT(brightness({1000, 0, level}), 200);
  EXPECT_GT(brightness({1000, 0, level - 0.5}), 200);
  EXPECT_LT(brightness({1900, 0, level + 1}), 60);
  night.add_wall({500, 0, level + 5}, 10);
  EXPECT_GT(brightness({500, 0, level + 5}), 200);
  EXPECT_LT(brightness({520, 0, level + 5}), 60);
}

INSTANTIATE_TEST_SUITE_P(Presets, ShownPoint, ::testing::Values(render::qualities[1], high),
                         [](const auto& each) { return std::string(each.param.name); });

class LandingLight : public ::testing::TestWithParam<render::Quality> {
 protected:
  /// Calls `check` with each place on the ground in a beam from 4 m up, and with the share of its light that
  /// shadows leave.
  void for_each_share(const Pose& eye, const std::function<void(const glm::dvec3&, double)>& check) {
    const optics::View view = view_of(eye, 40, 128, 128);
    const std::string beam = "intensity: 300000 cone: 30 range: 2000 rot { pitch: -3 } shadows: ";
    night_.clear();
    night_.add({0, 0, level_ + 4}, beam + "false");
    const std::vector<double> whole = night_.added_light(view);
    night_.clear();
    night_.add({0, 0, level_ + 4}, beam + "true");
    size_t pixel = 0;
    int checked = 0;
    for_each_lit(night_, view, 1, [&](const glm::dvec3& place, double radiance) {
      while (night_.dark.survey.labels[pixel] != 1) ++pixel;
      const double unshaded = whole[pixel++];
      if (unshaded < 1e-4) return;
      check(place - glm::dvec3(0, 0, level_), radiance / unshaded);
      ++checked;
    });
    EXPECT_GT(checked, 500);
  }

  TempDir folder_;
  /// Level, with a ridge 24 m high at 600 m to the north, and then a long slope up from 900 m.
  Night night_{measuring_lights(GetParam()), grey_ground(folder_, [](double north) {
                 return 100 + std::max({0.0, 24 - std::abs(north - 600) / 5, (north - 900) / 10});
               })};
  double level_ = night_.studio.ground().at({0, 0}).height_ellipsoid;
};

TEST_P(LandingLight, GrazesLevelGroundWithNoAcne) {
  for_each_share(Night::at({-20, 0, level_ + 50}, {0, -25, 0}), [](const glm::dvec3& place, double share) {
    if (place.x < 450) {
      ASSERT_NEAR(share, 1, 0.01) << place.x;
    }
  });
}

TEST_P(LandingLight, CastsAWallsShadowWhereSimilarTrianglesPutIt) {
  // Its top is 2 m up, so its shadow ends twice as far from the lamp as it stands.
  night_.add_wall({40, 0, level_}, 4);
  int shaded = 0;
  for_each_share(Night::at({65, 0, level_ + 80}, {0, -90, 0}), [&](const glm::dvec3& place, double share) {
    const double across = std::abs(place.y) / place.x * 20;
    if (place.x > 42 && place.x < 70 && across < 0.85) {
      ASSERT_LT(share, 0.01) << place.x << " " << place.y;
      ++shaded;
    } else if (place.x < 39 || place.x > 84 || across > 1.15) {
      ASSERT_GT(share, 0.99) << place.x << " " << place.y;
    }
  });
  EXPECT_GT(shaded, 100);
}

TEST_P(LandingLight, IsBlockedByARidgeThatIsOutOfView) {
  // The ray over the crest rises 20 m in 600, and meets the slope at 1,410 m.
  glm::ivec2 counts(0);
  for_each_share(Night::at({1350, 0, level_ + 700}, {0, -90, 0}), [&](const glm::dvec3& place, double share) {
    if (place.x < 1220) {
      ASSERT_LT(share, 0.01) << place.x;
      ++counts.x;
    }
    if (place.x > 1480) {
      ASSERT_GT(share, 0.99) << place.x;
      ++counts.y;
    }
  });
  EXPECT_GT(std::min(counts.x, counts.y), 100);
}

TEST_P(LandingLight, IsNotShadedByTheEntityThatCarriesIt) {
  model::Model housing = plate(4);
  housing.lights.push_back({.kind = model::LightKind::spot,
                            .position = {-1, 0, 0},
                            .intensity = 900,
                            .range = 1000,
                            .shadows = true});
  night_.studio.add(std::move(housing), Night::at({1, 0, 500}));
  night_.add_wall({30, 0, 500}, 100);
  const Shot shot = night_.studio.shoot(close_look({5, 0, 500}));
  EXPECT_NEAR(shot.radiance.rgb.at(3 * 2080 + 1) * std::numbers::pi, 1, 0.02);
}

INSTANTIATE_TEST_SUITE_P(Presets, LandingLight, ::testing::Values(render::qualities[1], high),
                         [](const auto& each) { return std::string(each.param.name); });

}  // namespace
}  // namespace earthrise::testing
