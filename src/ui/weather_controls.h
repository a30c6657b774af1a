#pragma once

#include <optional>

#include "command/schema.pb.h"

namespace earthrise::ui {

/// Draws sliders in the panel, for all that has been said of the weather. Returns what the user changed.
[[nodiscard]] std::optional<command::Weather> draw_weather_controls(const command::Weather& weather);

}  // namespace earthrise::ui
