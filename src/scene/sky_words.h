#pragma once

#include <filesystem>

#include "command/schema.pb.h"
#include "scene/xml.h"

// Each merges an element into what earlier ones said, and throws InputError. `base` is the folder of its
// file.
namespace earthrise::scene {

void read_spice(command::Spice& spice, const Element& element, const std::filesystem::path& base);
void read_exposure(command::Exposure& exposure, const Element& element);
void read_sky_box(command::Command& command, const Element& element, const std::filesystem::path& base);

}  // namespace earthrise::scene
