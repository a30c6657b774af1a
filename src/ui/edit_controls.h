#pragma once

#include <optional>
#include <string>

#include "geo/pose.h"

// The window of the scene editor and the path designer.
namespace earthrise::ui {

enum class Tool { inspect, move, model, light, path };

/// What is chosen: a model, a light or a control point.
struct Handle {
  std::string title;
  double height = 0;
  Attitude attitude;
  /// Only a control point has these.
  std::optional<double> speed{};
  std::optional<bool> faces_ahead{};
};

struct EditState {
  struct Path {
    /// As in the schema.
    int curve = 0;
    bool is_closed = false;
    /// The preview runs along it, and does not rest at the marked point.
    bool plays = true;
    bool can_undo = false;
    bool can_redo = false;
  };

  Tool tool = Tool::inspect;
  /// False in a replay.
  bool can_change = true;
  std::string model;
  /// Of the last click; and why the last thing asked for was not done.
  std::string reading;
  std::string problem;
  std::optional<Handle> handle{};
  Path path{};
  bool is_unsaved = false;
};

struct EditChange {
  enum class Action { none, save, remove, insert, previous, next, undo, redo };

  /// The editor is opened or closed.
  bool toggles = false;
  std::optional<Tool> tool;
  std::optional<std::string> model;
  std::optional<Handle> handle;
  std::optional<int> curve;
  std::optional<bool> is_closed;
  std::optional<bool> plays;
  Action action = Action::none;
  /// A slider is being dragged.
  bool is_held = false;
};

/// At the top right, within a frame of Dear ImGui.
[[nodiscard]] EditChange draw_edit_controls(const EditState& state, float margin);

}  // namespace earthrise::ui
