#pragma once

#include "instruments/flat/pointer.h"
#include "runtime/editing/path_designer.h"
#include "runtime/editing/scene_editor.h"
#include "runtime/setup.h"

namespace earthrise::runtime {

/// All that the mouse does in the main window but work the panel and the camera: controls, picks and the
/// editor's tools. For the frame thread.
class Workbench {
 public:
  /// Throws InputError. `log` must outlive this.
  Workbench(const Setup& setup, Log& log);

  /// Whether the camera should leave this input's dragging alone.
  [[nodiscard]] bool wants_mouse(const UserInput& input) const;
  /// For the panel; absent while the editor is closed.
  [[nodiscard]] std::optional<ui::EditState> state() const;

  struct Frame {
    /// Absent if the picture is no pinhole view.
    std::optional<Sight> sight;
    std::shared_ptr<const world::Snapshot> world;
    /// Of the window; 0 if it shows no overlays.
    glm::ivec2 size{0};
    /// False in a replay.
    bool can_change = true;
  };
  /// `input` has what the panel has left.
  [[nodiscard]] world::Deeds update(Frame frame, const UserInput& input, const ui::EditChange& change);
  [[nodiscard]] bool has_overlay_left_of(double pixel) const;

 private:
  /// From a press of the left button to its release.
  struct Gesture {
    glm::dvec2 start;
    glm::dvec2 last;
    /// It drags a control point or a thing of the scene.
    bool has_grip = false;
    bool has_moved = false;
  };

  [[nodiscard]] bool can_edit() const { return is_open_ && frame_.can_change && frame_.sight; }
  [[nodiscard]] bool grips(glm::dvec2 pixel) const;
  void work(const Sight& sight, const UserInput& input, const ui::EditChange& change);
  void press(const Sight& sight, glm::dvec2 pixel);
  void drag(const Sight& sight, Gesture& gesture, glm::dvec2 pixel, bool is_upright, bool is_last);
  void click(const Sight& sight, const Pick& pick, ui::Tool tool);

  Frame frame_;
  std::vector<instruments::Placed> layout_;
  instruments::Pointer pointer_;
  bool is_on_control_ = false;
  bool is_open_;
  ui::Tool tool_;
  std::string model_ = "helicopter";
  std::string reading_;
  std::string problem_;
  std::optional<Gesture> gesture_;
  /// Under the mouse, as a thing is dragged.
  std::optional<glm::dvec3> ground_;
  world::Deeds deeds_;
  SceneEditor editor_;
  PathDesigner designer_;
  Picker picker_;
  Log& log_;
};

}  // namespace earthrise::runtime
