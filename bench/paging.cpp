#include <future>
#include <thread>

#include "bench/measure.h"
#include "bench/osg/peer.h"
#include "bench/rasters.h"
#include "bench/setup.h"
#include "command/fields.h"
#include "core/error.h"
#include "link/connect.h"
#include "link/play.h"
#include "runtime/viewer.h"
#include "sky/sun.h"

namespace earthrise::bench {
namespace {

constexpr double flight_s = 20;
constexpr double speed = 250;
constexpr double clearance = 100;
constexpr double host_rate = 100;
constexpr double read_delay_ms = 200;
constexpr PeerTuning flying_peer{.draw_thread = true};

/// Up the Nisqually valley towards the mountain, following the ground.
link::Track low_track(const terrain::Ground& ground) {
  constexpr double heading = 45;
  const Pose start = make_pose(earth, {{46.745, -121.815}, 0}, {heading, 0, 0});
  link::Track track;
  for (int step = 0; step <= flight_s * host_rate; ++step) {
    const double time = step / host_rate;
    const LatLon where = to_geodetic(earth, start.to_parent({speed * time, 0, 0})).where;
    track.rows[0].push_back({time, {where, ground.at(where).height + clearance}, {heading}});
  }
  return track;
}

/// Calls `frame` with the seconds flown, no more often than a headless viewer draws.
void pace_flight(const std::function<void(double)>& frame) {
  const WallClock::time_point start = WallClock::now();
  for (WallClock::time_point now = start; to_seconds(now - start) < flight_s; now = WallClock::now()) {
    frame(to_seconds(now - start));
    std::this_thread::sleep_until(now + from_seconds(1 / runtime::Pace().rate));
  }
}

/// Times are milliseconds. The frames in which the driver compiles shaders are left out.
struct Flight {
  std::vector<double> cpu;
  std::vector<double> whole;
  /// The frame thread was asleep, and not for the device.
  std::vector<double> blocked;
  std::vector<double> triangles;
  double left_out = 0;
  double unsettled = 0;
  double reads = 0;
  double frames_during_reads = 0;
  double reads_on_frame_thread = 0;

  [[nodiscard]] double spread() const { return quantile(cpu, 0.99) / quantile(cpu, 0.5); }
};

runtime::Setup flight_setup(const std::filesystem::path& raster, const link::Track::Row& first) {
  runtime::Setup setup = basic_setup(raster);
  command::Entity& own = *setup.scene.commands.emplace_back().mutable_entity();
  own.set_name("own");
  own.set_index(0);
  own.set_main(true);
  command::set_field(
      own, "pos", fmt::format("{},{},{}", first.place.where.lat, first.place.where.lon, first.place.height));
  command::set_field(own, "rot", fmt::format("{},0,0", first.attitude.heading));
  command::Connect& connect = *setup.scene.settings.add_connect();
  connect.set_ip("127.0.0.1");
  connect.set_port(0);
  // So that `frame` leaves the wait for the device to `report`, and the two can be told apart.
  setup.scene.settings.mutable_display()->set_frames_in_flight(2);
  return setup;
}

Flight fly_ours(const std::filesystem::path& raster, const link::Track& track, double delay_ms, Log& log) {
  std::atomic<int> begun = 0;
  std::atomic<int> ended = 0;
  std::atomic<int> on_frame_thread = 0;
  runtime::Setup setup = flight_setup(raster, track.rows.at(0).front());
  setup.ground.before_read = [&, frame_thread = std::this_thread::get_id()] {
    ++begun;
    if (std::this_thread::get_id() == frame_thread) ++on_frame_thread;
    std::this_thread::sleep_for(from_seconds(delay_ms / 1000));
    ++ended;
  };
  runtime::Viewer viewer(setup, true, log);
  const int reads_in_loading = begun;
  on_frame_thread = 0;
  const std::atomic<bool> never = false;
  auto host = std::async(std::launch::async, [&, to = viewer.links().links.front().address] {
    return link::play_track(track, link::parse_connect(to_string(to)), {}, never);
  });

  Flight flight;
  bool had_terrain = false;
  pace_flight([&](double) {
    const int ended_before = ended;
    const WallClock::time_point start = WallClock::now();
    const double queued_before = thread_queued_ms();
    const double cpu_ms = viewer.frame()->cpu_ms;
    const double blocked_ms = elapsed_ms(start) - cpu_ms - (thread_queued_ms() - queued_before);
    const double cpu_before_wait = thread_cpu_ms();
    const render::FrameStats stats = viewer.report().last_frame;
    const double retiring_ms = thread_cpu_ms() - cpu_before_wait;

    // The first frame of all compiles the sky's shaders, and the first with tiles the terrain's.
    const bool first_terrain = stats.tiles > 0 && !std::exchange(had_terrain, true);
    if (flight.left_out == 0 || first_terrain) {
      ++flight.left_out;
      return;
    }
    flight.cpu.push_back(cpu_ms + retiring_ms);
    flight.whole.push_back(elapsed_ms(start));
    flight.blocked.push_back(std::max(blocked_ms, 0.0));
    flight.triangles.push_back(static_cast<double>(stats.triangles));
    flight.unsettled += stats.settled() ? 0 : 1;
    flight.frames_during_reads += begun > ended_before ? 1 : 0;
  });
  host.get();
  flight.reads = begun - reads_in_loading;
  flight.reads_on_frame_thread = on_frame_thread;

  const glm::dvec3 goal = to_planet(earth, track.rows.at(0).back().place);
  if (!had_terrain || glm::distance(viewer.report().eye.position, goal) > 2 * speed)
    throw InputError("the viewer did not follow the host over the terrain.");
  return flight;
}

/// With a draw thread, the peer's frame thread only merges tiles and culls, and so is the nearest match to
/// ours.
Flight fly_peer(const runtime::Setup& setup, const std::shared_ptr<const terrain::Ground>& ground,
                const link::Track& track) {
  Peer peer(ground, detail_of(setup), view_of(setup, {}), sky::sun_from(BodyKind::earth, morning).direction,
            flying_peer);
  Flight flight;
  pace_flight([&](double seconds) {
    const link::Track::Row& row = track.rows.at(0)[static_cast<size_t>(seconds * host_rate)];
    const LatLon where = row.place.where;
    const Pose eye =
        make_pose(earth, {where, row.place.height + ground->planet().sea_level(where)}, row.attitude);
    const double before = thread_cpu_ms();
    peer.frame(eye);
    peer.finish();
    if (std::exchange(flight.left_out, 1) > 0) flight.cpu.push_back(thread_cpu_ms() - before);
  });
  return flight;
}

void add_cpu(Result& result, const std::string& name, const Flight& flight) {
  result.figures.insert(result.figures.end(), {{name + "_frames", static_cast<double>(flight.cpu.size())},
                                               {name + "_frames_left_out", flight.left_out},
                                               {name + "_cpu_median_ms", quantile(flight.cpu, 0.5)},
                                               {name + "_cpu_p99_ms", quantile(flight.cpu, 0.99)}});
}

void add_flight(Result& result, const std::string& name, const Flight& flight) {
  add_cpu(result, name, flight);
  result.figures.insert(result.figures.end(),
                        {{name + "_frames_unsettled", flight.unsettled},
                         {name + "_frames_during_reads", flight.frames_during_reads},
                         {name + "_reads", flight.reads},
                         {name + "_reads_on_frame_thread", flight.reads_on_frame_thread},
                         {name + "_median_triangles", quantile(flight.triangles, 0.5)},
                         {name + "_median_frame_ms", quantile(flight.whole, 0.5)},
                         {name + "_longest_frame_ms", quantile(flight.whole, 1)},
                         {name + "_longest_blocked_ms", quantile(flight.blocked, 1)}});
}

}  // namespace

Result paging(const Context& context) {
  // The 90 m file is read whole at the start. A copy at 5 m, with overviews, is read all along the way.
  const std::filesystem::path fine = generated({"overviews", 512, 8192, {"TILED=YES"}, true}, context);
  const runtime::Setup setup = basic_setup(context.rainier);
  const auto ground = runtime::open_world(setup, context.log).snapshot()->ground;
  const link::Track track = low_track(*ground);

  context.log.say(fmt::format("paging: four flights of {} s", flight_s));
  const Flight ours = fly_ours(context.rainier, track, 0, context.log);
  const Flight prompt = fly_ours(fine, track, 0, context.log);
  const Flight delayed = fly_ours(fine, track, read_delay_ms, context.log);
  const Flight peer = fly_peer(setup, ground, track);
  if (delayed.frames_during_reads < 0.25 * static_cast<double>(delayed.cpu.size()))
    throw InputError("too few frames were drawn during a delayed read to show anything.");

  Result result{ours.spread(), peer.spread(), "99th percentile / median of the frame thread's CPU time",
                "OpenSceneGraph's update and cull thread on the same flight, with " + to_string(flying_peer)};
  add_flight(result, "ours", ours);
  add_cpu(result, "peer", peer);
  add_flight(result, "prompt", prompt);
  add_flight(result, "delayed", delayed);
  const auto longer_ms = [&](std::vector<double> Flight::* times) {
    return quantile(delayed.*times, 1) - quantile(prompt.*times, 1);
  };
  result.targets = {
      {"the 99th percentile of the frame thread's CPU time is under twice its median", result.ours < 2},
      {"with reads 200 ms late, the frame thread makes none, and its longest sleep grows by under 10 ms",
       delayed.reads_on_frame_thread == 0 && longer_ms(&Flight::blocked) < 10},
      {"with reads 200 ms late, the longest frame, device and all, grows by under a quarter of that",
       longer_ms(&Flight::whole) < read_delay_ms / 4}};
  return result;
}

}  // namespace earthrise::bench
