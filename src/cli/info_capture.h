#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

namespace earthrise::cli {

/// The streams of UDP datagrams in a packet capture. Throws InputError.
[[nodiscard]] nlohmann::ordered_json describe_capture(const std::filesystem::path& file);

}  // namespace earthrise::cli
