#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <span>

#include "optics/channels/channel.h"

namespace earthrise::cli {

/// For `info`. Throws InputError.
[[nodiscard]] nlohmann::ordered_json describe_calibration(const std::filesystem::path& file);
[[nodiscard]] nlohmann::ordered_json describe_channels(std::span<const optics::SharedChannel> channels);

}  // namespace earthrise::cli
