#pragma once

#include <nlohmann/json.hpp>

#include "cli/arguments.h"

// For `info`. What is wrong goes to the log, or else is thrown as InputError.
namespace earthrise::cli {

/// It reads every command and snapshot, but opens none of the data.
[[nodiscard]] nlohmann::ordered_json describe_recording(const Path& file, Log& log);
[[nodiscard]] nlohmann::ordered_json describe_track(const Path& file);

}  // namespace earthrise::cli
