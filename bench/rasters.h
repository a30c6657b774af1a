#pragma once

#include "bench/benchmark.h"

namespace earthrise::bench {

/// A Float32 GeoTIFF of a square of the Rainier DEM, made finer by interpolation and a little noise.
struct FineRaster {
  std::string name;
  /// Pixels along a side: of the DEM, from its north-west corner, and of the result.
  int source_side = 0;
  int side = 0;
  /// GDAL's creation options.
  std::vector<const char*> options;
  bool overviews = false;
};

/// Its file in the scratch folder, which is written if it is not there. Throws InputError.
[[nodiscard]] std::filesystem::path generated(const FineRaster& raster, const Context& context);

/// Makes the next read of the file come from the disk, and not from the kernel's memory.
void drop_from_page_cache(const std::filesystem::path& file);

}  // namespace earthrise::bench
