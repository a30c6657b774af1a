#include "sky/atmosphere.h"

#include <gtest/gtest.h>

#include <numbers>
#include <random>

#include "sky/adaptation.h"

namespace earthrise::sky {
namespace {

/// The sky's illuminance at sea level in one colour, from photons followed through flat air (Woodcock's
/// tracking).
double traced_skylight(const Atmosphere& air, int colour, double cos_sun) {
  constexpr int photons = 20000;
  std::mt19937 random(colour);
  std::uniform_real_distribution<double> chance;
  const auto turned = [&](double rise, double cosine) {
    return rise * cosine + std::sqrt(std::max((1 - rise * rise) * (1 - cosine * cosine), 0.0)) *
                               std::cos(2 * std::numbers::pi * chance(random));
  };
  const double most = rayleigh[colour] + air.haze()[colour];
  const double top = air.haze()[colour] > 1 ? 30 : 50;
  int arrivals = 0;
  for (int i = 0; i < photons; ++i) {
    double height = top;
    double rise = -cos_sun;
    for (bool direct = true; height <= top;) {
      height -= rise * std::log(1 - chance(random)) / most;
      if (height <= 0) {
        arrivals += direct ? 0 : 1;
        if (chance(random) > ground_albedo) break;
        height = 0;
        rise = std::sqrt(chance(random));
        direct = false;
        continue;
      }
      const double molecules = rayleigh[colour] * std::exp(-height / scale_heights.x);
      const double haze = air.haze()[colour] * std::exp(-height / scale_heights.y);
      const double absorbers = ozone[colour] * std::max(1 - std::abs(height - 25) / 15, 0.0);
      const double hit = chance(random) * most;
      if (hit > molecules + haze + absorbers) continue;
      if (hit > molecules + haze * haze_albedo(air.haze())) break;
      const double even = 2 * chance(random) - 1;
      const double root = std::cbrt(2 * even + std::sqrt(4 * even * even + 1));
      constexpr double g = haze_asymmetry;
      rise =
          turned(rise, hit < molecules ? root - 1 / root
                                       : (1 + g * g - std::pow((1 - g * g) / (1 + g * even), 2)) / (2 * g));
      direct = false;
    }
  }
  return cos_sun * arrivals / photons;
}

TEST(Atmosphere, SkylightIsThatOfPhotonsTracedThroughTheSameAir) {
  for (const std::optional<double> visibility : {std::optional<double>(), {20e3}, {5e3}, {1e3}}) {
    const Atmosphere air(visibility);
    for (const float cos_sun : {0.866F, 0.35F}) {
      for (const int colour : {0, 2}) {
        EXPECT_NEAR(air.skylight(0, cos_sun)[colour] / traced_skylight(air, colour, cos_sun), 1, 0.15)
            << visibility.value_or(0) << " m, cosine " << cos_sun << ", colour " << colour;
      }
    }
  }
}

TEST(Atmosphere, SunlightFadesWithKastenAndYoungsAirMass) {
  const Atmosphere air(1e6);
  const double overhead = std::log(air.transmittance(0, 1).b);
  for (const double elevation : {30.0, 10.0, 5.0}) {
    const double sine = std::sin(glm::radians(elevation));
    const double air_mass = 1 / (sine + 0.50572 * std::pow(elevation + 6.07995, -1.6364));
    EXPECT_NEAR(std::log(air.transmittance(0, static_cast<float>(sine)).b) / overhead / air_mass, 1, 0.03)
        << elevation;
  }
}

TEST(Atmosphere, TwilightHasTheAlmanacsIlluminance) {
  // The Explanatory Supplement to the Astronomical Almanac gives these lux, which vary threefold with the
  // weather.
  const Atmosphere air;
  for (const auto& [elevation, lux] : {std::pair{0.0, 750.0}, {-6.0, 3.4}, {-12.0, 0.008}}) {
    const double given =
        128000 * luminance(air.skylight(0, static_cast<float>(std::sin(glm::radians(elevation)))));
    EXPECT_LT(std::abs(std::log(given / lux)), std::log(3)) << given << " at " << elevation;
  }
}

TEST(Daylight, TheMoonHidesTheSunOnThePathOfATotalEclipseAndPartlyBesideIt) {
  // NASA's greatest eclipse of 8 April 2024. Houston, at 18:40, had 94% of the disc covered.
  const auto share = [](const LatLon& where, const char* utc) {
    return uneclipsed_share(BodyKind::earth, Ephemeris().at(BodyKind::earth, *parse_utc(utc)),
                            to_planet(earth, {where, 0}));
  };
  EXPECT_EQ(share({25.29, -104.14}, "2024-04-08T18:17:16Z"), 0);
  EXPECT_NEAR(share({29.76, -95.37}, "2024-04-08T18:40:00Z"), 0.06, 0.015);
  EXPECT_EQ(share({29.76, -95.37}, "2024-04-09T18:40:00Z"), 1);
}

TEST(Daylight, ExposureChangesSmoothlyThroughADayAndItsNight) {
  const Atmosphere air;
  const Ephemeris ephemeris;
  const glm::dvec3 eye = to_planet(earth, {{45, 0}, 1000});
  std::vector<double> stops;
  for (int minute = 0; minute < 24 * 60; ++minute) {
    const Heavens heavens = ephemeris.at(BodyKind::earth, {parse_utc("2026-03-28")->seconds + 60.0 * minute});
    stops.push_back(std::log2(adapted_illuminance(earth, air, daylight_at(earth, heavens, eye), eye, {})));
    ASSERT_LT(std::abs(stops.back() - stops[std::max(minute - 1, 0)]), 0.35) << minute;
  }
  EXPECT_GT(stops[12 * 60] - stops[0], 15);
}

TEST(Daylight, AnEyeInALunarShadowAdaptsByManyStopsAndWithoutAJump) {
  const Atmosphere air;
  const Heavens heavens = Ephemeris().at(BodyKind::moon, *parse_utc("2026-12-14T00:00:00Z"));
  const glm::dvec3 eye = to_planet(moon, {{-89.9, 0}, 2});
  const auto stops = [&](double clearance) {
    return std::log2(
        adapted_illuminance(moon, air, daylight_at(moon, heavens, eye), eye, {.clearance = clearance}));
  };
  EXPECT_GT(stops(2) - stops(-20), 5);
  for (int i = -200; i < 100; ++i) ASSERT_LT(std::abs(stops(0.01 * i) - stops(0.01 * (i + 1))), 0.2) << i;
}

}  // namespace
}  // namespace earthrise::sky
