#pragma once

#include <filesystem>

#include "bounce/vertex_light.h"
#include "core/log.h"

namespace earthrise::bounce {

/// Keeps baked light between runs. Its files may be deleted, damaged or shared between processes at any time:
/// what does not check out is treated as absent. Safe from any thread.
class BakeCache {
 public:
  /// `folder` is the program's cache; an empty one keeps nothing. Beyond `budget` bytes, the files that were
  /// used longest ago are removed.
  BakeCache(const std::filesystem::path& folder, Log& log, size_t budget = size_t{256} << 20);

  /// Of all that the light at a fabric's knots depends on.
  [[nodiscard]] static uint64_t key_of(const Fabric& fabric, const Lighting& lighting);

  /// Empty unless exactly so many were saved under the key.
  [[nodiscard]] std::vector<model::BakedLight> load(uint64_t key, size_t count) const;
  /// Warns once if it cannot.
  void save(uint64_t key, std::span<const model::BakedLight> lights) const;

 private:
  [[nodiscard]] std::filesystem::path file_of(uint64_t key) const;
  void prune() const;

  std::filesystem::path folder_;
  Log& log_;
  size_t budget_;
};

}  // namespace earthrise::bounce
