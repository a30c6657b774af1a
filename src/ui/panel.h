#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/input.h"
#include "media/draw_list.h"
#include "ui/camera.h"
#include "ui/edit_controls.h"
#include "ui/model_controls.h"
#include "ui/time_controls.h"
#include "ui/timeline.h"
#include "ui/weather_controls.h"

struct ImGuiContext;

namespace earthrise::ui {

/// What the panel shows. Degrees, metres above sea level, and metres a second.
struct PanelState {
  struct Entity {
    std::string name;
    /// The host's number for it; negative for scenery.
    int index = -1;
    LatLon where;
    double height = 0;
    double heading = 0;
    double speed = 0;
    /// The world's own, which is not shown.
    uint32_t id = 0;
  };
  struct Link {
    std::string address;
    uint64_t datagrams = 0;
    /// Empty until the first datagram.
    std::optional<double> seconds_since_last;
  };

  /// Without it there is only the editor.
  bool is_shown = true;
  /// An overlay lies where it would.
  bool is_in_the_way = false;
  /// Absent while the editor is closed.
  std::optional<EditState> edit;
  std::vector<Entity> entities;
  /// A position in `entities`.
  std::optional<size_t> followed;
  /// The followed entity's.
  std::vector<Knob> knobs;
  /// One model is on show, so the other sections start folded.
  bool is_showroom = false;
  /// Without one, each latitude, longitude and height is x, y and z.
  bool has_planet = true;
  /// It shows a client's run.
  bool can_save = false;
  CameraMode camera = CameraMode::free;
  bool headlamp = false;
  LatLon eye;
  double eye_height = 0;
  Utc utc;
  /// Seconds of UTC a second; 0 while it is held.
  double time_rate = 0;
  /// The names of the terrains to choose among, and the place among them of the one in use.
  std::vector<std::string> terrains;
  size_t terrain = 0;
  /// Absent unless it can be changed.
  std::optional<command::Weather> weather;
  /// Absent unless it is a replay.
  std::optional<Playhead> playhead;

  /// Of a cluster that it leads: each one's name, and how it is doing.
  std::vector<std::pair<std::string, std::string>> nodes;
  std::vector<Link> links;
  uint64_t received = 0;
  uint64_t rejected = 0;

  /// Recent frames, oldest first.
  std::vector<float> frame_ms;
  /// From datagram to finished frame.
  std::optional<double> latency_ms;
  size_t tiles_drawn = 0;
  size_t tiles_loading = 0;
  size_t memory_bytes = 0;
  std::string device;
  std::string quality;
};

/// The panel's picture, and what the user asked for in this frame.
struct PanelResult {
  media::DrawList overlay;
  /// The mouse is at work in the panel, so the camera should ignore drag and wheel.
  bool mouse_captured = false;
  /// Text is being typed, so keys should do nothing else.
  bool keys_captured = false;
  TimeChange time;
  ModelChange model;
  EditChange edit;
  PlayheadChange playhead;
  std::optional<command::Weather> weather;
  /// A position in `PanelState::terrains`.
  std::optional<size_t> terrain;
  std::optional<CameraMode> camera;
  /// A position in `PanelState::entities`.
  std::optional<size_t> follow;
  bool screenshot = false;
  bool save_recording = false;
  bool save_video = false;
  bool toggle_full_screen = false;
  bool toggle_headlamp = false;
};

/// The share of a picture's width that the panel leaves free, or 1 if that is too little to use.
[[nodiscard]] double share_beside_panel(int width);

/// The window's status panel. Dear ImGui keeps a global, so all panels belong to one thread.
class Panel {
 public:
  Panel();

  /// `width` and `height` are the picture's, in pixels; `dt` is seconds since the last call.
  [[nodiscard]] PanelResult draw(const UserInput& input, int width, int height, double dt,
                                 const PanelState& state);

 private:
  void draw_status(const PanelState& state, int height, PanelResult& result);

  std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
  std::shared_ptr<const media::Image> atlas_;
  TimeControls time_;
  bool has_made_way_ = false;
  bool is_folded_ = false;
};

}  // namespace earthrise::ui
