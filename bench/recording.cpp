#include <fmt/core.h>
#include <unistd.h>

#include <fstream>
#include <random>

#include "bench/benchmark.h"
#include "bench/measure.h"
#include "command/poses.h"
#include "record/recorder.h"
#include "record/replay.h"
#include "world/advance.h"

namespace earthrise::bench {
namespace {
namespace long_run {

constexpr int aircraft = 20;
constexpr int64_t rate = 60;
constexpr int64_t ticks = 3600 * rate;
/// By then the caches are full.
constexpr int64_t warm_tick = 300 * rate;

RunTime time_of(int64_t tick) { return RunTime(std::chrono::seconds(tick)) / rate; }

/// Mebibytes that the process holds: once it is warm, and the most after that.
struct Memory {
  double warm = 0;
  double most = 0;

  void sample(int64_t tick) {
    if (tick < warm_tick || tick % rate != 0) return;
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    most = std::max(most, pages * getpagesize() / (1 << 20));
    if (tick == warm_tick) warm = most;
  }
};

record::Opening fleet() {
  record::Opening opening;
  for (int index = 0; index < aircraft; ++index)
    opening.commands.emplace_back().mutable_entity()->set_index(index);
  return opening;
}

command::Command poses_at(int64_t tick) {
  const double time = to_seconds(time_of(tick));
  command::Command command;
  command::PoseBatch& batch = *command.mutable_poses();
  for (int index = 0; index < aircraft; ++index) {
    const double angle = time / 60 + index;
    command::append(batch, {index, time, 46 + 0.1 * std::sin(angle), 8 - 0.1 * std::cos(angle), 3000,
                            glm::degrees(angle), 0, 20});
    batch.add_age(0);
    batch.add_interval(1.0F / rate);
  }
  return command;
}

/// Returns the world's last state.
std::string record_an_hour(const std::filesystem::path& file, Log& log, Memory& memory, Result& result) {
  std::atomic<RunTime> now(RunTime(0));
  record::Recorder recorder(file, [&] { return now.load(); }, log);
  world::World world(fleet().commands, {}, log);
  double total_ms = 0;
  double longest_ms = 0;
  world.keep_journal([&, journal = recorder.journal()](const auto&... arguments) {
    const double before = thread_cpu_ms();
    journal(arguments...);
    const double ms = thread_cpu_ms() - before;
    total_ms += ms;
    longest_ms = std::max(longest_ms, ms);
  });
  recorder.start(fleet(), true);
  for (int64_t tick = 1; tick <= ticks; ++tick) {
    now = time_of(tick);
    world.apply(poses_at(tick), now);
    // As often as the writer would wake by itself.
    if (tick % (rate / 4) == 0) recorder.flush();
    memory.sample(tick);
  }
  result.figures = {{"input_thread_mean_us", 1000 * total_ms / ticks},
                    {"input_thread_longest_ms", longest_ms}};
  return world.save();
}

}  // namespace long_run
}  // namespace

Result recording(const Context& context) {
  using namespace long_run;
  std::filesystem::create_directories(context.scratch);
  const std::filesystem::path file = context.scratch / "hour.rec";
  Result result;
  Memory writing;
  const std::string last_state = record_an_hour(file, context.log, writing, result);

  const WallClock::time_point opened = WallClock::now();
  record::Replay replay(std::make_shared<const record::Recording>(file, context.log),
                        world::World(fleet().commands, {}, context.log), context.log);
  result.figures.push_back({"opening_ms", elapsed_ms(opened)});
  Memory playing;
  for (int64_t tick = 1; tick <= ticks; ++tick) {
    replay.seek(time_of(tick));
    std::ignore = world::advanced_to(replay.world().snapshot(), time_of(tick), context.log,
                                     {world::Smoothing::smoothest});
    playing.sample(tick);
  }
  if (replay.world().save() != last_state) throw std::runtime_error("the replay does not end as the run did");

  std::mt19937 random(1);
  std::vector<double> seeks(200);
  for (double& ms : seeks) {
    const WallClock::time_point start = WallClock::now();
    replay.seek(time_of(static_cast<int64_t>(random() % ticks)));
    ms = elapsed_ms(start);
  }
  result.figures.insert(result.figures.end(), {{"seek_median_ms", quantile(seeks, 0.5)},
                                               {"seek_longest_ms", quantile(seeks, 1)},
                                               {"file_mib", static_cast<double>(file_size(file) >> 20)}});
  std::filesystem::remove(file);
  result.tables = fmt::format(
      "| MiB | After 5 minutes | Most in the hour |\n|---|---|---|\n| Recording | {:.1f} | {:.1f} |\n| "
      "Replay | {:.1f} | {:.1f} |\n",
      writing.warm, writing.most, playing.warm, playing.most);
  result.targets = {{"memory grows by under 2 MiB",
                     std::max(writing.most - writing.warm, playing.most - playing.warm) < 2}};
  return result;
}

}  // namespace earthrise::bench
