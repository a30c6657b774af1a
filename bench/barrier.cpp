#include "bench/barrier.h"

#include <algorithm>
#include <thread>

#include "bench/measure.h"
#include "cluster/key.h"
#include "cluster/leader.h"
#include "cluster/node.h"
#include "command/poses.h"
#include "command/schema.pb.h"
#include "core/error.h"
#include "world/advance.h"
#include "world/digest.h"

namespace earthrise::bench {
namespace {
namespace meeting {

using namespace std::chrono_literals;

struct Cost {
  double median_ms;
  double p99_ms;
  /// To each node.
  double bytes;
};

std::vector<command::Command> fleet_of(int count) {
  std::vector<command::Command> fleet(count);
  for (int n = 0; n < count; ++n) {
    fleet[n].mutable_entity()->set_name(std::to_string(n));
    fleet[n].mutable_entity()->set_index(n);
    fleet[n].mutable_entity()->set_model("none");
  }
  return fleet;
}

command::Command poses_at(int count, RunTime time) {
  command::Command command;
  for (int n = 0; n < count; ++n)
    command::append(*command.mutable_poses(),
                    {n, to_seconds(time), 45 + to_seconds(time) / 1e3, 5 + n / 1e3, 900, 0, 2, 5});
  return command;
}

uint64_t digest_at(world::World& world, RunTime time, Log& log) {
  return world::digest_of(*world::advanced_to(world.snapshot(), time, log), time);
}

void follow(const cluster::Terms& terms, world::World world, Log& log) {
  cluster::Node node(terms, &world, log);
  while (!node.is_dismissed()) {
    if (const auto cue = node.next(100ms)) node.meet(digest_at(world, cue->time, log));
  }
}

Cost cost_of(int nodes, int aircraft, bool is_encrypted) {
  constexpr size_t frames = 1000;
  Log log([](const std::string&) {});
  cluster::Terms terms{.key = is_encrypted ? cluster::make_key() : "", .deadline = 5s};
  std::vector<std::jthread> threads;
  cluster::Leader leader(terms, log);
  terms.address = leader.status().address;
  world::World world(fleet_of(aircraft), {}, log);
  for (int n = 0; n < nodes; ++n) {
    terms.name = std::to_string(n);
    threads.emplace_back(follow, terms, world::World(fleet_of(aircraft), {}, log), std::ref(log));
  }
  world.keep_journal(leader.journal());
  std::vector<double> times;
  uint64_t bytes_before = 0;
  for (RunTime now{0}; times.size() < frames; now += 16ms) {
    const cluster::Status status = leader.status();
    const bool are_all_in = std::ranges::count(status.nodes, cluster::NodeStatus::State::in_step,
                                               &cluster::NodeStatus::state) == nodes;
    if (times.empty()) bytes_before = status.bytes_sent;
    world.apply(poses_at(aircraft, now), now);
    const uint64_t digest = digest_at(world, now, log);
    const WallClock::time_point begun = WallClock::now();
    leader.listen();
    leader.take_changes(world);
    leader.send({.time = now, .digest = digest});
    leader.meet();
    if (are_all_in) times.push_back(elapsed_ms(begun));
    std::this_thread::sleep_for(2ms);
  }
  for (const cluster::NodeStatus& node : leader.status().nodes) {
    if (node.missed > 0 || node.snapshots != 1 || !node.differences.empty())
      throw InputError("node {} fell out of step.", node.name);
  }
  return {quantile(times, 0.5), quantile(times, 0.99),
          static_cast<double>(leader.status().bytes_sent - bytes_before) / frames / nodes};
}

}  // namespace meeting
}  // namespace

std::string barrier_table() {
  std::string table =
      "\n| Nodes | 1 aircraft: ms (p99) | with CURVE | bytes to all | 100 aircraft, with CURVE: ms (p99) | "
      "bytes to all |\n"
      "|---:|---:|---:|---:|---:|---:|\n";
  for (const int nodes : {2, 3, 5, 10, 15}) {
    const meeting::Cost plain = meeting::cost_of(nodes, 1, false);
    const meeting::Cost one = meeting::cost_of(nodes, 1, true);
    const meeting::Cost many = meeting::cost_of(nodes, 100, true);
    const auto timed = [](const meeting::Cost& cost) {
      return fmt::format("{:.2f} ({:.2f})", cost.median_ms, cost.p99_ms);
    };
    table += fmt::format("| {} | {} | {} | {:.0f} | {} | {:.0f} |\n", nodes, timed(plain), timed(one),
                         nodes * one.bytes, timed(many), nodes * many.bytes);
  }
  return table;
}

}  // namespace earthrise::bench
