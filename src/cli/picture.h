#pragma once

#include "cli/arguments.h"
#include "runtime/sources.h"
#include "runtime/viewer.h"

// What `run`, `demo` and `render` share. Each function throws InputError.
namespace earthrise::cli {

/// The runtime's functions of these names, once the report's file is known to be writable.
[[nodiscard]] runtime::Setup make_setup(scene::Scene scene, const PictureArguments& arguments,
                                        const Context& context);
[[nodiscard]] runtime::Setup open_sources(const PictureArguments& arguments, const Context& context);

/// Refuses, before any work is done, an output that could not be written or is named as another format.
/// An empty path passes.
void check_output(const Path& file, std::initializer_list<std::string_view> extensions);

/// Takes `--record` and the outlets, and refuses the outputs of a live run that would replace what they must
/// not.
void add_outputs(const RunArguments& arguments, runtime::Setup& setup);

/// Adds each `--listen` to the scene's own connections.
void add_listeners(const RunArguments& arguments, command::Settings& settings);
/// Runs the viewer, then writes the report and the screenshot.
void run_to_the_end(runtime::Viewer& viewer, const RunArguments& arguments, const Context& context);

[[nodiscard]] runtime::Pace pace_of(const RunArguments& arguments);

}  // namespace earthrise::cli
