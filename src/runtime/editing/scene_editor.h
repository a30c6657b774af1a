#pragma once

#include "runtime/editing/picker.h"
#include "scene/scene.h"
#include "ui/edit_controls.h"
#include "world/happening.h"

namespace earthrise::runtime {

/// The models and lights that the user places, moves and turns, until they are saved. For the frame thread;
/// its functions add to `deeds`, and throw InputError.
class SceneEditor {
 public:
  /// `log` must outlive this.
  SceneEditor(scene::Scene scene, Log& log) : scene_(std::move(scene)), log_(log) {}
  /// What is not yet saved goes to a new file.
  ~SceneEditor();
  SceneEditor(const SceneEditor&) = delete;
  SceneEditor& operator=(const SceneEditor&) = delete;

  struct Choice {
    std::string name;
    /// A fixed light, and no entity.
    bool is_light = false;
    Pose pose;
    /// Metres, if it is clamped to that.
    std::optional<double> over_ground{};
  };
  /// Of those that can be moved, the one whose origin is drawn at a pixel, or the entity that is drawn over
  /// it.
  [[nodiscard]] std::optional<Choice> choice_at(const Sight& sight, glm::dvec2 pixel) const;
  void choose(std::optional<Choice> choice) { chosen_ = std::move(choice); }
  [[nodiscard]] const std::optional<Choice>& chosen() const { return chosen_; }

  void place_model(const Sight& sight, const glm::dvec3& ground, const std::string& model,
                   world::Deeds& deeds);
  void place_light(const Sight& sight, const glm::dvec3& ground, world::Deeds& deeds);
  void shift(const Sight& sight, const glm::dvec3& way, world::Deeds& deeds);
  void obey(const Sight& sight, const ui::EditChange& change, world::Deeds& deeds);
  void describe(const Sight& sight, ui::EditState& state) const;

 private:
  void add(const Sight& sight, command::Command command, const std::string& stem, const Pose& pose,
           world::Deeds& deeds);
  /// With the chosen one's name and pose.
  void give(const Sight& sight, command::Command command, world::Deeds& deeds);
  /// Lifts the model that was last placed onto its lowest point, once it has loaded.
  void seat(const Sight& sight, world::Deeds& deeds);
  void save();
  void save_copy();

  scene::Scene scene_;
  Log& log_;
  std::optional<Choice> chosen_;
  /// One for each thing, with all that has been done to it.
  std::vector<command::Command> edits_;
  std::string unseated_;
  bool is_saved_ = true;
  /// Where a scene that has no file is saved.
  std::filesystem::path copy_;
};

}  // namespace earthrise::runtime
