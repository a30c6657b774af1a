#pragma once

#include <filesystem>

#include "media/image.h"

namespace earthrise::media {

/// Writes OpenEXR: 32-bit red, green and blue without loss, tagged with Rec. 709 primaries and with 1 as
/// 1 cd/m². The same picture always gives the same bytes. Throws InputError.
void write_exr(const std::filesystem::path& file, const Radiance& picture);

}  // namespace earthrise::media
