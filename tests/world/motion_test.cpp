// Entities that move, go and come back by themselves, and a world that is saved.
#include <google/protobuf/text_format.h>

#include <random>
#include <thread>

#include "core/text.h"
#include "support/files.h"
#include "support/rasters.h"
#include "world/advance.h"
#include "world/footings.h"
#include "world/views.h"
#include "world/world.h"

namespace earthrise::world::motion_test {

using ::testing::HasSubstr;

command::Command from_text(const std::string& text) {
  command::Command command;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &command)) << text;
  return command;
}

class Moving : public ::testing::Test {
 protected:
  /// The ground rises by one in ten to the east.
  std::vector<command::Command> opening() const {
    const auto dem = testing::write_dem(folder / "slope.tif",
                                        {.width = 20, .height = 20, .bounds = {-0.1, -0.1, 0.1, 0.1}},
                                        [](double lon, double) { return 2000 + lon * 11'131.95; });
    return {
        from_text(fmt::format("terrain {{ name: 'slope' elevation {{ src: '{}' datum: DATUM_ELLIPSOID }} }}",
                              dem.string())),
        from_text("terrain { name: 'sea' }")};
  }
  void say(const std::string& text, double seconds = 0) {
    world.apply(from_text(text), from_seconds(seconds));
  }
  void entity(const std::string& text, double seconds = 0) {
    say("entity { model: 'none' datum: ENTITY_DATUM_ELLIPSOID " + text + " }", seconds);
  }
  Entity at(const std::string& name, double seconds) {
    return advanced_to(world.snapshot(), from_seconds(seconds), log)->entities.at(world.named(name)->id);
  }
  Geodetic place(const std::string& name, double seconds) {
    return to_geodetic(earth, at(name, seconds).pose.position);
  }

  testing::TempDir folder;
  Log log{[](const std::string&) {}};
  std::vector<command::Command> commands = opening();
  World world{commands, {}, log};
};

TEST_F(Moving, LocalRatesFollowTheCurvedEarthAndGoOnFromANewPose) {
  entity("name: 'a' pos { lat: 60 height: 1000 } rates { velocity { y: 200 } turn { z: 0.1 } }");
  // A parallel's radius is N cos(lat).
  const double radius = (6378137 / std::sqrt(1 - 0.00669437999014 * 0.75) + 1000) / 2;
  EXPECT_NEAR(place("a", 600).where.lon, glm::degrees(120'000 / radius), 1e-6);
  EXPECT_NEAR(place("a", 600).where.lat, 60, 1e-6);
  EXPECT_NEAR(place("a", 600).height, 1000, 1e-3);
  EXPECT_NEAR(attitude_of(earth, at("a", 600).pose).heading, 60, 1e-6);
  entity("name: 'a' pos { lat: 60 lon: 5 height: 1000 }", 700);
  EXPECT_NEAR(place("a", 710).where.lon, 5 + glm::degrees(2000 / radius), 1e-7);
  say("entity { name: 'a' rates { reset: true } }", 710);
  EXPECT_NEAR(place("a", 900).where.lon, 5 + glm::degrees(2000 / radius), 1e-7);
}

TEST_F(Moving, AFallReachesItsTopSpeedAndBrakesStopWithoutReversing) {
  entity("name: 'bomb' pos { height: 9000 } rates { acceleration { z: 10 } top_speed: 50 }");
  EXPECT_NEAR(place("bomb", 4).height, 9000 - 80, 0.01);
  EXPECT_NEAR(place("bomb", 20).height, 9000 - 125 - 15 * 50, 0.2);
  entity("name: 'car' pos { height: 9000 } rates { velocity { z: -20 } retardation: 4 }");
  EXPECT_NEAR(place("car", 8).height, 9050, 0.01);
  EXPECT_NEAR(place("car", 3600).height, 9050, 0.01);
  // Half a circle of radius v / w.
  entity("name: 'kart' pos {} rates { axes: AXES_BODY velocity { x: 50 } turn { z: 30 } top_speed: 100 }");
  EXPECT_NEAR(at("kart", 6).pose.position.y, 2 * 50 / glm::radians(30.0), 1e-6);
}

TEST_F(Moving, AClampedEntityDrivesUpTheSlopeLiveAndOffline) {
  entity(
      "name: 'a' pos { height: 1.5 } rot { heading: 90 } clamp: CLAMP_CONFORMAL rates { velocity { y: 10 } "
      "}");
  entity("name: 'b' pos {} rot { heading: 0 pitch: 3 } clamp: CLAMP_LEVEL");
  EXPECT_NEAR(place("a", 50).height, 2051.5, 0.01);
  EXPECT_NEAR(attitude_of(earth, at("a", 50).pose).pitch, glm::degrees(std::atan(0.1)), 0.01);
  EXPECT_NEAR(attitude_of(earth, at("b", 0).pose).roll, 0, 1e-9);
  say("entity { name: 'b' clamp: CLAMP_CONFORMAL rot {} }");
  EXPECT_NEAR(attitude_of(earth, at("b", 0).pose).roll, -glm::degrees(std::atan(0.1)), 0.01);

  Footings footings;
  const auto live = [&](double seconds) {
    return advanced_to(world.snapshot(), from_seconds(seconds), log, {.footings = &footings})->entities.at(0);
  };
  while (!live(50).placed) std::this_thread::yield();
  EXPECT_NEAR(to_geodetic(earth, live(51).pose.position).height, 2052.5, 0.01);
  say("entity { name: 'radar' model: 'none' pos { height: 2 } datum: ENTITY_DATUM_GROUND rates { turn { z: 3 "
      "} } }");
  say("use_terrain { name: 'sea' }");
  EXPECT_NEAR(place("radar", 9).height, 19.16, 0.01);
  EXPECT_FALSE(live(51).placed);
  EXPECT_NEAR(place("b", 0).height, 17.16, 0.01);
  EXPECT_THAT(testing::input_error_of([&] { say("use_terrain { name: 'slop' }"); }),
              HasSubstr("Did you mean \"slope\""));
}

TEST_F(Moving, AChildSlidesOnItsParentIsLetGoWhereItIsAndIsHiddenOrRemovedWithIt) {
  entity("name: 'ship' pos { height: 3000 } rates { axes: AXES_PLANET velocity { z: 10 } }");
  entity("name: 'crate' parent: 'ship' offset { y: 1 } rates { velocity { y: 2 } }");
  entity("name: 'label' parent: 'crate'");
  const glm::dvec3 carried(6378137 + 3000, 11, 50);
  EXPECT_LT(glm::distance(at("label", 5).pose.position, carried), 1e-6);
  say("entity { name: 'ship' hidden: true }");
  EXPECT_FALSE(at("label", 0).shown());
  say("entity { name: 'crate' parent: '' }", 5);
  EXPECT_LT(glm::distance(at("label", 9).pose.position, carried), 1e-6);
  EXPECT_TRUE(at("label", 9).shown());

  say("entity { name: 'crate' remove: true }");
  EXPECT_EQ(world.named("label"), nullptr);
  entity("name: 'new' pos {}");
  EXPECT_EQ(world.named("new")->id, 1);
  EXPECT_EQ(world.named("new")->label, first_entity_label + 3);
}

TEST_F(Moving, AChainOfCarriersIsLimitedFromEitherEnd) {
  entity("name: 'e0'");
  entity("name: 'top'");
  for (int link = 1; link < 16; ++link) entity(fmt::format("name: 'e{}' parent: 'e{}'", link, link - 1));
  for (const char* longer : {"name: 'e16' parent: 'e15'", "name: 'e0' parent: 'top'"})
    EXPECT_THAT(testing::input_error_of([&] { entity(longer); }), HasSubstr("more than 16"));
}

TEST_F(Moving, AViewSitsInItsGroupAndBadEdgesAreRefused) {
  entity("name: 'own' main: true pos {}");
  say("view { number: 2 group: 1 x: 1 yaw: 10 left: -45 right: 45 top: 30 bottom: -10 }");
  say("view_group { number: 1 y: 5 yaw: 90 }");
  const PlacedView view = place_view(*world.snapshot(), 2);
  EXPECT_LT(glm::distance(view.seat.value().second.position, {0, 6, 0}), 1e-9);
  EXPECT_NEAR(attitude_of(view.seat.value().second.parent_from_body).heading, 100, 1e-9);
  EXPECT_NEAR(view.frustum.value().left, -1, 1e-9);
  EXPECT_FALSE(place_view(*world.snapshot(), 0).seat);
  EXPECT_THAT(testing::input_error_of([&] { say("view { number: 2 left: 50 }"); }),
              HasSubstr("enclose nothing"));
}

TEST_F(Moving, WeatherIsKeptByNumberUntilItIsReset) {
  say("weather { visibility: 900 layer { number: 2 base: 500 } sea { wave { number: 1 height: 2 } } }");
  say("weather { layer { number: 2 coverage: 0.5 } layer { number: 1 } }");
  EXPECT_EQ(world.snapshot()->environment.weather->ShortDebugString(),
            "visibility: 900 layer { number: 1 } layer { number: 2 base: 500 coverage: 0.5 } sea { wave { "
            "number: 1 height: 2 } }");
  say("weather { reset: true }");
  EXPECT_FALSE(world.snapshot()->environment.visibility);
}

TEST_F(Moving, ACloudWithOnlyATopHasItsUsualBaseOverAnElevationThatOutlastsAReset) {
  say("weather { elevation: 500 }");
  say("weather { reset: true cloud { type: CLOUD_TYPE_STRATUS top: 1000 } }");
  const features::Layer layer = world.snapshot()->environment.conditions.layers.at(0);
  EXPECT_EQ(layer.base, 700);
  EXPECT_EQ(layer.top, 1000);
}

TEST_F(Moving, AReportTakesThePlaceOfTheWeatherAndAnImpossibleLayerChangesNothing) {
  say("weather { elevation: 100 temperature: 9 layer { number: 5 } sea { tide: 1 } }");
  say("weather { metar: '3000 OVC000' visibility: 700 layer { number: 1 top: 350 } }");
  for (const char* layer : {"number: 1 top: 99", "number: 2 base: 500 top: 400", "top: 9 thickness: 9"})
    EXPECT_THAT(testing::input_error_of(
                    [&] { say(fmt::format("weather {{ metar: 'OVC001' layer {{ {} }} }}", layer)); }),
                HasSubstr("top"));
  EXPECT_EQ(
      world.snapshot()->environment.weather->ShortDebugString(),
      "visibility: 700 layer { number: 1 on: true cloud_type: CLOUD_TYPE_STRATUS base: 100 thickness: 250 "
      "coverage: 1 } sea { tide: 1 } elevation: 100");
}

/// All that a picture would show of the entities.
std::string looks_of(World& world, RunTime time, Log& log) {
  world.wait_for_models();
  const auto shown = advanced_to(world.snapshot(), time, log, {Smoothing::smoothest});
  std::string looks = fmt::format("{} {} {}", shown->terrain, shown->environment.visibility.value_or(0),
                                  shown->lights ? shown->lights->front().level : -1);
  for (const Entity& each : shown->entities) {
    std::vector<double> values;
    values_at(each, time, values);
    looks += fmt::format("\n{} {} {} {} {} {} {} {}", each.name, each.label, each.shown(),
                         each.pose.position.y, each.pose.parent_from_body.x, each.radius,
                         each.lights != nullptr, each.articulation.hidden != nullptr);
    for (const double value : values) looks += fmt::format(" {}", value);
  }
  return looks;
}

TEST_F(Moving, ARestoredWorldGoesOnExactlyAsTheSavedOneDoes) {
  // {0} and {1} are numbers of entities, and {2} is a share.
  const std::vector<std::string_view> forms = split(R"(entity {{ name: 'e{0}' remove: true }}
      entity {{ name: 'e{0}' index: {0} model: 'helicopter' pos {{ lon: 0.0{1} height: 3000 }} rotors: {2} }}
      entity {{ name: 'e{0}' model: 'rover' clamp: CLAMP_CONFORMAL rates {{ velocity {{ y: {1} }} blend: {2} }} }}
      entity {{ name: 'e{0}' parent: 'e{1}' offset {{ x: {2} }} }}
      entity {{ name: 'e{0}' parent: '' }}
      entity {{ name: 'e{0}' part {{ name: '#1' rate: {2} hidden: true }} }}
      entity {{ name: 'e{0}' light {{ name: 'l' intensity: 1{1} offset {{}} }} }}
      poses {{ index: {0} time: 0 lat: 0 lon: {2}e-4 height: 9 heading: 0 pitch: 0 roll: 0 age: 0.002 interval: 0.1 }}
      light {{ name: 'lamp' pos {{}} intensity: 5 step: {0} }}
      weather {{ visibility: 10{1}0 }}
      use_terrain {{ name: 'sea' }}
      use_terrain {{ name: 'slope' }})",
                                                    "\n");
  std::mt19937 random(3);
  World other(commands, {}, log);
  for (int step = 0; step < 600; ++step) {
    const RunTime now = std::chrono::milliseconds(20 * step);
    if (step % 7 == 0) other.restore(world.save());
    const auto command = from_text(fmt::format(fmt::runtime(forms[random() % forms.size()]), random() % 4,
                                               random() % 4, static_cast<double>(random() % 99 + 1) / 100));
    for (World* each : {&world, &other}) {
      try {
        each->apply(command, now);
      } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): both must refuse alike.
      }
    }
    ASSERT_EQ(looks_of(other, now, log), looks_of(world, now, log)) << step;
    if (step % 7 == 6)
      other.apply(from_text("entity { name: 'astray' pos {} model: 'none' }"), now + std::chrono::hours(1));
  }
  const std::string saved = world.save();
  EXPECT_THAT(testing::input_error_of([&] { world.restore(saved.substr(0, saved.size() / 2)); }),
              HasSubstr("damaged"));
  EXPECT_EQ(world.save(), saved);
}

}  // namespace earthrise::world::motion_test
