#pragma once

#include "command/schema.pb.h"
#include "optics/channels/lattice.h"

// Warps as Portable Float Maps. Errors are InputErrors, to which the caller adds the file's name.
namespace earthrise::optics::mpcdi {

/// The flat lattice from a projector's raster to the picture. If the settings do not say what the values are,
/// it looks whether they are offsets, and then reads them as SGCT does and says so in `note`. A `region` is
/// left, top, width and height of the part of the buffer that the picture is.
[[nodiscard]] Lattice read_flat_warp(std::string_view pfm, command::Calibration settings,
                                     const glm::dvec4& region, std::string& note);

/// The points of a screen, in the file's own axes and unit.
[[nodiscard]] Lattice read_points(std::string_view pfm, const command::Calibration& settings);

/// With the bottom row first, and NaN for what is not known.
[[nodiscard]] std::string write_pfm(const Lattice& lattice);

}  // namespace earthrise::optics::mpcdi
