#pragma once

#include "world/snapshot.h"

// Text with live values, such as "Height {own.height*3.281:.0f} ft".
namespace earthrise::world {

/// Throws InputError.
void check_caption(std::string_view text);

/// Of a text that passes that check. A signal that has no value shows as dashes.
[[nodiscard]] std::string caption_at(std::string_view text, const Snapshot& world, RunTime time);

}  // namespace earthrise::world
