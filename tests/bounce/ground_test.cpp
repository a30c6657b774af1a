#include "bounce/errands.h"
#include "bounce/ground_light.h"
#include "bounce/pool.h"
#include "bounce/samples.h"
#include "support/files.h"
#include "support/rasters.h"
#include "support/rooms.h"

namespace earthrise::bounce {
namespace {

/// At 0 N, 0 E, where the planet's x is up, its y east and its z north.
class OnTheMoon : public ::testing::Test {
 protected:
  static constexpr glm::vec3 up{1, 0, 0};
  static constexpr glm::vec3 east{0, 1, 0};

  void load(const terrain::Regolith& regolith, const std::vector<terrain::Source>& rasters = {}) {
    ground_ = std::make_shared<const terrain::Ground>(
        terrain::Sources{.body = BodyKind::moon, .rasters = rasters, .regolith = regolith},
        terrain::GroundOptions(), log_);
  }

  static glm::dvec3 at_height(double height) { return {moon.equatorial_radius + height, 0, 0}; }
  static glm::dvec3 in_the_east(double elevation) {
    return {std::sin(glm::radians(elevation)), std::cos(glm::radians(elevation)), 0};
  }

  /// The middle probe of a level disc.
  Probe probe_of(float radius, double height, const glm::dvec3& light) {
    terrain::Relief relief(*ground_, terrain::Filter::bilinear, size_t{16} << 20);
    terrain::ReliefReader reader(relief);
    const Prop disc{std::make_shared<const model::Model>(testing::matte(testing::flat_disc(radius), 0.5F)),
                    glm::dmat4(glm::dmat3({0, 1, 0}, {0, 0, 1}, {1, 0, 0}))};
    const GroundLight found = ground_light_of({at_height(height), light, {disc}}, reader, shells_);
    return found.probes.at(found.probes.size() / 2);
  }

  static float lux_on(const Probe& probe, const glm::vec3& normal) {
    return glm::dot(glm::vec4(normal, 1) * probe, normal);
  }

  /// From a level plain of normal albedo 1, by the midpoint rule.
  static double hapke_lux_on(const glm::dvec3& normal, const glm::dvec3& light) {
    constexpr int steps = 200;
    double sum = 0;
    for (int i = 0; i < steps * steps; ++i) {
      const glm::dvec2 at = (glm::dvec2(glm::ivec2(i % steps, i / steps)) + 0.5) / double{steps};
      const double across = std::sqrt(1 - at.x * at.x);
      const glm::dvec3 way(-at.x, across * std::cos(2 * pi * at.y), across * std::sin(2 * pi * at.y));
      const glm::vec3 cosines(light.x, at.x, -glm::dot(way, light));
      sum += terrain::hapke_response(cosines.x, cosines.y, cosines.z) * std::max(glm::dot(way, normal), 0.0);
    }
    return sum * 2 * pi / (steps * steps);
  }

  testing::TempDir folder_;
  Log log_{[](const std::string& line) { ADD_FAILURE() << line; }};
  std::shared_ptr<const terrain::Ground> ground_;
  Shells shells_;
};

TEST_F(OnTheMoon, RegolithLightsMostTheSideThatFacesAwayFromTheSun) {
  load({.albedo = 0.1});
  for (const double elevation : {8.0, 40.0}) {
    const glm::dvec3 light = in_the_east(elevation);
    const Probe probe = probe_of(0.01F, 2, light);
    for (const glm::vec3& normal : {-up, -east, glm::normalize(-up - east)})
      EXPECT_NEAR(lux_on(probe, normal) / (0.1 * hapke_lux_on(normal, light)), 1, 0.08) << elevation;
    EXPECT_NEAR(lux_on(probe, east) / (0.1 * hapke_lux_on(east, light)), 1, 0.15) << elevation;
    EXPECT_GT(lux_on(probe, -east), 1.4 * lux_on(probe, east));
    EXPECT_LT(lux_on(probe, up), 0.02 * lux_on(probe, -up));
  }
}

TEST_F(OnTheMoon, AnEntitysOwnShadowTakesItsFormFactorFromTheUnderside) {
  load({.is_lambert = true, .albedo = 0.3});
  for (const float radius : {0.01F, 1.0F, 2.0F, 4.0F})
    EXPECT_NEAR(lux_on(probe_of(radius, 2, up), -up), 0.3 * 4 / (4 + radius * radius), 0.006) << radius;
}

TEST_F(OnTheMoon, FromOrbitTheGroundIsADiscAndByNightItIsDark) {
  load({.is_lambert = true, .albedo = 0.3});
  // The sine of the Moon's angular radius is 1/2. By the midpoint rule over the rings of its disc:
  double lux = 0;
  for (int i = 0; i < 1000; ++i) {
    const double sine = std::sqrt((i + 0.5) / 1000) / 2;
    lux += 0.3 * std::cos(std::asin(2 * sine) - std::asin(sine)) / 4 / 1000;
  }
  EXPECT_NEAR(lux_on(probe_of(1, moon.equatorial_radius, up), -up) / lux, 1, 0.04);
  EXPECT_EQ(lux_on(probe_of(1, 2, in_the_east(-10)), -up), 0);
}

TEST_F(OnTheMoon, TheSunlitWallsOfABowlLightWhatStandsInItsShadow) {
  // 200 m wide and 40 m deep, which is part of a sphere of 145 m.
  constexpr double degree = 30323.35;
  const auto bowl = [](double lon, double lat) {
    const double across = std::min(std::hypot(lon, lat) * degree, 100.0);
    return 105 - std::sqrt(145 * 145 - across * across);
  };
  const testing::RasterSpec spec{
      .width = 300, .height = 300, .crs = "IAU_2015:30100", .bounds = {-0.005, -0.005, 0.005, 0.005}};
  load({.is_lambert = true, .albedo = 0.8}, {{testing::write_dem(folder_ / "bowl.tif", spec, bowl)}});
  const double walls = 4 * 0.04 / (1 + 4 * 0.04);
  const double lux = std::sin(glm::radians(15.0)) * 0.8 * walls * (1 - walls) / (1 - 0.8 * walls);
  const Probe probe = probe_of(0.01F, -39.5, in_the_east(15));
  EXPECT_NEAR(lux_on(probe, up) / lux, 1, 0.1);
  EXPECT_NEAR(lux_on(probe, -up) / (0.8 * lux), 1, 0.15);
  EXPECT_GT(lux_on(probe, -east), 4 * lux_on(probe, east));
}

TEST_F(OnTheMoon, APoolReturnsTheAlbedoOfItsBeamAndRegolithSendsItBackToTheLamp) {
  query::Rays rays(log_);
  const glm::vec3 axis = in_the_east(-20);
  const auto candela_towards = [&](const glm::vec3& way) {
    const Lamp lamp{
        .axis = axis, .inverse_range_squared = 1e-6F, .outer_chord = 0.1F, .edge_sharpness = 1e4F};
    double candela = 0;
    for (const PoolPatch& found : pool_of({at_height(2), lamp, 4, {}, ground_}, rays, shells_).patches) {
      EXPECT_NEAR(found.patch.position.x, -2, 0.01);
      EXPECT_FALSE(found.sees_land) << "a plain does not light itself";
      candela += found.patch.candela.g * std::max(glm::dot(found.patch.axis, way), 0.0F);
    }
    return candela;
  };
  const double lumens = pi * 0.1 * 0.1;
  load({.is_lambert = true, .albedo = 0.2});
  EXPECT_NEAR(candela_towards(up) / (0.2 * lumens / pi), 1, 0.01);
  load({.albedo = 0.2});
  const auto by_hapke = [&](const glm::vec3& way) {
    return 0.2 * lumens / -axis.x * way.x * terrain::hapke_response(-axis.x, way.x, glm::dot(way, -axis));
  };
  for (const double elevation : {90.0, 130.0})
    EXPECT_NEAR(candela_towards(in_the_east(elevation)) / by_hapke(in_the_east(elevation)), 1, 0.3)
        << elevation;
  EXPECT_GT(candela_towards(in_the_east(140)), 1.5 * candela_towards(in_the_east(40)));
}

TEST(Errands, TheLastAnswerStandsInUntilTheNextIsReadyAndAFailureIsLoggedOnce) {
  std::vector<std::string> warnings;
  Log log([&](const std::string& line) { warnings.push_back(line); });
  std::promise<void> gate;
  auto workers = std::make_unique<WorkQueue>(1);
  Errands<int, int> squares(*workers, log, [&](const int& number) {
    if (number == 3) gate.get_future().wait();
    if (number < 0) throw InputError("negative");
    return number * number;
  });
  const auto settled = [&](int number) {
    while (true) {
      const int* answer = squares.ask(7, number);
      if (squares.end_frame().stale == 0) return *answer;
      squares.wait(std::chrono::steady_clock::now() + std::chrono::seconds(1));
    }
  };
  EXPECT_EQ(squares.ask(7, 2), nullptr);
  EXPECT_EQ(squares.end_frame().absent, 1);
  EXPECT_EQ(settled(2), 4);
  EXPECT_EQ(*squares.ask(7, 3), 4);
  EXPECT_EQ(squares.end_frame().stale, 1);
  gate.set_value();
  EXPECT_EQ(settled(5), 25);
  EXPECT_EQ(settled(-1) + settled(-2), 0);
  EXPECT_THAT(warnings, ::testing::ElementsAre(::testing::HasSubstr("negative")));
  workers.reset();
}

}  // namespace
}  // namespace earthrise::bounce
