#pragma once

#include "cli/arguments.h"
#include "runtime/showroom.h"
#include "runtime/viewer.h"

// What `run`, `demo` and `render` share. Each function throws InputError.
namespace earthrise::cli {

[[nodiscard]] runtime::CameraPlace parse_camera(std::string_view text);
[[nodiscard]] command::Command time_command(std::string_view utc);
[[nodiscard]] command::Command exposure_command(std::string_view ev);

/// The scene, with the command line's settings over its own.
[[nodiscard]] runtime::Setup make_setup(scene::Scene scene, const PictureArguments& arguments,
                                        const Context& context);

/// Null unless the source is one model.
[[nodiscard]] std::unique_ptr<runtime::Showroom> open_showroom(runtime::Setup& setup,
                                                               const PictureArguments& arguments,
                                                               bool has_panel, Log& log);

/// Refuses, before any work is done, an output that could not be written or is named as another format.
/// An empty path passes.
void check_output(const Path& file, std::initializer_list<std::string_view> extensions);

/// Refuses outputs that would replace a file of the scene, a recording, or each other.
void refuse_overwriting(const runtime::Setup& setup, const std::vector<Path>& outputs);
/// Takes `--record`, and refuses the outputs of a live run that would replace what they must not.
void add_outputs(const RunArguments& arguments, runtime::Setup& setup);

/// Adds each `--listen` to the scene's own connections.
void add_listeners(const RunArguments& arguments, command::Settings& settings);
/// Runs the viewer, then writes the report and the screenshot.
void run_to_the_end(runtime::Viewer& viewer, const RunArguments& arguments, const Context& context);

}  // namespace earthrise::cli
