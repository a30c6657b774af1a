#include <sqlite3.h>
#include <sys/resource.h>

#include <csignal>
#include <random>

#include "command/poses.h"
#include "core/files.h"
#include "media/image_file.h"
#include "record/data_files.h"
#include "record/recorder.h"
#include "record/replay.h"
#include "support/files.h"
#include "support/rasters.h"

namespace earthrise::record {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using ::testing::AllOf;
using ::testing::HasSubstr;
using testing::input_error_of;

constexpr const char* triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
constexpr RunTime tick = 50ms;

command::Command aircraft(int index, const std::string& model) {
  command::Command command;
  command.mutable_entity()->set_name(std::to_string(index));
  command.mutable_entity()->set_index(index);
  command.mutable_entity()->set_model(model);
  return command;
}

/// A run of two aircraft or more over a hill, with a folder `site` for it and its data.
class Recorded : public ::testing::Test {
 protected:
  Recorded() {
    model_ = folder_.write("site/models/kite.obj", triangle);
    fs::create_directory(folder_ / "site/dem");
    write_hill(500);
    opening_.commands = {{}, aircraft(0, "none"), aircraft(1, model_)};
    opening_.commands[0].mutable_terrain()->add_raster()->set_src(fs::relative(folder_ / "site/dem"));
    opening_.display.set_fov(45);
    opening_.vantage = {std::array{46.125, -8.0, 1e-7, 1.0 / 3, 0.0, 0.0}, 1, {24, -10, 0, 4}};
  }

  void write_hill(double height) {
    testing::write_dem(folder_ / "site/dem/hill.tif", {.width = 8, .height = 8, .bounds = {8, 46, 9, 47}},
                       [=](double, double) { return height; });
  }

  /// Mostly poses; now and then an aircraft comes, goes, coasts or lowers its gear, or the time is set.
  command::Command next_command() {
    const int index = static_cast<int>(random_() % 5);
    const double share = std::uniform_real_distribution()(random_);
    command::Command command = aircraft(index, index % 2 == 1 ? model_.string() : "none");
    command::Entity& entity = *command.mutable_entity();
    switch (random_() % 16) {
      case 0:
        entity.set_remove(true);
        break;
      case 1:
        entity.mutable_rates()->mutable_velocity()->set_x(100 * share);
        break;
      case 2:
        entity.set_gear(share);
        break;
      case 3:
        command.mutable_time()->mutable_utc()->set_seconds(1.7e9 * share);
        break;
      case 4:
        command.mutable_weather()->set_visibility(1e5 * share);
        break;
      default:
        command::append(*command.mutable_poses(),
                        {index, to_seconds(now_.load()), 46.5 + share / 1e4, 8.5, 900, 360 * share});
        command.mutable_poses()->add_age(0.01F);
        command.mutable_poses()->add_interval(0.25F);
    }
    return command;
  }

  /// Keeps the live world's state after each tick. `then` is called before the recording ends.
  void record(int ticks, const std::function<void(Recorder&, world::World&)>& then = {}) {
    Recorder recorder(file_, [&] { return now_.load(); }, log_);
    world::World world(opening_.commands, {}, log_);
    world.keep_journal(recorder.journal());
    recorder.start(opening_, false);
    for (live_ = {world.save()}; std::ssize(live_) <= ticks; live_.push_back(world.save())) {
      now_ = now_.load() + tick;
      // Two have each time, so that snapshots fall between commands of one instant.
      for (int twice = 0; twice < 2; ++twice) world.apply(next_command(), now_);
      world.wait_for_models();
    }
    if (then) then(recorder, world);
  }

  Replay replay_of(const fs::path& file) {
    const auto recording = std::make_shared<const Recording>(file, log_);
    return {recording, world::World(recording->opening().commands, {}, log_), log_};
  }

  /// How many of some seeded seeks, by leaps and by small steps, end in another state than the live world
  /// had.
  int misses(const fs::path& file, int seeks) {
    Replay replay = replay_of(file);
    int count = 0;
    for (size_t at = 0; seeks > 0; --seeks) {
      at = (random_() % 4 == 0 ? random_() : at + random_() % 40) % live_.size();
      EXPECT_TRUE(replay.seek(at * tick + random_() % 2 * tick / 2));
      count += replay.world().save() == live_[at] ? 0 : 1;
    }
    return count;
  }

  void edit(const std::string& sql) {
    sqlite3* connection = nullptr;
    sqlite3_open(file_.c_str(), &connection);
    EXPECT_EQ(sqlite3_exec(connection, sql.c_str(), nullptr, nullptr, nullptr), SQLITE_OK)
        << sqlite3_errmsg(connection);
    sqlite3_close(connection);
  }

  static std::map<fs::path, std::string> files_in(const fs::path& folder) {
    std::map<fs::path, std::string> files;
    for (const auto& entry : fs::directory_iterator(folder)) {
      if (entry.is_regular_file()) files[entry.path().filename()] = read_file(entry.path());
    }
    return files;
  }

  testing::TempDir folder_;
  fs::path file_ = folder_ / "site/flight ?#%.rec";
  fs::path model_;
  Opening opening_;
  std::string said_;
  Log log_{[this](const std::string& line) { said_ += line + '\n'; }};
  std::mt19937 random_{5};
  std::atomic<RunTime> now_{0s};
  std::vector<std::string> live_;
};

TEST_F(Recorded, EveryRouteOfSeekingGivesTheStateThatTheRunHad) {
  record(600);
  EXPECT_GE(Recording(file_, log_).marks().size(), 5);
  for (int route = 0; route < 10; ++route) EXPECT_EQ(misses(file_, 50), 0);
  EXPECT_EQ(said_, "");
}

TEST_F(Recorded, ItIsOneFileWithHowTheRunBeganAndReadingChangesNothing) {
  record(10, [&](Recorder& recorder, world::World&) {
    recorder.note_hour(100ms, {1000});
    recorder.note_hour(300ms, {2000});
    now_ = 7s;
  });
  const auto before = files_in(folder_ / "site");
  EXPECT_EQ(before.size(), 1);
  const Recording recording(file_, log_);
  EXPECT_EQ(recording.length(), 7s);
  EXPECT_TRUE(recording.has_ended());
  EXPECT_EQ(recording.opening().display.fov(), 45);
  EXPECT_EQ(recording.opening().vantage.camera, opening_.vantage.camera);
  EXPECT_EQ(recording.opening().vantage.chase, opening_.vantage.chase);
  EXPECT_EQ(recording.opening().commands[0].terrain().raster(0).src(),
            fs::canonical(folder_ / "site/dem/hill.tif"));
  EXPECT_EQ(recording.hour_at(0s), Utc{1000});
  EXPECT_EQ(recording.hour_at(299ms), Utc{1000});
  EXPECT_EQ(recording.hour_at(300ms), Utc{2000});
  EXPECT_EQ(recording.commands_after(0).size(), 20);
  EXPECT_TRUE(files_in(folder_ / "site") == before);
}

TEST_F(Recorded, WhatAKilledRunLeavesPlaysWithOrWithoutItsSideFilesAndStaysAsItIs) {
  record(120, [&](Recorder& recorder, world::World&) {
    recorder.flush();
    EXPECT_EQ(misses(file_, 10), 0);
    for (const std::string ending : {"", "-wal", "-shm"}) {
      fs::copy_file(file_.string() + ending, folder_ / ("left.rec" + ending));
      const auto before = files_in(folder_.path());
      EXPECT_EQ(misses(folder_ / "left.rec", 10), 0) << ending;
      EXPECT_TRUE(files_in(folder_.path()) == before) << ending;
    }
  });
  EXPECT_THAT(
      said_, HasSubstr("left.rec: this recording was cut short, or is still being made. It plays to 6.0 s."));
}

TEST_F(Recorded, SnapshotsThatAreDamagedOrOfAnotherVersionAreOnlyPassedOver) {
  record(500);
  edit(
      "UPDATE snapshots SET state = zeroblob(length(state)) WHERE time = 10e9;"
      "UPDATE snapshots SET version = 0, state = 'x' WHERE time = 15e9");
  EXPECT_EQ(misses(file_, 100), 0);
  EXPECT_THAT(said_, HasSubstr("its snapshot at 10.0 s is damaged"));
  edit("DROP TABLE snapshots");
  EXPECT_EQ(misses(file_, 30), 0);
}

TEST_F(Recorded, ADamagedCommandHoldsTheWorldUntilTheNextSnapshot) {
  record(200);
  edit("UPDATE commands SET command = x'00' || command WHERE number = 41");
  Replay replay = replay_of(file_);
  for (const auto& [wanted, shown] : {std::pair(10, 10), {90, 20}, {150, 150}, {60, 20}}) {
    replay.seek(wanted * tick);
    EXPECT_TRUE(replay.world().save() == live_[shown]) << wanted;
  }
  EXPECT_THAT(said_, HasSubstr("damaged at command 41"));
}

TEST_F(Recorded, AFileThatIsCutOrScribbledOnPlaysOrIsRefused) {
  record(600);
  const std::string whole = read_file(file_);
  Replay cut = replay_of(folder_.write("site/cut.rec", whole.substr(0, whole.size() * 3 / 4)));
  cut.seek(tick * 40);
  EXPECT_TRUE(cut.world().save() == live_[40]);
  for (int round = 0; round < 60; ++round) {
    std::string bytes = whole.substr(0, round % 3 == 0 ? 1 + random_() % whole.size() : whole.size());
    for (int scribble = 0; scribble < 30; ++scribble)
      bytes[random_() % bytes.size()] = static_cast<char>(random_());
    try {
      Replay replay = replay_of(folder_.write("site/bad.rec", bytes));
      for (const RunTime time : {29s, 4s, 12s}) EXPECT_TRUE(replay.seek(time));
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), HasSubstr("site/"));
    }
  }
}

TEST_F(Recorded, ANewerOrAForeignFileIsRefused) {
  record(1);
  edit("PRAGMA user_version = 2");
  EXPECT_THAT(input_error_of([&] { Recording(file_, log_); }),
              HasSubstr("is of version 2, and this program reads version 1"));
  edit("PRAGMA application_id = 0");
  EXPECT_THAT(input_error_of([&] { Recording(file_, log_); }), HasSubstr("is not a recording"));
}

TEST_F(Recorded, AnExistingFileIsReplacedOnlyWhenThatIsAsked) {
  write_file(file_, "precious");
  EXPECT_THAT(input_error_of([&] { record(1); }), HasSubstr("--overwrite"));
  EXPECT_EQ(read_file(file_), "precious");

  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit full{1000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &full);
  const std::string refusal =
      input_error_of([&] { Recorder(file_, [] { return 1s; }, log_).start(opening_, true); });
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_THAT(refusal, HasSubstr("cannot record there"));
  EXPECT_EQ(read_file(file_), "precious");

  Recorder(file_, [] { return 1s; }, log_).start(opening_, true);
  EXPECT_EQ(Recording(file_, log_).length(), 1s);
}

TEST_F(Recorded, ItFindsItsDataAfterItHasMovedWithThemOrAlone) {
  command::Light& lamps = *opening_.commands.emplace_back().mutable_light();
  lamps.set_src(folder_.write("site/lamps.csv", "lat,lon,height\n46.5,8.5,510\n"));
  media::write_png(folder_ / "site/sky.png", {1, 1, {0, 0, 255, 255}});
  opening_.commands.emplace_back().mutable_skybox()->set_up(folder_ / "site/sky.png");
  record(120, [&](Recorder&, world::World& world) {
    world.apply(aircraft(7, folder_.write("site/late.obj", triangle)), now_);
  });
  const auto triangles_at_the_end = [&](const fs::path& file) {
    Replay replay = replay_of(file);
    replay.seek(6s);
    EXPECT_EQ(replay.world().snapshot()->ground->at({46.5, 8.5}).height, 500);
    for (const world::Entity& entity : replay.world().snapshot()->entities)
      EXPECT_EQ(model::triangle_count(*entity.model), entity.index % 2 == 1 ? 1 : 0);
    return model::triangle_count(*replay.world().with_index(7)->model);
  };
  fs::copy_file(file_, folder_ / "alone.rec");
  EXPECT_EQ(triangles_at_the_end(folder_ / "alone.rec"), 1);
  fs::rename(folder_ / "site", folder_ / "moved");
  EXPECT_EQ(triangles_at_the_end(folder_ / "moved" / file_.filename()), 1);
  EXPECT_EQ(said_, "");
}

TEST_F(Recorded, ItSaysWhichDataHaveChangedOrAreMissingAndPlaysOn) {
  record(10);
  write_hill(501);
  fs::remove(model_);
  replay_of(file_);
  EXPECT_THAT(said_, AllOf(HasSubstr("hill.tif has changed"), HasSubstr("kite.obj is missing")));
  fs::remove_all(folder_ / "site/dem");
  EXPECT_EQ(replay_of(file_).world().snapshot()->ground->at({46.5, 8.5}).height, 0);
  EXPECT_THAT(said_, HasSubstr("hill.tif is missing"));
}

TEST_F(Recorded, AFullDiskStopsItWithAMessageAndWhatCameBeforePlays) {
  record(120, [&](Recorder& recorder, world::World& world) {
    recorder.flush();
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{200'000, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    for (int more = 1; more <= 5000; ++more) {
      world.apply(next_command(), now_.load() + more * tick);
      if (more % 100 == 0) recorder.flush();
    }
    recorder.finish();
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
  });
  EXPECT_THAT(said_, HasSubstr("the recording has stopped (File too large)"));
  EXPECT_EQ(misses(file_, 20), 0);
}

TEST_F(Recorded, AQueueThatNoDiskEmptiesIsBounded) {
  Recorder recorder(file_, [] { return 1000s; }, log_);
  const world::World world(opening_.commands, {}, log_);
  command::Command large;
  large.set_named_at(std::string(Recorder::most_queued_bytes / 2 + 1, 'x'));
  for (const RunTime time : {1s, 2s, 3s}) recorder.journal()(world, large, time);
  recorder.start(opening_, false);
  recorder.finish();
  EXPECT_THAT(said_, HasSubstr("(the disk cannot keep up). It holds the first 1.0 s"));
}

TEST(DataFiles, AFingerprintSamplesALargeFileFromEndToEnd) {
  const testing::TempDir folder;
  // The check value of CRC-32.
  EXPECT_EQ(fingerprint_of(folder.write("a", "123456789"), 1 << 16), (Fingerprint{9, 0xCBF43926}));
  const std::string plain(1 << 20, 'x');
  const auto before = fingerprint_of(folder.write("a", plain), 1 << 16);
  for (const auto& [start, count] : {std::pair(0, 1), {(1 << 20) - 1, 1}, {500'000, 80'000}})
    EXPECT_NE(
        fingerprint_of(folder.write("a", std::string(plain).replace(start, count, count, 'y')), 1 << 16),
        before);
  EXPECT_FALSE(fingerprint_of(folder / "absent", 1 << 16));
}

TEST(DataFiles, TheFileInOneOfGdalsNamesIsFound) {
  const testing::TempDir folder;
  const fs::path file = fs::canonical(folder.write("dem.zip", ""));
  for (const auto& [before, after] :
       {std::pair("/vsizip/", "/north/a.tif"), {"NETCDF:\"", "\":z"}, {"GPKG:", ":z"}}) {
    const NamedFile named = file_named("raster", before + fs::relative(file).string() + after).value();
    EXPECT_EQ(std::tie(named.before, named.path, named.after), std::tie(before, file, after));
  }
  EXPECT_FALSE(file_named("model", "airliner"));
}

}  // namespace
}  // namespace earthrise::record
