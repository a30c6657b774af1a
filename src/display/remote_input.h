#pragma once

#include <string_view>

#include "core/input.h"

namespace earthrise::display {

/// Takes in one of stream.html's messages about the mouse and the keys. Any other changes nothing.
void take_remote_input(UserInput& input, std::string_view message);

}  // namespace earthrise::display
