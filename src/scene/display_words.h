#pragma once

#include <filesystem>

#include "command/schema.pb.h"
#include "scene/xml.h"

// Each function throws InputError.
namespace earthrise::scene {

/// Lays a <display> over what is known. `base` is the folder of its file.
void read_display(command::Display& display, const Element& element, const std::filesystem::path& base);

/// Reads a <cluster>. Its scene and its display stay as they are written, relative to the file.
[[nodiscard]] command::Cluster load_cluster(const std::filesystem::path& file);

/// A scene that holds only these channels' meshes.
[[nodiscard]] std::string meshes_as_scene(const command::Display& display);

}  // namespace earthrise::scene
