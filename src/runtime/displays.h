#pragma once

#include "runtime/choices.h"
#include "runtime/setup.h"

// The part of a setup that says where pictures go. Each function throws InputError.
namespace earthrise::runtime {

/// Lays the user's display file, meshes and options over the scene's display, opens its channels, and gives
/// it the size that suits them.
void choose_display(Setup& setup, const Choices& choices);

/// Whether its picture is one pinhole view of the world, with any insets.
[[nodiscard]] bool is_plain(const command::Display& display);
/// They would mean nothing across projectors.
[[nodiscard]] bool shows_flat_overlays(const command::Display& display);

/// The windows that its channels are in, or else the main one, which has no name. Each has a size.
[[nodiscard]] std::vector<command::Window> windows_of(const Setup& setup);

/// A file that holds nothing but meshes; nothing if it is not there.
[[nodiscard]] command::Display load_meshes(const Path& file);

}  // namespace earthrise::runtime
