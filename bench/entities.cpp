#include <fmt/core.h>

#include <algorithm>

#include "bench/measure.h"
#include "bench/osg/fleet.h"
#include "bench/studio.h"
#include "command/poses.h"
#include "command/schema.pb.h"
#include "core/error.h"
#include "media/image_file.h"
#include "sky/sun.h"
#include "world/world.h"

namespace earthrise::bench {
namespace {

constexpr int fleet_columns = 50;
constexpr int fleet_size = 5000;
constexpr double fleet_spacing = 22;
constexpr double fleet_height = 1000;
constexpr double frame_seconds = 0.1;

/// A host's word on the whole fleet at one instant, for each viewer.
struct FleetState {
  command::Command poses;
  command::Command channels;
  std::vector<FleetPose> for_peer;
};

/// North of the eye, each circles its own place on a grid, and works all its surfaces.
FleetState fleet_at(double time, const glm::dvec3& eye) {
  constexpr double metres_per_degree = 111'000;
  FleetState state;
  state.poses.mutable_poses()->set_datum(command::DATUM_ELLIPSOID);
  for (int i = 0; i < fleet_size; ++i) {
    const double phase = 2.4 * i + time;
    const int row = i / fleet_columns;
    const glm::dvec2 metres = fleet_spacing * glm::dvec2(row + 2, i % fleet_columns - fleet_columns / 2.0) +
                              4.0 * glm::dvec2(std::cos(phase), std::sin(phase));
    const Geodetic place{{metres.x / metres_per_degree, metres.y / metres_per_degree}, fleet_height};
    const Attitude attitude{std::fmod(glm::degrees(phase) + 90, 360), 5 * std::sin(3 * phase),
                            20 * std::cos(2 * phase)};
    command::append(*state.poses.mutable_poses(), {i, time, place.where.lat, place.where.lon, place.height,
                                                   attitude.heading, attitude.pitch, attitude.roll});
    FleetPose& peer = state.for_peer.emplace_back(FleetPose{make_pose(earth, place, attitude),
                                                            std::sin(2 * phase), std::cos(3 * phase),
                                                            std::sin(phase), std::abs(std::cos(phase))});
    peer.pose.position -= eye;
    command::ChannelBatch& batch = *state.channels.mutable_channels();
    for (const auto& [channel, value] : {std::pair(command::CHANNEL_AILERONS, peer.ailerons),
                                         {command::CHANNEL_ELEVATOR, peer.elevator},
                                         {command::CHANNEL_RUDDER, peer.rudder},
                                         {command::CHANNEL_FLAPS, peer.flaps}}) {
      batch.add_index(i);
      batch.add_channel(channel);
      batch.add_value(static_cast<float>(value));
    }
  }
  return state;
}

world::World open_fleet(const std::filesystem::path& model, Log& log) {
  command::Command first;
  command::Entity& entity = *first.mutable_entity();
  entity.set_model(model);
  for (const auto& [channel, part, sign] : {std::tuple(command::CHANNEL_AILERONS, "dof_left_aileron", 1),
                                            {command::CHANNEL_AILERONS, "dof_right_aileron", -1},
                                            {command::CHANNEL_ELEVATOR, "dof_elevators", 1},
                                            {command::CHANNEL_RUDDER, "dof_rudder", 1},
                                            {command::CHANNEL_FLAPS, "dof_*_flap", 1}}) {
    command::Rig& rig = *entity.add_rig();
    rig.set_channel(channel);
    rig.set_part(part);
    rig.set_freedom(command::FREEDOM_PITCH);
    rig.set_to(sign * fleet_travel);
  }
  std::vector<command::Command> commands(fleet_size, first);
  for (int i = 0; i < fleet_size; ++i) commands[i].mutable_entity()->set_index(i);
  return {commands, {}, log};
}

void bring_to(const FleetState& state, world::World& world, Scene& scene) {
  world.apply(state.poses, {});
  world.apply(state.channels, {});
  scene.world = *world.snapshot();
}

/// Whether each pixel shows an aircraft.
using Outline = std::vector<bool>;

Outline outline_in(Studio& studio, const Scene& scene) {
  studio.frame(scene, true);
  Outline outline;
  for (const uint32_t label : studio.target().read_survey().labels)
    outline.push_back(label >= world::first_entity_label);
  return outline;
}

double pixels_of(const Outline& outline) { return static_cast<double>(std::ranges::count(outline, true)); }

double overlap_of(const Outline& a, const Outline& b) {
  double both = 0;
  for (size_t i = 0; i < a.size(); ++i) both += a[i] && b[i] ? 1 : 0;
  return both / (pixels_of(a) + pixels_of(b) - both);
}

/// The mean over some frames, after one that is not counted.
double peer_frame_ms(Fleet& fleet, std::span<const FleetState> states) {
  fleet.frame(states.front().for_peer);
  fleet.finish();
  const WallClock::time_point start = WallClock::now();
  for (const FleetState& state : states) fleet.frame(state.for_peer);
  fleet.finish();
  return elapsed_ms(start) / static_cast<double>(states.size());
}

FleetTuning fastest_tuning(const std::filesystem::path& model, const optics::View& view,
                           std::span<const FleetState> states) {
  std::pair<double, FleetTuning> best{HUGE_VAL, {}};
  for (const FleetTuning tuning : {FleetTuning{true, false}, {true, true}, {false, false}, {false, true}}) {
    Fleet fleet(model, fleet_size, view, tuning);
    if (const double ms = peer_frame_ms(fleet, states.first(3)); ms < best.first) best = {ms, tuning};
  }
  return best.second;
}

/// The least share of pixels in common with full detail, and the count that differs most from it, as a ratio.
glm::dvec2 fidelity(const Context& context, Studio& studio, world::World& world, Scene& scene,
                    std::span<const FleetState> states, Outline& last_in_full) {
  render::Quality in_full = render::qualities[0];
  in_full.model_pixels = 0;
  Studio reference(scene.world.ground, in_full, false, context.log);
  reference.prepare(scene);
  glm::dvec2 worst(1, 1);
  for (const FleetState* state : {&states.front(), &states.back()}) {
    bring_to(*state, world, scene);
    const Outline ours = outline_in(studio, scene);
    last_in_full = outline_in(reference, scene);
    const double ratio = pixels_of(ours) / pixels_of(last_in_full);
    worst = {std::min(worst.x, overlap_of(ours, last_in_full)),
             std::abs(ratio - 1) > std::abs(worst.y - 1) ? ratio : worst.y};
  }
  save_picture(context, "entities", studio);
  save_picture(context, "entities_in_full", reference);
  return worst;
}

/// Throws unless the peer shows the same aircraft in the same places.
double peer_overlap(const Context& context, Fleet& fleet, const Outline& in_full) {
  const PeerPicture picture = fleet.picture();
  if (!context.pictures.empty()) media::write_png(context.pictures / "entities_peer.png", picture.colour);
  Outline outline;
  for (const float range : picture.range) outline.push_back(!std::isnan(range));
  const double overlap = overlap_of(outline, in_full);
  if (overlap < 0.95)
    throw InputError("the peer shares only {:.2f} of its aircraft's pixels with ours.", overlap);
  return overlap;
}

}  // namespace

Result entities(const Context& context) {
  constexpr int frames = 8;
  constexpr int rounds = 3;
  const optics::View view{make_pose(earth, {{0, 0}, fleet_height + 120}, {0, -14, 0}),
                          optics::centred_frustum(60, 1280, 720), 1280, 720};
  std::vector<FleetState> states(frames);
  for (int i = 0; i < frames; ++i) states[i] = fleet_at(i * frame_seconds, view.eye.position);
  world::World world = open_fleet(context.cessna, context.log);
  Scene scene{{}, sky::well_lit_time(BodyKind::earth, {0, 0}, 0), view};
  bring_to(states.front(), world, scene);
  Studio studio(scene.world.ground, render::qualities[0], false, context.log);
  studio.prepare(scene);
  const FleetTuning tuning = fastest_tuning(context.cessna, view, states);
  Fleet fleet(context.cessna, fleet_size, view, tuning);

  Result result{HUGE_VAL, HUGE_VAL, "ms a frame",
                fmt::format("OpenSceneGraph, with {} and {}",
                            tuning.buffer_objects ? "buffer objects" : "display lists",
                            tuning.draw_thread ? "a draw thread" : "one thread")};
  FrameCost last;
  for (int round = 0; round < rounds; ++round) {
    const WallClock::time_point start = WallClock::now();
    for (const FleetState& state : states) {
      bring_to(state, world, scene);
      last = studio.frame(scene);
    }
    result.ours = std::min(result.ours, elapsed_ms(start) / frames);
    result.peer = std::min(result.peer, peer_frame_ms(fleet, states));
  }

  Outline in_full;
  const glm::dvec2 match = fidelity(context, studio, world, scene, states, in_full);
  result.figures = {{"device", studio.device()},
                    {"triangles", static_cast<double>(last.triangles)},
                    {"recording_ms", last.recording},
                    {"aircraft_pixels_in_full_detail", pixels_of(in_full)},
                    {"intersection_over_union", match.x},
                    {"pixel_count_ratio", match.y},
                    {"peer_intersection_over_union", peer_overlap(context, fleet, in_full)}};
  result.targets = {{"at least 10 times faster", result.peer >= 10 * result.ours},
                    {"intersection over union with full detail of at least 0.85", match.x >= 0.85},
                    {"as many pixels as in full detail, within 10%", std::abs(match.y - 1) <= 0.1}};
  return result;
}

}  // namespace earthrise::bench
