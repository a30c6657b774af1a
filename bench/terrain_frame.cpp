#include "bench/benchmark.h"
#include "bench/measure.h"
#include "bench/osg/peer.h"
#include "bench/setup.h"
#include "core/error.h"
#include "media/image_file.h"
#include "sky/sun.h"

namespace earthrise::bench {
namespace {

constexpr int path_poses = 24;
/// The peer is tuned on every so many of them.
constexpr int tuning_step = 6;
/// A pose's time is that of the best of a few rounds of a few frames, since noise only ever adds.
constexpr int timed_rounds = 4;
constexpr int frames_per_round = 3;

/// Half a turn of a spiral: from 150 m over the Nisqually valley to 900 m above the summit.
std::vector<Pose> path_up_rainier(const terrain::Ground& ground) {
  constexpr LatLon summit{46.853, -121.760};
  const Body& body = ground.planet().body();
  std::vector<Pose> path;
  for (int i = 0; i < path_poses; ++i) {
    const double along = i / (path_poses - 1.0);
    const double bearing = glm::mix(215.0, 35.0, along);
    const Pose outwards = make_pose(body, {summit, 0}, {bearing, 0, 0});
    const LatLon where =
        to_geodetic(body, outwards.to_parent({glm::mix(15000.0, 3000.0, along), 0, 0})).where;
    const double height = std::max(ground.at(where).height_ellipsoid + 150, 5300 * along);
    const double glance = 40 * std::sin(3 * std::numbers::pi * along);
    path.push_back(
        make_pose(body, {where, height}, {bearing + 180 + glance, glm::mix(0.0, -14.0, along), glance / 4}));
  }
  return path;
}

/// Earthrise's renderer as the live viewer runs it, with the methods of `Peer`.
class Ours {
 public:
  Ours(const runtime::Setup& setup, std::shared_ptr<const world::Snapshot> snapshot, Log& log)
      : snapshot_(std::move(snapshot)),
        device_(gpu::open_device({}, log)),
        target_(device_),
        renderer_(device_, snapshot_->ground, live_options(setup, *device_), log),
        request_{view_of(setup, {}), &target_} {}

  void frame(const Pose& eye) {
    request_.view.eye = eye;
    stats_ = renderer_.draw(*snapshot_, morning, {&request_, 1});
    finish();
  }
  void finish() { gpu::wait_for(*device_, gpu::last_ticket(*device_)); }

  /// Until loading ahead has ended too, which would otherwise slow both sides' frames.
  void settle(const Pose& eye) {
    request_.view.eye = eye;
    renderer_.settle(*snapshot_, morning, {&request_, 1});
    for (int quiet = 0; quiet < 2;) {
      const size_t before = stats_.tile_bytes;
      frame(eye);
      wait_until_idle();
      quiet = stats_.settled() && stats_.tile_bytes == before ? quiet + 1 : 0;
    }
  }

  PeerPicture picture(const Pose& eye) {
    request_.survey = true;
    frame(eye);
    request_.survey = false;
    return {target_.read_picture(), target_.read_survey().range};
  }

  [[nodiscard]] size_t tiles() const { return stats_.tiles; }
  [[nodiscard]] size_t triangles() const { return stats_.triangles; }
  [[nodiscard]] std::string device() const { return gpu::name_of(*device_); }

 private:
  std::shared_ptr<const world::Snapshot> snapshot_;
  std::shared_ptr<gpu::Device> device_;
  render::Target target_;
  render::Renderer renderer_;
  render::ViewRequest request_;
  render::FrameStats stats_;
};

/// Milliseconds a frame. Other programs disturb the CPU time of all threads less than they do the wall's.
struct FrameTime {
  double wall = INFINITY;
  double cpu = INFINITY;
};

void time_round(auto& viewer, const Pose& eye, FrameTime& best) {
  const double cpu_before = process_cpu_ms();
  const WallClock::time_point start = WallClock::now();
  for (int i = 0; i < frames_per_round; ++i) viewer.frame(eye);
  viewer.finish();
  best.wall = std::min(best.wall, elapsed_ms(start) / frames_per_round);
  best.cpu = std::min(best.cpu, (process_cpu_ms() - cpu_before) / frames_per_round);
}

using MakePeer = std::function<Peer(const PeerTuning&)>;

/// Tries every size of tile, then each other choice on the best so far.
PeerTuning fastest_tuning(const MakePeer& make_peer, const std::vector<Pose>& path, Result& result,
                          Log& log) {
  PeerTuning best;
  double best_ms = INFINITY;
  const auto attempt = [&](const PeerTuning& tuning) {
    log.say("terrain_frame: trying the peer with " + to_string(tuning));
    Peer peer = make_peer(tuning);
    double mean_ms = 0;
    for (int i = tuning_step / 2; i < path_poses; i += tuning_step) {
      peer.settle(path[i]);
      FrameTime time;
      for (int round = 0; round < 2 * timed_rounds; ++round) time_round(peer, path[i], time);
      mean_ms += time.wall * tuning_step / path_poses;
    }
    result.figures.push_back({fmt::format("trial_ms ({})", to_string(tuning)), mean_ms});
    if (mean_ms < best_ms) std::tie(best, best_ms) = std::tie(tuning, mean_ms);
  };
  for (int density = 2; density <= terrain::max_density; ++density) attempt({.density = density});
  const int density = best.density;
  for (const int lag : {1, 2}) attempt({.density = density, .texture_lag = lag});
  attempt({best.density, best.texture_lag, !best.near_to_far, best.draw_thread});
  attempt({best.density, best.texture_lag, best.near_to_far, !best.draw_thread});
  return best;
}

/// Shares of the pixels: those that both call sky or both call ground, and those whose ranges also agree to
/// 5%.
struct Agreement {
  double mask = 1;
  double range = 1;
};

Agreement agreement_of(const std::vector<float>& ours, const std::vector<float>& peer) {
  Agreement count{0, 0};
  for (size_t i = 0; i < ours.size(); ++i) {
    if (std::isnan(ours[i]) != std::isnan(peer[i])) continue;
    ++count.mask;
    if (std::isnan(ours[i]) || std::abs(peer[i] - ours[i]) < 0.05 * ours[i]) ++count.range;
  }
  const auto pixels = static_cast<double>(ours.size());
  return {count.mask / pixels, count.range / pixels};
}

Agreement compare_pictures(const PeerPicture& ours, const PeerPicture& peer, int pose,
                           const Context& context) {
  if (!context.pictures.empty()) {
    media::write_png(context.pictures / fmt::format("{:02}_ours.png", pose), ours.colour);
    media::write_png(context.pictures / fmt::format("{:02}_peer.png", pose), peer.colour);
  }
  const Agreement agreement = agreement_of(ours.range, peer.range);
  if (agreement.mask < 0.99 || agreement.range < 0.9) {
    throw InputError(
        "at pose {} the two viewers show different terrain: {:.1f}% of the mask agrees, and {:.1f}% of the "
        "ranges. Look at them with --pictures.",
        pose, 100 * agreement.mask, 100 * agreement.range);
  }
  return agreement;
}

}  // namespace

Result terrain_frame(const Context& context) {
  if (!context.pictures.empty()) std::filesystem::create_directories(context.pictures);
  const runtime::Setup setup = basic_setup(context.rainier);
  const auto snapshot = runtime::open_world(setup, context.log).snapshot();
  const std::vector<Pose> path = path_up_rainier(*snapshot->ground);
  const terrain::Detail detail = detail_of(setup);
  const MakePeer make_peer = [&](const PeerTuning& tuning) {
    return Peer(snapshot->ground, detail, view_of(setup, {}),
                sky::sun_from(BodyKind::earth, morning).direction, tuning);
  };

  Result result{.unit = "ms a frame"};
  const PeerTuning tuning = fastest_tuning(make_peer, path, result, context.log);
  result.peer_is = "OpenSceneGraph with " + to_string(tuning);
  context.log.say("terrain_frame: flying the path in both viewers");
  Peer peer = make_peer(tuning);
  Ours ours(setup, snapshot, context.log);
  // Sums, ours then the peer's.
  glm::dvec2 ms(0);
  glm::dvec2 cpu_ms(0);
  glm::dvec2 tiles(0);
  glm::dvec2 triangles(0);
  Agreement worst;
  for (int pose = 0; pose < path_poses; ++pose) {
    const Pose& eye = path[pose];
    peer.settle(eye);
    ours.settle(eye);
    FrameTime our_time;
    FrameTime peer_time;
    for (int round = 0; round < timed_rounds; ++round) {
      time_round(ours, eye, our_time);
      time_round(peer, eye, peer_time);
    }
    ms += glm::dvec2(our_time.wall, peer_time.wall);
    cpu_ms += glm::dvec2(our_time.cpu, peer_time.cpu);
    tiles += glm::dvec2(ours.tiles(), peer.tiles());
    triangles += glm::dvec2(ours.triangles(), peer.triangles());
    const Agreement agreement = compare_pictures(ours.picture(eye), peer.picture(eye), pose, context);
    worst = {std::min(worst.mask, agreement.mask), std::min(worst.range, agreement.range)};
  }

  result.ours = ms.x / path_poses;
  result.peer = ms.y / path_poses;
  result.figures.insert(result.figures.end(), {{"ours_device", ours.device()},
                                               {"peer_device", peer.device()},
                                               {"mesh_pixels", detail.mesh_pixels},
                                               {"texel_pixels", detail.texel_pixels},
                                               {"ours_cpu_ms", cpu_ms.x / path_poses},
                                               {"peer_cpu_ms", cpu_ms.y / path_poses},
                                               {"ours_tiles", std::round(tiles.x / path_poses)},
                                               {"peer_tiles", std::round(tiles.y / path_poses)},
                                               {"ours_triangles", std::round(triangles.x / path_poses)},
                                               {"peer_triangles", std::round(triangles.y / path_poses)},
                                               {"least_mask_agreement_percent", 100 * worst.mask},
                                               {"least_range_agreement_percent", 100 * worst.range}});
  result.targets = {{"at least 1.5 times faster", result.peer >= 1.5 * result.ours}};
  return result;
}

}  // namespace earthrise::bench
