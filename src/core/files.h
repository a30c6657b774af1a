#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace earthrise {

/// The whole file. Throws InputError with the system's reason.
[[nodiscard]] std::string read_file(const std::filesystem::path& file);

/// Replaces the file in one step, so that a failure leaves the old one whole and readers never see a part.
/// Devices and pipes are written in place. Throws InputError with the system's reason.
void write_file(const std::filesystem::path& file, std::string_view bytes);

/// Throws InputError now if `write_file` would fail later for want of a folder or of permission.
void require_writable(const std::filesystem::path& file);

/// In the working folder, such as earthrise-001.png.
[[nodiscard]] std::filesystem::path unused_name(std::string_view extension);

/// Whether it starts with `http://` or `https://`.
[[nodiscard]] bool is_address(const std::filesystem::path& name);

/// `$XDG_CACHE_HOME/earthrise`, or `~/.cache/earthrise`; empty when neither variable is set.
[[nodiscard]] std::filesystem::path cache_folder();

}  // namespace earthrise
