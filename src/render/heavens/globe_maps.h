#pragma once

#include <filesystem>

#include "core/log.h"
#include "geo/body.h"
#include "media/image.h"

// Maps of the albedo of whole bodies, from longitude -180 to 180 and from north to south.
namespace earthrise::render {

inline constexpr const char* packaged_maps = "/usr/share/marble/data/maps";

/// The mean of the Moon's map over its disc, as the Earth sees it.
inline constexpr double mean_of_moon_map = 0.2;

/// One texel.
[[nodiscard]] media::Image plain_globe_map(BodyKind body);

/// From a folder laid out as Marble's is. The Earth gets made-up clouds. If the image cannot be read, it
/// warns once and gives the plain map. Slow; safe from any thread.
[[nodiscard]] media::Image load_globe_map(BodyKind body, Log& log,
                                          const std::filesystem::path& folder = packaged_maps);

}  // namespace earthrise::render
