#pragma once

#include <functional>

#include "command/schema.pb.h"

// What a display's words mean together.
namespace earthrise::command {

inline constexpr double widest_perspective = 179;

/// Throws InputError if only a fisheye or a panorama could have that field of view.
void require_possible_fov(double fov, Projection projection);
void require_possible_fov(const Display& display);

/// Whether it draws its channels, and not its own view.
[[nodiscard]] bool shows_channels(const Display& display);
/// Without the screens and projectors, which belong to a room and not to the picture.
[[nodiscard]] Display without_channels(Display display);

/// Lays one over the other. Channels and windows of one name become one, in which later values win.
void merge(Display& display, Display later);

/// Visits the name of each file of its calibrations.
void for_each_file_name(Display& display, const std::function<void(std::string&)>& visit);
void for_each_file_name(Calibration& files, const std::function<void(std::string&)>& visit);

}  // namespace earthrise::command
