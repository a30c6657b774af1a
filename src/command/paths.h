#pragma once

#include "command/fields.h"

namespace earthrise::command {

// These set a word such as "trace.width" or "light.1.type", and make the groups on the way; those of a list
// count from 0, and must come in order. Both throw InputError.
/// Unlike a scene file's, an empty text takes away a parent, a text, a texture, a material or a path.
void set_path(Message& message, std::string_view path, std::string_view text);
void set_path(Message& message, std::string_view path, std::span<const double> numbers);

}  // namespace earthrise::command
