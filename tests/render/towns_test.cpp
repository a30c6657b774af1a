#include "render/towns/towns.h"

#include <numeric>

#include "scene/scene.h"
#include "studio.h"
#include "support/rasters.h"
#include "world/world.h"

namespace earthrise::testing {
namespace {

constexpr LatLon paris{48.86, 2.35};
constexpr Attitude downwards{0, -90, 0};

using TownLight = std::vector<double>;

double mean_light(const TownLight& light) {
  return std::reduce(light.begin(), light.end()) / static_cast<double>(light.size());
}

/// The light that is in one and not in the other, as a share of all in both.
double share_apart(const TownLight& a, const TownLight& b) {
  const double apart = std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0, std::plus(),
                                             [](double x, double y) { return std::abs(x - y); });
  return apart / static_cast<double>(a.size()) / (mean_light(a) + mean_light(b));
}

/// The means of squares of `block` pixels, in a square picture.
TownLight in_blocks(const TownLight& light, size_t block) {
  const auto side = static_cast<size_t>(std::sqrt(light.size()));
  TownLight means(light.size() / (block * block));
  for (size_t i = 0; i < light.size(); ++i)
    means[i / side / block * (side / block) + i % side / block] +=
        light[i] / static_cast<double>(block * block);
  return means;
}

class CityLights : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(render::packaged_night_map)) GTEST_SKIP() << "needs marble-qt-data";
  }

  /// At midnight in Greenwich, with a new Moon.
  void build(const RasterSpec& spec, const std::function<double(double, double)>& height,
             render::Quality quality = render::qualities[1]) {
    quality.film = render::Film::radiance;
    studio_.emplace(std::vector{write_dem(folder_ / fmt::format("{}.tif", ++built_), spec, height)}, quality);
    studio_->utc = parse_utc("2026-01-18T00:00:00Z");
  }
  void build_plain(double height = 50, const render::Quality& quality = render::qualities[1]) {
    build(
        {.width = 72, .height = 36, .bounds = {-180, -90, 180, 90}}, [&](double, double) { return height; },
        quality);
  }

  /// Straight down on a square of ground, `metres` wide.
  [[nodiscard]] optics::View over(const LatLon& where, double height, double metres, int pixels) const {
    return view_of(studio_->pose(where, height, Datum::ground, downwards),
                   2 * glm::degrees(std::atan(metres / 2 / height)), pixels, pixels);
  }

  /// The candela per square metre that city lights add to each pixel.
  [[nodiscard]] TownLight lamplight(const optics::View& view) {
    studio_->world.environment.city_lights = false;
    const std::vector<float> dark = studio_->shoot(view).radiance.rgb;
    studio_->world.environment.city_lights = true;
    const std::vector<float> lit = studio_->shoot(view).radiance.rgb;
    TownLight light;
    for (size_t i = 0; i < lit.size(); i += 3)
      light.push_back(
          luminance(glm::dvec3{lit[i] - dark[i], lit[i + 1] - dark[i + 1], lit[i + 2] - dark[i + 2]}));
    return light;
  }
  [[nodiscard]] double mean_at(const LatLon& where) {
    return mean_light(lamplight(over(where, 100e3, 20e3, 32)));
  }

  TempDir folder_;
  int built_ = 0;
  std::optional<Studio> studio_;
};

TEST_F(CityLights, CitiesAreBrightAndOceansDesertsAndIceAreDark) {
  constexpr double nothing = 1e-6;
  build_plain();
  EXPECT_THAT(mean_at(paris), ::testing::AllOf(::testing::Gt(0.1), ::testing::Lt(1)));
  EXPECT_GT(mean_at({-34.6, -58.5}), 0.02) << "Buenos Aires";
  EXPECT_NEAR(mean_at({35, -35}), 0, nothing) << "the Atlantic";
  EXPECT_NEAR(mean_at({21, 11}), 0, nothing) << "the Sahara";
  EXPECT_NEAR(mean_at({75, -40}), 0, nothing) << "Greenland";
}

TEST_F(CityLights, NoneStandOnWaterOnHighGroundOrOnSteepSlopes) {
  const RasterSpec around{.width = 600, .height = 400, .bounds = {1.9, 48.66, 2.8, 49.06}};
  build_plain(-200);
  EXPECT_LT(mean_at(paris), 1e-4);
  build_plain(3500);
  EXPECT_LT(mean_at(paris), 1e-4);
  // Ridges from north to south, whose sides rise by 2 in 5.
  build(around, [](double lon, double) { return 20 + 0.4 * 73200 * std::abs(std::remainder(lon, 0.09)); });
  const optics::View on_a_side = over({paris.lat, 2.3625}, 20e3, 1500, 64);
  EXPECT_LT(mean_light(lamplight(on_a_side)), 1e-3);
  build_plain(700);
  EXPECT_GT(mean_light(lamplight(on_a_side)), 0.03);
}

TEST_F(CityLights, TheyComeOnBetweenSunsetAndTheEndOfCivilTwilight) {
  build_plain();
  const double night = mean_at(paris);
  // The Sun sets at 16:26 on that day, and sinks by a degree in seven minutes.
  const auto at = [&](const std::string& time) {
    studio_->utc = parse_utc("2026-01-18T" + time + ":00Z");
    return mean_at(paris) / night;
  };
  EXPECT_EQ(at("12:00"), 0);
  EXPECT_NEAR(at("16:05"), 0, 0.01);
  EXPECT_NEAR(at("16:34"), 0.5, 0.25);
  EXPECT_NEAR(at("17:03"), 1, 0.01);
}

TEST_F(CityLights, ATownIsAsBrightFromNearAsFromFar) {
  for (const render::Quality& quality : {basic, render::qualities[1]}) {
    build_plain(50, quality);
    const TownLight near = lamplight(over(paris, 30e3, 9e3, 600));
    EXPECT_GT(std::ranges::max(near), 10 * mean_light(near)) << "no single lamps on " << quality.name;
    for (const int further : {5, 25}) {
      const auto view = over(paris, 30e3 * further, 9e3, 600 / further);
      EXPECT_NEAR(mean_light(lamplight(view)) / mean_light(near), 1, 0.15)
          << further << " on " << quality.name;
    }
  }
}

TEST_F(CityLights, ATownIsBrighterAtASlant) {
  build_plain();
  studio_->world.environment.visibility = 1e7;
  // Both take in some 10 km from north to south.
  const Pose aside = studio_->pose({paris.lat - 0.18, paris.lon}, 6000, Datum::ground, {0, -16.7, 0});
  EXPECT_GT(mean_light(lamplight(view_of(aside, 8, 64, 64))),
            1.2 * mean_light(lamplight(over(paris, 20e3, 10e3, 64))));
}

TEST_F(CityLights, LampsKeepTheirLightAsTheyCrossPixels) {
  build_plain();
  const auto light_from = [&](double metres_north) {
    return in_blocks(lamplight(over({paris.lat + metres_north / 111200, paris.lon}, 3000, 1000, 256)), 64);
  };
  // Half a pixel.
  EXPECT_LT(share_apart(light_from(0), light_from(2)), 0.02);
}

TEST_F(CityLights, LampsStayWhereTheyAreAsTheEyeMoves) {
  build_plain();
  // Two eyes 40 km apart look at one place from either side.
  const glm::dvec3 target = studio_->pose(paris, 0, Datum::ground, downwards).position;
  const auto light_from = [&](double degrees_east) {
    optics::View view = over(paris, 300e3, 800, 100);
    const glm::dvec3 eye =
        studio_->pose({paris.lat, paris.lon + degrees_east}, 300e3, Datum::ground, {}).position;
    const glm::dquat turn(glm::normalize(target - view.eye.position), glm::normalize(target - eye));
    view.eye = {eye, turn * view.eye.parent_from_body};
    return lamplight(view);
  };
  EXPECT_LT(share_apart(light_from(-0.27), light_from(0.27)), 0.05);
}

class CityLightSeam : public CityLights, public ::testing::WithParamInterface<render::Quality> {};

TEST_P(CityLightSeam, NarrowRolledAndTurnedViewsAgree) {
  constexpr int side = 120;
  build_plain(50, GetParam());
  const Pose eye = studio_->pose(paris, 900, Datum::ground, {40, -15, 0});
  const auto turned = [&](double degrees, const glm::dvec3& axis) {
    return Pose{eye.position, eye.parent_from_body * glm::angleAxis(glm::radians(degrees), axis)};
  };
  const double fov = 2 * glm::degrees(std::atan(0.3));
  const TownLight narrow = lamplight(view_of(eye, fov, side, side));
  const TownLight wide = lamplight(view_of(eye, 2 * glm::degrees(std::atan(0.6)), 2 * side, 2 * side));
  const TownLight rolled = lamplight(view_of(turned(90, {1, 0, 0}), fov, side, side));
  // By ten pixels, which still coincide near the middle.
  const TownLight aside = lamplight(view_of(turned(glm::degrees(0.05), {0, 0, 1}), fov, side, side));

  TownLight middle;
  TownLight upright;
  std::array<TownLight, 2> overlap;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      middle.push_back(wide[(y + side / 2) * 2 * side + x + side / 2]);
      upright.push_back(rolled[(side - 1 - x) * side + y]);
      if (std::abs(x - 65) > 12) continue;
      overlap[0].push_back(narrow[y * side + x]);
      overlap[1].push_back(aside[y * side + x - 10]);
    }
  }
  EXPECT_GT(mean_light(narrow), 0.03);
  EXPECT_LT(share_apart(narrow, middle), 0.005);
  EXPECT_LT(share_apart(narrow, upright), 0.02);
  EXPECT_LT(share_apart(overlap[0], overlap[1]), 0.05);
}

INSTANTIATE_TEST_SUITE_P(Presets, CityLightSeam, ::testing::ValuesIn(render::qualities),
                         [](const auto& each) { return std::string(each.param.name); });

TEST_F(CityLights, ASceneCanTurnThemOff) {
  write_dem(folder_ / "a.tif", {.width = 4, .height = 4, .bounds = {2, 48, 3, 49}},
            [](double, double) { return 50; });
  const auto are_on = [&](std::string_view word) {
    const auto file = folder_.write(
        "scene.xml", fmt::format(R"(<scene><terrain {}><elevation src="a.tif"/></terrain></scene>)", word));
    Log log;
    return world::World(scene::load_scene(file).commands, {}, log).snapshot()->environment.city_lights;
  };
  EXPECT_TRUE(are_on(""));
  EXPECT_FALSE(are_on(R"(city-lights="false")"));
}

TEST_F(CityLights, AMissingMapIsOneWarningAndOnlyAtNight) {
  build_plain();
  std::vector<std::string> lines;
  Log log([&](const std::string& line) { lines.push_back(line); });
  const auto device = gpu::open_device({.validate = true}, log);
  gpu::Commands& commands = device->begin();
  render::Towns towns(*device, commands, folder_ / "absent.jpg", false, log);
  const sky::Atmosphere air(std::nullopt);
  const auto prepare_at = [&](std::string_view time) {
    const sky::Heavens heavens = studio_->world.ephemeris->at(BodyKind::earth, parse_utc(time).value());
    towns.prepare(commands, render::outlook_of(studio_->world, heavens, air, over(paris, 1000, 1000, 8), {},
                                               [](const render::Outlook&) { return 90.0; }));
  };
  prepare_at("2026-01-18T12:00:00Z");
  EXPECT_THAT(lines, ::testing::IsEmpty());
  prepare_at("2026-01-18T22:00:00Z");
  prepare_at("2026-01-18T23:00:00Z");
  EXPECT_THAT(lines, ::testing::ElementsAre(::testing::ContainsRegex("absent.jpg.*marble-qt-data")));
  device->wait_for(device->submit());
}

}  // namespace
}  // namespace earthrise::testing
