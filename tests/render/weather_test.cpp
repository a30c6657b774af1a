#include "features/lightning.h"
#include "outdoors.h"

namespace earthrise::testing {
namespace {
namespace observing {

constexpr const render::Quality& medium = render::qualities[2];
constexpr LatLon station{30, 0};

model::Model matte(double side, float albedo, float glow = 0) {
  model::Model model = plate(side, {albedo, albedo, albedo, 1});
  model.materials[0].specular = glm::vec3(0);
  model.materials[0].emissive = glm::vec3(glow);
  return model;
}

/// The share of a bright plate's own light that comes to each pixel.
class Transmissometer {
 public:
  Transmissometer(Outdoors& outdoors, const optics::View& view, double range) {
    constexpr float glow = 3e4;
    const Pose pose{view.eye.to_parent({range, 0, 0}), view.eye.parent_from_body};
    outdoors.add(matte(3 * range * view.frustum.right, 0, glow), pose);
    lit_ = outdoors.shoot(view);
    outdoors.world.entities.back().model =
        std::make_shared<model::Model>(matte(3 * range * view.frustum.right, 0));
    const Shot dark = outdoors.shoot(view);
    outdoors.world.entities.pop_back();
    for (size_t n = 0; n < dark.radiance.rgb.size(); ++n)
      lit_.radiance.rgb[n] = (lit_.radiance.rgb[n] - dark.radiance.rgb[n]) / glow;
  }

  [[nodiscard]] double at(int x, int y) const { return lit_.light(x, y).g; }
  [[nodiscard]] double mean() const {
    return mean_over(lit_, [&](int x, int y) { return at(x, y); });
  }

 private:
  Shot lit_;
};

double transmittance(Outdoors& outdoors, double height, const Attitude& attitude, double range,
                     const LatLon& where = station) {
  return Transmissometer(outdoors, view_of(outdoors.pose(where, height, Datum::sea_level, attitude), 1, 8, 8),
                         range)
      .mean();
}

class Weather : public ::testing::TestWithParam<render::Quality> {
 protected:
  Outdoors outdoors_{measuring(GetParam())};
};

TEST_P(Weather, ABlackTargetAtTheVisibilityHasAContrastOfFivePerCent100MetresUp) {
  for (const auto& [visibility, more] :
       {std::pair(200.0, ""), {1000, ""}, {5000, ""}, {20'000, ""}, {400, "<fog-layer top='300'/>"}}) {
    outdoors_.set(fmt::format("<weather visibility='{}'>{}</weather>", visibility, more));
    const Pose eye = outdoors_.pose(station, 100, Datum::sea_level, {0, 0, 0});
    const Pose target = outdoors_.pose({station.lat + visibility / 110'853, 0}, 100, Datum::sea_level, {});
    outdoors_.add(matte(visibility / 200, 0), target);
    const Shot shot = outdoors_.shoot(view_of(eye, 1, 32, 32));
    const int row = shot.pixel_of(target.position).y - 1;
    ASSERT_EQ(shot.label(16, row), 2);
    const double contrast = 1 - shot.light(16, row).g / shot.light(2, row).g;
    EXPECT_NEAR(contrast, 0.05, 0.01) << visibility;
    RecordProperty(fmt::format("{}", visibility), fmt::format("{:.4f}", contrast));
  }
}

// A pixel is cloudy if it hides more than half of what a clear one shows; or for ice, a tenth.
TEST_P(Weather, CloudCoverFromAboveIsWithinTenPointsOfTheRequest) {
  // Pixels are wider than clouds here, so none may be a blend of its neighbours.
  render::Quality sharp = measuring(GetParam());
  sharp.veil_pixels = 1;
  Outdoors outdoors(sharp);
  const optics::View view =
      view_of(outdoors.pose(station, 400e3, Datum::sea_level, {0, -90, 0}), 24, 128, 128);
  const double clear = Transmissometer(outdoors, view, 399.9e3).mean();
  for (const char* type : {"cumulus", "stratocumulus", "stratus", "nimbostratus", "cumulonimbus",
                           "altocumulus", "altostratus", "cirrocumulus", "cirrostratus", "cirrus"}) {
    for (const double cover : {0.2, 0.5, 0.8, 1.0}) {
      // The sea curves away under the plate, so the clouds are lifted.
      outdoors.set(
          fmt::format("<weather elevation='1500'><cloud type='{}' cover='{}'/></weather>", type, cover));
      const Transmissometer meter(outdoors, view, 399.9e3);
      const double least = std::string_view(type).starts_with("cirr") ? 0.9 : 0.5;
      const double measured =
          mean_over({view}, [&](int x, int y) { return meter.at(x, y) < least * clear ? 1 : 0; });
      EXPECT_NEAR(measured, cover, 0.1) << type;
      RecordProperty(fmt::format("{}_{}", type, cover), fmt::format("{:.2f}", measured));
    }
  }
}

TEST_P(Weather, TheEyeEntersCloudAtItsBaseAndLeavesItByItsTop) {
  outdoors_.set("<weather><cloud type='stratus' cover='1' base='300' top='700'/></weather>");
  for (const double lon : {0.0, 0.01, 0.02}) {
    const auto seen_at = [&](double height) { return transmittance(outdoors_, height, {}, 200, {30, lon}); };
    EXPECT_GT(seen_at(297), 0.98);
    EXPECT_LT(seen_at(325), 0.05);
    EXPECT_LT(seen_at(450), 0.05);
    EXPECT_GT(seen_at(705), 0.98);
  }
}

INSTANTIATE_TEST_SUITE_P(Presets, Weather, ::testing::Values(low, medium),
                         [](const auto& each) { return std::string(each.param.name); });

TEST(Clouds, DriftWithTheWindAndShadeTheGroundBeneathThem) {
  Outdoors outdoors(measuring(medium));
  outdoors.utc = parse_utc("2026-03-20T12:07:00Z");
  const std::string weather =
      "<weather wind-speed='10' wind-from='270'><cloud type='cumulus' cover='0.4' base='1500' "
      "top='2100'/></weather>";
  const auto from_above = [&](double east, double seconds) {
    outdoors.set(weather, seconds);
    return Transmissometer(
        outdoors,
        view_of(outdoors.pose({0, east / 111'320}, 200e3, Datum::sea_level, {0, -90, 0}), 2, 64, 64), 199e3);
  };
  const Transmissometer first = from_above(0, 0);
  const auto unlike_first = [&](const Transmissometer& other) {
    return mean_over({{.width = 64, .height = 64}},
                     [&](int x, int y) { return std::abs(first.at(x, y) - other.at(x, y)); });
  };
  EXPECT_LT(unlike_first(from_above(2000, 200)), 0.02);
  EXPECT_GT(unlike_first(from_above(0, 200)), 0.15);

  // The Sun is overhead. These 7 km are seen from under the cloud.
  outdoors.set(weather);
  outdoors.add(matte(9000, 1), outdoors.pose({0, 0}, 20, Datum::sea_level, {0, -90, 0}));
  const Shot ground =
      outdoors.from({0, 0}, 1420, {0, -90, 0}, 2 * glm::degrees(std::atan(3470 / 1400.0)), 64);
  const auto light_where = [&](bool is_cloudy) {
    const auto counts = [&](int x, int y) {
      return (is_cloudy ? first.at(x, y) < 0.02 : first.at(x, y) > 0.7) ? 1.0 : 0.0;
    };
    return mean_over(ground, [&](int x, int y) { return counts(x, y) * ground.light(x, y).g; }) /
           mean_over(ground, counts);
  };
  EXPECT_LT(light_where(true), 0.55 * light_where(false));
}

TEST(RunwayVisualRange, IsWhereAnEdgeLightFadesToTheThresholdOfSightAtNight) {
  Outdoors outdoors(measuring(low));
  outdoors.utc = parse_utc("2026-06-15T00:00:00Z");
  for (const double range : {200.0, 550.0, 1500.0}) {
    outdoors.set(fmt::format("<weather rvr='{}' visibility='9000'/>", range));
    // A fifth of the way has a fifth of the optical depth.
    const double lux = 10'000 * std::pow(transmittance(outdoors, 5, {}, range / 5), 5) / (range * range);
    EXPECT_NEAR(std::log(lux / 8e-7), 0, 0.2) << range;
  }
}

TEST(PlainFog, GrowsEvenlyFromItsStartToItsColourAndOnlyBelowItsLevel) {
  const std::string weather = "<weather><fog start='20' end='60' colour='#206080' below='50'/></weather>";
  Outdoors measured(measuring(low));
  measured.set(weather);
  for (const double range : {10, 30, 50, 70})
    EXPECT_NEAR(transmittance(measured, 40, {}, range), std::clamp((60 - range) / 40, 0.0, 1.0), 0.005);
  EXPECT_GT(transmittance(measured, 60, {}, 70), 0.99);

  Outdoors shown(basic);
  shown.set(weather);
  const Shot shot = shown.from(station, 40, {}, 40, 16);
  for (const int row : {2, 13})
    EXPECT_LT(glm::distance(shot.colour(8, row), glm::dvec3(0x20, 0x60, 0x80)), 2.5);
}

TEST(Downwash, RaisesSandFromOneDiameterAndHidesTheGroundByHalfOfOneButRaisesNoConcrete) {
  Outdoors outdoors(measuring(medium));
  // Of the ground 45 degrees down ahead, from the cockpit.
  const auto seen = [&](const char* kind, double diameters, const char* words = "") {
    const double height = 12 * diameters;
    outdoors.set(
        fmt::format("<terrain><surface kind='{}'/></terrain><scenery><entity model='none' "
                    "pos='30,0,{}'><downwash diameter='12' {}/></entity></scenery>",
                    kind, height, words));
    return Transmissometer(
               outdoors,
               view_of(outdoors.pose({30.00002, 0}, height, Datum::sea_level, {0, -45, 0}), 6, 16, 16),
               1.33 * height)
        .mean();
  };
  EXPECT_GT(seen("sand", 1.02), 0.999);
  EXPECT_LT(seen("sand", 0.85), 0.97);
  EXPECT_GT(seen("sand", 0.85), 0.3);
  EXPECT_LT(seen("sand", 0.5), 0.05);
  EXPECT_LT(seen("snow", 0.5), 0.1);
  EXPECT_GT(seen("sand", 0.5, "thrust='0.2'"), 0.999);
  EXPECT_GT(seen("concrete", 0.5), 0.999);
}

TEST(Falls, RainIsDrawnOutAlongTheWindAndStopsAboveItsCloud) {
  Outdoors outdoors(low);
  // How much the picture changes from pixel to pixel, across and down.
  const auto grain = [&](double wind, double height) {
    outdoors.set(
        fmt::format("<weather rain='40' visibility='30000' wind-speed='{}' wind-from='270'><cloud "
                    "cover='0.01' base='2000' top='2500'/></weather>",
                    wind));
    const Shot shot = outdoors.from(station, height, {0, 40, 0}, 20, 128);
    const auto along = [&](int right, int down) {
      return mean_over(shot, [&](int x, int y) {
        return std::pow(shot.colour(x, y).r - shot.colour(std::abs(x - right), std::abs(y - down)).r, 2);
      });
    };
    return glm::dvec2(along(1, 0), along(0, 1));
  };
  const glm::dvec2 calm = grain(0, 100);
  const glm::dvec2 gale = grain(30, 100);
  EXPECT_GT(calm.x, 3 * calm.y);
  EXPECT_GT(gale.y, 3 * gale.x);
  EXPECT_LT(grain(0, 2600).x, calm.x / 4);
}

TEST(Lightning, LightsTheCloudsForAMoment) {
  Outdoors outdoors(low);
  outdoors.utc = parse_utc("2026-06-15T00:00:00Z");
  const std::string weather = "<weather><cloud type='cumulonimbus' cover='1' lightning='true'/></weather>";
  outdoors.set(weather);
  const Pose eye = outdoors.pose(station, 100, Datum::sea_level, {0, 30, 0});
  std::array<double, 2> times{-1, -1};
  int lit = 0;
  for (int step = 0; step < 10'000; ++step) {
    const auto flash =
        features::flash_near(outdoors.world.environment.conditions.layers, station, step / 50.0);
    lit += flash ? 1 : 0;
    if (!flash || (flash->strength > 0.7 && glm::distance(flash->position, eye.position) < 8000))
      times.at(flash ? 1 : 0) = step / 50.0;
  }
  EXPECT_THAT(lit, ::testing::AllOf(::testing::Gt(100), ::testing::Lt(1500)));

  const auto brightness = [&](double seconds) {
    outdoors.set(weather, seconds);
    const Shot shot = outdoors.shoot(view_of(eye, 60, 16, 16));
    return mean_over(shot, [&](int x, int y) { return shot.colour(x, y).g; });
  };
  EXPECT_GT(brightness(times[1]), brightness(times[0]) + 20);
}

}  // namespace observing
}  // namespace
}  // namespace earthrise::testing
