#pragma once

#include "command/schema.pb.h"
#include "optics/channels/blend.h"
#include "optics/mpcdi/archive.h"
#include "optics/mpcdi/nodes.h"

namespace earthrise::optics::mpcdi {

/// From a region's <color> and its fileset, either of which may be null. Throws InputError.
[[nodiscard]] Blend read_blend(const pugi::xml_node& colour, const pugi::xml_node& files, Archive& archive,
                               const command::Calibration& settings);

/// Runs `decode`, and puts a file's name before any InputError.
template <class Decode>
auto decoding(const std::string& name, const Decode& decode) {
  try {
    return decode();
  } catch (const InputError& error) {
    throw InputError("{}: {}.", name, error.what());
  }
}

}  // namespace earthrise::optics::mpcdi
