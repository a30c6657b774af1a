#pragma once

#include "core/scratch.h"
#include "runtime/setup.h"

namespace earthrise::runtime {

/// Whether a command line's sources are one model: a file, or a built-in name that no file or folder has.
[[nodiscard]] bool is_one_model(const std::vector<std::filesystem::path>& sources);

/// Stands one model on a bare apron in the sun, for `run MODEL` and `render MODEL`.
class Showroom {
 public:
  struct Visit {
    /// Sets an eye that frames the model and orbits it.
    bool frames = true;
    /// Leaves room for the panel beside it.
    bool has_panel = false;
  };

  /// Puts its commands before the setup's own. It must outlive the opening of the world. Throws InputError if
  /// the model cannot be read.
  Showroom(const std::filesystem::path& source, Setup& setup, const Visit& visit, Log& log);

 private:
  /// A folder for a copy of a model that had to be changed to be seen; absent for most.
  std::optional<ScratchFolder> scratch_;
};

/// Whether a setup's eye starts at its camera, and orbits the main entity from there.
[[nodiscard]] bool orbits_from_camera(const Setup& setup);

}  // namespace earthrise::runtime
