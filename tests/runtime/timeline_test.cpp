#include "runtime/player.h"

#include "command/paths.h"
#include "command/poses.h"
#include "record/recorder.h"
#include "runtime/sources.h"
#include "runtime/still.h"
#include "support/everything.h"
#include "support/files.h"
#include "support/rasters.h"

namespace earthrise::runtime {
namespace {

using namespace std::chrono_literals;

/// Twelve seconds of a helicopter's turn between hills, in a world with no time.
class RecordedTurn : public ::testing::Test {
 protected:
  RecordedTurn() {
    testing::write_dem(
        folder_ / "hills.tif", {.width = 100, .height = 100, .bounds = {8, 46, 8.2, 46.2}},
        [](double lon, double lat) { return 900 + 300 * std::sin(150 * lon) * std::sin(120 * lat); });
    setup_.scene =
        scene::load_scene(folder_.write("scene.xml", R"(<scene><display size="96x54" quality="low"/>
        <terrain><elevation src="hills.tif"/></terrain>
        <scenery><aircraft index="0" main="true" model="helicopter" rotors="1"/></scenery></scene>)"));
    record::Recorder recorder(folder_ / "a.rec", [] { return 12s; }, log_);
    world::World world = open_world(setup_, log_);
    world.keep_journal(recorder.journal());
    recorder.start({setup_.scene.commands}, false);
    for (int step = 10; step < 120; ++step) {
      command::Command command;
      command::append(*command.mutable_poses(), {0, 0.1 * step, 46.1 + 1e-4 * step, 8.1, 1300, 1.0 * step});
      world.apply(command, step * 100ms);
    }
    recorder.finish();
    setup_.recording = std::make_shared<const record::Recording>(folder_ / "a.rec", log_);
  }

  testing::TempDir folder_;
  Log log_;
  runtime::Setup setup_{.follow = ui::CameraMode::chase};
};

TEST_F(RecordedTurn, APictureDoesNotDependOnThoseThatWereTakenBeforeIt) {
  const auto last_picture = [&](std::initializer_list<RunTime> route) {
    Timeline timeline(setup_, false, log_);
    Studio studio(setup_, {}, log_);
    const std::atomic<bool> never = false;
    media::Image picture;
    for (const RunTime time : route) picture = studio.take(timeline.at(time).value(), never).value().picture;
    return picture.rgba;
  };
  const auto direct = last_picture({7030ms});
  EXPECT_TRUE(last_picture({11s, 4s, 6s, 7s, 7030ms}) == direct);
  // No pose comes between these two, but the rotor turns.
  EXPECT_FALSE(last_picture({7050ms}) == direct);
}

TEST(Track, LeavesParticlesAlongItsWay) {
  const testing::TempDir folder;
  Log log;
  runtime::Setup setup;
  setup.scene = scene::load_scene(folder.write("scene.xml",
                                               "<scene><scenery><aircraft index='0' main='true'><emitter "
                                               "preset='contrail'/></aircraft></scenery></scene>"));
  setup.track = std::make_shared<link::Track>(
      load_track(folder.write("turn.csv",
                              "time,lat,lon,height,heading,pitch,roll\n0,46,8,900,0,0,0\n"
                              "10,46.01,8,900,0,0,0\n20,46.01,8.01,900,90,0,0\n30,46.01,8.02,900,90,0,0\n")));
  const Moment moment = Timeline(setup, false, log).at(30s).value();
  const auto way = world::way_of(moment.world->entities.at(0), *moment.world, 30s);
  EXPECT_NEAR(to_geodetic(earth, features::mark_at(way, 10).pose.position).where.lat, 46.01, 1e-4);
  EXPECT_NEAR(to_geodetic(earth, features::mark_at(way, 10).pose.position).where.lon, 8, 1e-4);
}

// It is long enough for seeking to start from a snapshot.
TEST(RecordedWeather, EveryRouteOfSeekingGivesThePictureThatTheRunHad) {
  const testing::TempDir folder;
  Log log;
  runtime::Setup setup{.follow = ui::CameraMode::chase};
  setup.scene = scene::load_scene(folder.write(
      "scene.xml", R"(<scene><display size="96x54" quality="low"/><time utc="2026-06-21T10:00:00Z"/>
      <scenery><aircraft name="own" index="0" main="true" model="helicopter"><emitter preset="smoke"/></aircraft></scenery>)" +
                       testing::everything_at(folder, 46, 8) + "</scene>"));
  record::Recorder recorder(folder / "a.rec", [] { return 40s; }, log);
  world::World world = open_world(setup, log);
  world.keep_journal(recorder.journal());
  recorder.start({setup.scene.commands}, false);

  constexpr RunTime shown = 33030ms;
  std::shared_ptr<const world::Snapshot> live;
  for (int step = 1; step < 400; ++step) {
    command::Command command;
    command::append(*command.mutable_poses(), {0, 0.1 * step, 45.9985 + 5e-6 * step, 8, 40, 0.01 * step});
    world.apply(command, step * 100ms);
    if (step % 70 == 0) {
      command::set_path(command, "weather.wind-from", std::to_string(step));
      world.apply(command, step * 100ms);
      command::set_path(command, "entity.name", "own");
      command::set_path(command, "entity.emitter.0.rate", std::to_string(step / 20));
      world.apply(command, step * 100ms);
    }
    if (step == shown / 100ms) live = world.snapshot();
  }
  const std::string saved = world.save();
  world.restore(saved);
  EXPECT_TRUE(world.save() == saved);
  recorder.finish();
  setup.recording = std::make_shared<const record::Recording>(folder / "a.rec", log);

  Studio studio(setup, {}, log);
  const std::atomic<bool> never = false;
  Moment moment;
  const auto last_picture = [&](std::initializer_list<RunTime> route) {
    Timeline timeline(setup, false, log);
    media::Image picture;
    for (const RunTime time : route)
      picture = studio.take(moment = timeline.at(time).value(), never).value().picture;
    return picture.rgba;
  };
  EXPECT_FALSE(last_picture({shown + 20ms}) == last_picture({shown}));
  const auto direct = last_picture({shown});
  EXPECT_TRUE(last_picture({39s, 2s, 21s, 32s, shown}) == direct);

  // The replay knows the poses to come, so only its effects are swapped for the run's own.
  auto mixed = std::make_shared<world::Snapshot>(*moment.world);
  mixed->environment = live->environment;
  for (world::Entity& entity : mixed->entities) entity.effects = live->entities[entity.id].effects;
  moment.world = mixed;
  EXPECT_TRUE(studio.take(moment, never).value().picture.rgba == direct);
}

TEST_F(RecordedTurn, ThePlayerPlaysPausesSeeksAndStopsAtTheEnd) {
  setup_.play = {2s, 2};
  Player player(setup_, log_);
  const auto after = [&](const ui::PlayheadChange& change, double dt) {
    player.obey(change);
    player.advance(dt);
    player.catch_up([] { return true; });
    return player.moment().time;
  };
  EXPECT_EQ(after({}, 1), 4s);
  EXPECT_NEAR(attitude_of(earth, player.moment().world->entities[0].pose).heading, 40, 1e-6);
  EXPECT_EQ(after({.is_paused = true}, 1), 4s);
  EXPECT_EQ(after({.time = 0.5, .is_paused = false}, 1), 500ms);
  EXPECT_FALSE(player.moment().world->entities[0].placed);
  EXPECT_EQ(after({.speed = 100}, 1), 12s);
  EXPECT_TRUE(player.has_played_out() && player.playhead().is_paused);
  EXPECT_EQ(after({.speed = 1, .is_paused = false}, 1), 1s);

  command::Time dusk;
  dusk.mutable_utc()->set_seconds(1e9);
  player.obey(dusk);
  EXPECT_EQ(after({.time = 11}, 0), 11s);
  EXPECT_EQ(player.moment().utc, Utc{1e9 + 10});
}

}  // namespace
}  // namespace earthrise::runtime
