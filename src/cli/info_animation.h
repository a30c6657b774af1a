#pragma once

#include <nlohmann/json.hpp>

#include "cli/arguments.h"

namespace earthrise::cli {

/// For `info`, given OpenModelica's scene or its result. What is wrong goes to the log, unless the scene
/// cannot be read: that is thrown as InputError.
[[nodiscard]] nlohmann::ordered_json describe_animation(const Path& file, Log& log);

}  // namespace earthrise::cli
