#pragma once

#include <stop_token>

#include "core/stopped.h"
#include "terrain/ground.h"
#include "terrain/raster/disk_cache.h"
#include "terrain/raster/grid.h"
#include "terrain/raster/memory_cache.h"
#include "terrain/raster/raster.h"

namespace earthrise::terrain {

/// What all the rasters of a planet share.
struct Storage {
  Storage(const GroundOptions& options, Log& warnings)
      : memory(options.memory_budget),
        disk(options.cache, warnings),
        before_read(options.before_read),
        log(warnings) {}

  DatasetPool datasets;
  MemoryCache memory;
  DiskCache disk;
  std::function<void()> before_read;
  Log& log;
  /// Together the rasters are too large to read through while the user waits.
  bool large = false;
};

/// One caller's terms for reading, and what came of them.
struct Reading {
  /// Accept stand-ins for whatever would need a long read.
  bool hurried = false;
  /// A stop makes the read throw `Stopped`.
  std::stop_token stop;
  bool used_stand_in = false;
};

inline constexpr int block_shift = 8;
inline constexpr int block_side = 1 << block_shift;

/// A square of `block_side` pixels, cut short at the raster's right and bottom edges.
template <class Pixel>
struct Block : Grid<Pixel> {
  using Grid<Pixel>::Grid;
  bool has_voids = false;
  /// Some of the file under it could not be read, and counts as void.
  bool damaged = false;
};

/// The pixel coordinates at `level` of a point given at full resolution.
[[nodiscard]] inline glm::dvec2 at_level(glm::dvec2 pixel, int level) {
  return (pixel + 0.5) * (1.0 / static_cast<double>(int64_t{1} << level)) - 0.5;
}

/// A raster at every power of two of its resolution, down to one pixel, made block by block when asked for.
/// `Pixel` is float for heights and Colour for imagery. Safe from any thread.
template <class Pixel>
class Pyramid {
 public:
  using BlockPtr = std::shared_ptr<const Block<Pixel>>;

  Pyramid(Raster raster, Storage& storage) : raster_(std::move(raster)), storage_(storage) {}

  [[nodiscard]] const Raster& raster() const { return raster_; }
  [[nodiscard]] Storage& storage() const { return storage_; }
  [[nodiscard]] int top_level() const;
  [[nodiscard]] glm::ivec2 size_at(int level) const { return ((raster_.place.size() - 1) >> level) + 1; }
  /// The coarsest level whose pixels are no larger than `spacing` metres, or else 0.
  [[nodiscard]] int level_for(double spacing) const;

  [[nodiscard]] BlockPtr block(int level, glm::ivec2 index, Reading& reading) const;
  /// A rough guess at a block, with no voids, from a few pixels of the whole file.
  [[nodiscard]] BlockPtr stand_in(int level, glm::ivec2 index, Reading& reading) const;

 private:
  [[nodiscard]] int stored_level_under(int level) const;
  [[nodiscard]] glm::ivec2 block_size(int level, glm::ivec2 index) const;
  [[nodiscard]] std::string name_on_disk(int level, glm::ivec2 index) const;
  [[nodiscard]] BlockPtr from_disk(int level, glm::ivec2 index) const;
  [[nodiscard]] BlockPtr from_finer_blocks(int level, glm::ivec2 index, Reading& reading) const;
  [[nodiscard]] std::vector<BlockPtr> from_file(int level, glm::ivec2 first, int count,
                                                Reading& reading) const;
  [[nodiscard]] BlockPtr make_costly(int level, glm::ivec2 index, Reading& reading) const;
  [[nodiscard]] Block<Pixel> read(const Window& window) const;
  [[nodiscard]] Grid<Pixel> make_sketch() const;

  Raster raster_;
  Storage& storage_;
};

}  // namespace earthrise::terrain
