#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

namespace earthrise::media {

/// Writes one uncompressed band, from `width * height` values in rows from the top. Throws InputError.
void write_tiff(const std::filesystem::path& file, int width, int height, std::span<const float> values);
void write_tiff(const std::filesystem::path& file, int width, int height, std::span<const uint32_t> values);

}  // namespace earthrise::media
