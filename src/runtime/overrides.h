#pragma once

#include "runtime/choices.h"
#include "runtime/showroom.h"

// A user's choices, laid over a scene. Each function throws InputError.
namespace earthrise::runtime {

[[nodiscard]] CameraPlace parse_camera(std::string_view text);
/// Whether the text is a name, and not meant for `parse_camera`.
[[nodiscard]] bool names_a_camera(std::string_view text);
[[nodiscard]] command::Command time_command(std::string_view utc);
[[nodiscard]] command::Command exposure_command(std::string_view ev);

/// The scene, with the user's settings over its own.
[[nodiscard]] Setup make_setup(scene::Scene scene, const Choices& choices);
/// As `take_size_of_camera`, before there is a world.
void take_size_of_opening_camera(Setup& setup);

/// Null unless the source is one model.
[[nodiscard]] std::unique_ptr<Showroom> open_showroom(Setup& setup, const Choices& choices, bool has_panel,
                                                      Log& log);

/// Refuses outputs that would replace a file of the scene, a recording, or each other.
void refuse_overwriting(const Setup& setup, const std::vector<Path>& outputs);

}  // namespace earthrise::runtime
