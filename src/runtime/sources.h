#pragma once

#include "link/track.h"
#include "runtime/overrides.h"

// What the sources of `run`, `render` and Python's Scene are. Each function throws InputError.
namespace earthrise::runtime {

/// By its header, or by its name if that is damaged.
[[nodiscard]] bool names_a_recording(const Path& file);
[[nodiscard]] bool names_a_track(const Path& file);
[[nodiscard]] link::Track load_track(const Path& file);

/// A scene, a recording or a track, with the user's settings over its own. For one model, its scene
/// is an empty one that `open_showroom` fills.
[[nodiscard]] Setup open_sources(const Choices& arguments, Log& log);

/// So many seconds from the start, or else, with a warning that names the option, the end. Negative ones
/// count back from the end.
[[nodiscard]] RunTime time_within(const Setup& setup, double seconds, std::string_view option, Log& log);

/// When the last camera that follows a path has come to its end, or once round. Absent if there is none.
[[nodiscard]] std::optional<RunTime> end_of_camera_path(const Setup& setup, Log& log);

}  // namespace earthrise::runtime
