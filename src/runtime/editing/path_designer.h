#pragma once

#include "runtime/editing/places.h"
#include "ui/edit_controls.h"
#include "world/happening.h"

namespace earthrise::runtime {

/// The path that the user designs. The world gets it as commands, with its preview. For the frame thread; its
/// functions throw InputError, and then change nothing.
class PathDesigner {
 public:
  /// It starts from `file`, if that is there. With none, it saves under a new name. `log` must outlive this.
  PathDesigner(std::filesystem::path file, Log& log);
  /// What is not yet saved goes to a new file.
  ~PathDesigner();
  PathDesigner(const PathDesigner&) = delete;
  PathDesigner& operator=(const PathDesigner&) = delete;

  /// The control point that is drawn at a pixel.
  [[nodiscard]] std::optional<size_t> point_at(const Sight& sight, glm::dvec2 pixel) const;
  void mark(size_t point) { marked_ = point, is_sent_ = false; }
  /// After the marked one, some way over a place on the ground.
  void insert_over(const Sight& sight, const glm::dvec3& ground);
  /// Takes the marked one along the level from one pixel to another, or else up and down.
  void drag(const Sight& sight, glm::dvec2 from, glm::dvec2 to, bool is_upright);
  void obey(const Sight& sight, const ui::EditChange& change);
  /// All that changes until this is called is undone together.
  void end_gesture() { is_in_gesture_ = false; }

  void describe(const Sight& sight, ui::EditState& state) const;
  /// Adds what brings the world up to date.
  void send(const Sight& sight, bool is_shown, world::Deeds& deeds);

 private:
  struct Draft {
    command::Path path;
    size_t marked;
  };

  void adopt(const Sight& sight, command::Path path, size_t marked);
  void insert(const Sight& sight, command::PathPoint point);
  void change_marked(const Sight& sight, const ui::Handle& handle);
  void step(std::vector<Draft>& from, std::vector<Draft>& to);
  void save_as(const std::filesystem::path& file);
  [[nodiscard]] std::vector<glm::dvec3> positions(const Sight& sight) const;

  std::filesystem::path file_;
  Log& log_;
  command::Path path_;
  size_t marked_ = 0;
  std::vector<Draft> undone_;
  std::vector<Draft> done_;
  std::string saved_;
  bool is_in_gesture_ = false;
  bool plays_ = true;
  bool is_sent_ = false;
  bool was_shown_ = false;
};

}  // namespace earthrise::runtime
