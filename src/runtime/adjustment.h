#pragma once

#include <set>

#include "runtime/easel.h"
#include "ui/mesh_editor.h"

namespace earthrise::runtime {

/// The user's dragging of meshes, and the file that they are saved in. For the frame thread.
class Adjustment {
 public:
  /// Throws InputError. `log` must outlive this.
  Adjustment(const Setup& setup, Log& log);
  /// Saves what is not yet saved.
  ~Adjustment() { save(); }

  /// Takes the input of the nth sheet's window, and gives what to draw over that.
  [[nodiscard]] media::DrawList update(const UserInput& input, Easel& easel, size_t sheet);

 private:
  void save();

  std::filesystem::path file_;
  Log& log_;
  ui::MeshEditor editor_;
  /// The names of the channels that have changed since they were last saved.
  std::set<std::string> unsaved_;
  bool has_saved_ = false;
};

}  // namespace earthrise::runtime
