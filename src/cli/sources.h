#pragma once

#include "cli/arguments.h"
#include "link/track.h"
#include "runtime/setup.h"

// What the sources of `run` and `render` are. Each function throws InputError.
namespace earthrise::cli {

/// By its header, or by its name if that is damaged.
[[nodiscard]] bool names_a_recording(const Path& file);
[[nodiscard]] bool names_a_track(const Path& file);
[[nodiscard]] link::Track load_track(const Path& file);

/// A scene, a recording or a track, with the command line's settings over its own. For one model, its scene
/// is an empty one that `open_showroom` fills.
[[nodiscard]] runtime::Setup open_sources(const PictureArguments& arguments, const Context& context);

/// So many seconds from the start, or else, with a warning that names the option, the end.
[[nodiscard]] RunTime time_within(const runtime::Setup& setup, double seconds, std::string_view option,
                                  Log& log);

}  // namespace earthrise::cli
