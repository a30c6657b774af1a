#pragma once

#include "core/log.h"
#include "scene/modelica/figure.h"
#include "scene/modelica/staging.h"

namespace earthrise::scene::modelica {

/// A scene joined to its result. Metres, in the model's world frame.
struct Mechanism {
  Visual visual;
  Result result;
  /// Of the parts that can be drawn; their names differ.
  std::vector<Figure> figures;
  /// Against gravity: y, z, or the opposite of one.
  glm::dvec3 up{0, 1, 0};
  /// The room that the whole run takes; and the same without the world's axes, if there is more than those.
  model::Box bounds;
  model::Box subject;

  [[nodiscard]] Stance stance_at(const Figure& figure, const Blend& blend) const {
    return stance_of(figure, fields_at(visual.parts[figure.part], result, blend));
  }
  /// Whether any of its scalars from `first` up to `end` changes during the run.
  [[nodiscard]] bool varies(const Figure& figure, size_t first = 0, size_t end = slot::count) const;
  /// Of the figures that pass. This must outlive it.
  [[nodiscard]] Reach reach(const std::function<bool(const Figure&)>& counts = {}) const;
};

/// Reads the result and the CAD files. `libraries` are folders of Modelica libraries. Throws InputError.
[[nodiscard]] Mechanism assemble(Visual visual, const std::filesystem::path& result,
                                 std::span<const std::filesystem::path> libraries, Log& log);

}  // namespace earthrise::scene::modelica
