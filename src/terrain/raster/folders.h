#pragma once

#include "terrain/sources.h"

namespace earthrise::terrain {

/// The sources, with each folder replaced by the rasters under it in order of their names. Side files such as
/// overviews, labels and world files are passed over. Throws InputError for a folder with no raster.
[[nodiscard]] std::vector<Source> expand_folders(const std::vector<Source>& sources);

}  // namespace earthrise::terrain
