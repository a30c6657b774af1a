#pragma once

#include <glm/glm.hpp>
#include <memory>
#include <optional>

#include "core/log.h"
#include "scene/scene.h"

// What OpenModelica wrote of a simulation, as commands. See docs/modelica-results.md.
namespace earthrise::scene::modelica {

struct Mechanism;

/// It never changes, so any thread may use it.
class Animation {
 public:
  /// `setting` is the scene that it stands in, which may be empty.
  Animation(Mechanism mechanism, Scene setting);
  ~Animation();

  /// The setting, with an entity for each shape as it is at the start.
  [[nodiscard]] const Scene& opening() const { return opening_; }
  /// One that frames the whole run in such a display, unless the setting has its own.
  [[nodiscard]] std::optional<command::Command> camera_for(const command::Display& display) const;
  /// Seconds.
  [[nodiscard]] double length() const;
  /// They take the opening's world to so many seconds from the start, whatever time it showed before.
  [[nodiscard]] std::vector<command::Command> commands_at(double seconds) const;

 private:
  /// An entity, and what of it changes.
  struct Role {
    std::string name;
    int index = 0;
    bool moves = false;
    bool changes_colour = false;
    bool changes_details = false;
  };

  void set_frame();
  void add_entities();

  std::unique_ptr<const Mechanism> mechanism_;
  Scene opening_;
  /// One for each figure.
  std::vector<Role> roles_;
  /// Added to every position.
  glm::dvec3 lift_{0};
};

}  // namespace earthrise::scene::modelica
