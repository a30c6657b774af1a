#pragma once

#include "cluster/terms.h"
#include "command/schema.pb.h"
#include "optics/channels/rig.h"
#include "render/renderer.h"
#include "scene/scene.h"
#include "ui/camera.h"
#include "world/world.h"

namespace earthrise::link {
struct Track;
}
namespace earthrise::record {
class Recording;
}
namespace earthrise::scene::modelica {
class Animation;
}

namespace earthrise::runtime {

class Take;

/// An eye as users give it; the height is above sea level. With no planet, the first three numbers are x, y
/// and z.
struct CameraPlace {
  LatLon where;
  double height = 0;
  Attitude attitude;
};

/// What the user lays over a recording's own.
struct Retouch {
  /// At its start.
  std::optional<Utc> utc;
  std::optional<double> ev;
};

/// How a live viewer starts to play a recording or a track.
struct Play {
  RunTime from{0};
  /// 0 is paused.
  double speed = 1;
};

/// A live viewer's part in a cluster.
struct Membership {
  bool leads = false;
  cluster::Terms terms;
  /// A leader may leave all drawing to its nodes.
  bool draws = true;
  /// Where each frame's digest is noted; empty for nowhere.
  std::filesystem::path frame_log{};
};

/// What both the live and the offline loop are given. The scene's display settings hold any overrides
/// already.
struct Setup {
  scene::Scene scene;
  std::optional<CameraPlace> camera;
  /// How to follow the main aircraft when there is no `camera`.
  ui::CameraMode follow = ui::CameraMode::cockpit;
  /// The user asked for it, so it also takes the place of the scene's cameras that have no viewport.
  bool is_follow_chosen = false;
  ui::ChaseView chase;
  /// A quarter of any memory that the display states replaces its budget.
  terrain::GroundOptions ground;
  gpu::DeviceOptions device;
  /// When the program started.
  WallClock::time_point start = WallClock::now();

  /// Any one of these moves the scene's world, in place of hosts. A recording's scene is its opening.
  std::shared_ptr<const record::Recording> recording;
  std::shared_ptr<const link::Track> track;
  /// Whose recording that is, if a client is making it.
  std::shared_ptr<Take> take;
  std::shared_ptr<const scene::modelica::Animation> animation;
  Retouch retouch;
  Play play;
  /// Where a live viewer records; empty for nowhere.
  std::filesystem::path record_to;
  bool overwrite = false;

  /// The display's channels. Never null.
  std::shared_ptr<const optics::Rig> rig = std::make_shared<const optics::Rig>();
  /// Those that it was read from, beside the scene's.
  std::vector<std::filesystem::path> display_files;
  /// Where a live viewer saves the meshes that the user drags; empty if they cannot be.
  std::filesystem::path meshes;
  /// The path that a live viewer starts to design; empty for none.
  std::filesystem::path design;
  /// A live viewer may end, so that its scene is opened anew, if that has changed too much to follow.
  bool may_reopen = false;
  /// The frames a second that a live viewer keeps to, by drawing more coarsely.
  std::optional<double> held_rate;
  /// Where it writes what each frame took; empty for nowhere.
  std::filesystem::path trace;
  /// Where else its pictures go.
  bool has_headset = false;
  std::optional<net::Address> stream;
  std::optional<Membership> cluster;

  [[nodiscard]] bool leads() const { return cluster && cluster->leads; }
  [[nodiscard]] bool follows() const { return cluster && !cluster->leads; }
  [[nodiscard]] bool is_replay() const { return recording || track || animation; }
};

// The display settings, with their defaults.
[[nodiscard]] glm::ivec2 picture_size(const command::Display& display);
/// For a fisheye or a panorama, that of the part which a view of our own choosing is composed for.
[[nodiscard]] double pinhole_fov(const command::Display& display);
[[nodiscard]] optics::View view_from(const Pose& eye, const command::Display& display, glm::ivec2 size);
[[nodiscard]] render::RendererOptions renderer_options(const command::Display& display,
                                                       const gpu::Device& device, bool live);

/// With the edges that the host gave the display's view, unless the user gave a field of view.
[[nodiscard]] optics::View view_from(const Pose& eye, const command::Display& display, glm::ivec2 size,
                                     const world::Snapshot& world);
[[nodiscard]] world::Smoothing smoothing_of(const command::Display& display);

/// Opens the scene's rasters and models. Throws InputError.
[[nodiscard]] world::World open_world(const Setup& setup, Log& log);

/// Throws InputError if the validation layer has complained.
void require_valid_use(const gpu::Device& device);

}  // namespace earthrise::runtime
