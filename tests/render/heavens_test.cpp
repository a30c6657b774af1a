// The Sun, the Moon, the Earth and the stars have their true places, sizes and light.

#include <numbers>

#include "render/heavens/globe_maps.h"
#include "sky/daylight.h"
#include "studio.h"

namespace earthrise::testing {
namespace {

double luminance_at(const Shot& shot, glm::ivec2 pixel) {
  const float* rgb = &shot.radiance.rgb.at(3 * (pixel.y * shot.view.width + pixel.x));
  return luminance(glm::dvec3{rgb[0], rgb[1], rgb[2]});
}

/// The light in a shot, above that of its top left corner.
struct Photometry {
  double lux = 0;
  glm::dvec3 direction{0};
  /// Pixels brighter than the threshold.
  int area = 0;
};

Photometry photometry_of(const Shot& shot, double threshold = 0) {
  const glm::dvec3 forward = shot.view.eye.parent_from_body * glm::dvec3(1, 0, 0);
  Photometry sum;
  for (int y = 0; y < shot.view.height; ++y) {
    for (int x = 0; x < shot.view.width; ++x) {
      const glm::dvec3 ray = optics::ray_through(shot.view, x + 0.5, y + 0.5);
      const double luminance = luminance_at(shot, {x, y}) - luminance_at(shot, {0, 0});
      const double lux =
          luminance * std::pow(optics::pixel_angle(shot.view), 2) * std::pow(glm::dot(ray, forward), 3);
      sum.lux += lux;
      sum.direction += ray * lux;
      sum.area += luminance > threshold ? 1 : 0;
    }
  }
  sum.direction = glm::normalize(sum.direction);
  return sum;
}

double degrees_between(const glm::dvec3& a, const glm::dvec3& b) { return glm::degrees(glm::distance(a, b)); }

// Directions and ranges at this site are SPICE's, with DE440.
constexpr LatLon apollo_17{20.1908, 30.7717};

optics::View from_apollo_17(const Studio& studio, double azimuth, double elevation, double fov, int side) {
  return view_of(studio.pose(apollo_17, 2, Datum::ground, {azimuth, elevation, 0}), fov, side, side);
}

TEST(SunDisc, AddsUpToTheSunsIlluminanceAtAnySize) {
  Studio studio({}, measuring(basic), BodyKind::moon);
  studio.utc = parse_utc("2026-01-01T12:00:00Z");
  const double lux = 128000 * std::pow(149597871 / 147421180.0, 2);
  for (const double fov : {1.0, 10.0, 40.0}) {
    const Shot shot = studio.shoot(from_apollo_17(studio, 191.7, 68.1, fov, 48));
    EXPECT_NEAR(photometry_of(shot).lux / lux, 1, 0.02) << fov;
  }
}

TEST(SunDisc, IsDarkerAtTheLimb) {
  Studio studio({}, measuring(basic), BodyKind::moon);
  studio.utc = parse_utc("2026-01-01T12:00:00Z");
  const Shot shot = studio.shoot(from_apollo_17(studio, 191.61551, 68.05907, 1, 101));
  // At 0.88 radii, by Eddington's law.
  EXPECT_NEAR(luminance_at(shot, {74, 50}) / luminance_at(shot, {50, 50}), (2 + 3 * 0.475) / 5, 0.03);
}

TEST(SunDisc, IsHiddenByTheEarthInALunarEclipse) {
  Studio studio({}, measuring(basic), BodyKind::moon);
  studio.utc = parse_utc("2025-09-07T18:12:00Z");
  const Photometry ring = photometry_of(studio.shoot(from_apollo_17(studio, 244.12445, 50.41468, 3, 96)));
  EXPECT_GT(ring.lux, 1);
  EXPECT_LT(ring.lux, 100);
}

TEST(SunGlare, ReachesIntoAPictureThatTheSunIsOutside) {
  for (const render::Quality& quality : {basic, high}) {
    Studio studio({}, quality, BodyKind::moon);
    studio.utc = parse_utc("2026-01-01T12:00:00Z");
    const optics::View whole = from_apollo_17(studio, 191.61551, 68.05907, 20, 96);
    const Shot with_sun = studio.shoot(whole);
    const Shot beside = studio.shoot(optics::widened(whole, {-64, 0}, {0, 0}));
    EXPECT_GT(beside.colour(0, 48).g, 30);
    for (int x = 0; x < 32; ++x) EXPECT_NEAR(beside.colour(x, 48).g, with_sun.colour(x + 64, 48).g, 1) << x;
  }
}

TEST(SunGlare, IsGoneWhenTheSunIsBelowTheHorizon) {
  Studio studio({}, basic, BodyKind::moon);
  studio.utc = parse_utc("2026-06-21T11:20:00Z");
  // The Sun is 1.64 degrees below it.
  const Pose eye = studio.pose({-89.45, 222.69}, 2, Datum::ground, {239.9348, 0, 0});
  EXPECT_EQ(studio.shoot(view_of(eye, 10, 32, 32)).colour(16, 12), glm::dvec3(0));
}

TEST(EarthDisc, HasThePlaceSizeAndLightThatItShould) {
  Studio studio({}, measuring(basic), BodyKind::moon);
  studio.utc = parse_utc("2026-08-12T18:10:00Z");
  const Shot full = studio.shoot(from_apollo_17(studio, 233.94631, 56.15032, 3, 120));
  glm::dvec3 sums(0);
  for (int i = 0; i < 120 * 120; ++i) {
    const glm::ivec2 pixel(i % 120, i / 120);
    if (luminance_at(full, pixel) > 600) sums += glm::dvec3(glm::dvec2(pixel) + 0.5, 1);
  }
  EXPECT_LT(glm::distance(glm::dvec2(sums) / sums.z, {60, 60}), 0.02 * 40);
  EXPECT_NEAR(std::sqrt(sums.z / std::numbers::pi) / 40, glm::degrees(6378.0 / 365585), 0.02);

  for (const char* utc : {"2026-08-12T18:10:00Z", "2026-08-16T03:00:00Z", "2026-08-20T09:00:00Z"}) {
    studio.utc = parse_utc(utc);
    const glm::dvec3 eye = to_planet(moon, {apollo_17, 0});
    const sky::Heavens heavens = sky::Ephemeris().at(BodyKind::moon, *studio.utc);
    const sky::Luminary earthlight = sky::daylight_at(moon, heavens, eye).companion;
    const glm::dvec3 way = glm::conjugate(planet_from_ned(apollo_17)) * earthlight.direction;
    const Shot shot = studio.shoot(from_apollo_17(studio, glm::degrees(std::atan2(way.y, way.x)),
                                                  glm::degrees(std::asin(-way.z)), 3, 32));
    EXPECT_NEAR(photometry_of(shot).lux / luminance(earthlight.illuminance), 1, 0.2) << utc;
  }
}

/// The figures are those of examples 47.a, 48.a and 53.a in Meeus, "Astronomical Algorithms". The eye is
/// above the air and looks straight up at the Moon, so that north is down and east is right.
class MoonDisc : public ::testing::Test {
 protected:
  static constexpr double distance_km = 368410 - 6577;
  static constexpr double radius_in_pixels = 1737.4 / distance_km * 100 / (0.35 * std::numbers::pi / 180);

  MoonDisc() { studio_.utc = parse_utc("1992-04-12T00:00:00Z"); }

  [[nodiscard]] Shot shoot(double fov, int side) {
    return studio_.shoot(view_of(make_pose(earth, {{13.768, -65.745}, 200e3}, {0, 90, 0}), fov, side, side));
  }

  Studio studio_{{}, measuring(basic)};
};

TEST_F(MoonDisc, HasTheSizeAndTheLitFractionOfTheAlmanac) {
  const Shot shot = shoot(0.7, 200);
  const double whole = std::numbers::pi * radius_in_pixels * radius_in_pixels;
  // Earthshine shows the rest.
  EXPECT_NEAR(photometry_of(shot, 0.005).area / whole, 1, 0.025);
  EXPECT_NEAR(photometry_of(shot, 5).area / whole, 0.6786, 0.02);
}

TEST_F(MoonDisc, IsAsBrightAsItsMagnitudeAtAnySize) {
  // Allen's law at a phase angle of 69.08 degrees, from -12.73 when full.
  const double lux = 2.54e-6 * std::pow(10, -0.4 * (-12.73 + 1.887)) * std::pow(384400 / distance_km, 2);
  for (const double fov : {0.7, 20.0}) EXPECT_NEAR(photometry_of(shoot(fov, 48)).lux / lux, 1, 0.2) << fov;
}

TEST_F(MoonDisc, ShowsItsSeasWhereItsLibrationAndTiltPutThem) {
  const Shot shot = shoot(0.7, 200);
  const auto brightness_of = [&](const LatLon& where) {
    // Towards the eye, the Moon's east and its north.
    const glm::dvec3 spot = glm::angleAxis(glm::radians(15.08), glm::dvec3(1, 0, 0)) *
                            glm::angleAxis(glm::radians(4.2), glm::dvec3(0, 1, 0)) *
                            up_at({where.lat, where.lon + 1.23});
    return luminance_at(shot, 100.0 + glm::dvec2(-spot.y, spot.z) * radius_in_pixels);
  };
  const double mare_crisium = brightness_of({17, 59});
  for (const LatLon shore : {LatLon{28, 59}, {17, 46}, {17, 74}})
    EXPECT_LT(mare_crisium, 0.75 * brightness_of(shore));
  EXPECT_LT(brightness_of({27, 18}), 0.6 * brightness_of({-27, 18}));
}

TEST(GlobeMap, IsPlainWithOneWarningIfItsImageIsMissing) {
  const TempDir empty;
  std::vector<std::string> lines;
  Log log([&](const std::string& line) { lines.push_back(line); });
  for (int i = 0; i < 2; ++i) EXPECT_EQ(render::load_globe_map(BodyKind::moon, log, empty / "maps").width, 1);
  ASSERT_EQ(lines.size(), 1U);
  EXPECT_NE(lines[0].find("clementine.jpg"), std::string::npos);
}

/// At the epoch J2000, when the sidereal time at Greenwich was 280.4606 degrees.
class StarField : public ::testing::Test {
 protected:
  static constexpr LatLon under_sirius{-16.7161, 101.2872 - 280.4606};
  static constexpr LatLon under_betelgeuse{7.4071, 88.7929 - 280.4606 + 360};

  [[nodiscard]] static Shot zenith(Studio& studio, const LatLon& where, double height, double fov = 1) {
    studio.utc = parse_utc("2000-01-01T12:00:00Z");
    return studio.shoot(view_of(make_pose(earth, {where, height}, {0, 90, 0}), fov, 24, 24));
  }
};

TEST_F(StarField, HasEachStarInItsPlaceWithTheFluxOfItsMagnitude) {
  Studio studio({}, measuring(basic));
  // Each step is a fifth of a pixel.
  for (int step = 0; step < 5; ++step) {
    const LatLon where{under_sirius.lat + 0.1 + step / 120.0, under_sirius.lon - 0.2 + step / 120.0};
    const Photometry sirius = photometry_of(zenith(studio, where, 400e3));
    EXPECT_NEAR(sirius.lux / (2.54e-6 * std::pow(10, 0.4 * 1.46)), 1, 0.025);
    EXPECT_LT(degrees_between(sirius.direction, up_at(under_sirius)), 0.02);
  }
  const Shot shot = zenith(studio, under_betelgeuse, 400e3);
  EXPECT_LT(degrees_between(photometry_of(shot).direction, up_at(under_betelgeuse)), 0.02);
  const float* middle = &shot.radiance.rgb[3 * (12 * 24 + 12)];
  EXPECT_GT(middle[0], 1.5 * middle[2]);
}

TEST_F(StarField, IsDimmedByTheAir) {
  Studio studio({}, measuring(basic));
  const double magnitudes = 2.5 * std::log10(photometry_of(zenith(studio, under_sirius, 400e3)).lux /
                                             photometry_of(zenith(studio, under_sirius, 100)).lux);
  // As observers find at sea level on clear nights.
  EXPECT_GT(magnitudes, 0.12);
  EXPECT_LT(magnitudes, 0.4);
}

TEST_F(StarField, ShowsAtTheExposureOfNightAndNotAtThatOfDay) {
  Studio studio({}, basic);
  EXPECT_GT(zenith(studio, under_sirius, 100, 3).colour(12, 12).g, 200);
  studio.world.environment.exposure.ev = 15;
  EXPECT_LE(zenith(studio, under_sirius, 100, 3).colour(12, 12).g, 1);
}

}  // namespace
}  // namespace earthrise::testing
