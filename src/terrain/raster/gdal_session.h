#pragma once

#include <filesystem>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "core/clock.h"

class GDALDataset;

namespace earthrise::terrain {

/// While one lives, GDAL is set up for our use on this thread and prints nothing.
class GdalScope {
 public:
  GdalScope();
  ~GdalScope();
  GdalScope(const GdalScope&) = delete;
  GdalScope& operator=(const GdalScope&) = delete;

  /// GDAL's last complaint on this thread, without a full stop.
  [[nodiscard]] static std::string last_error();
};

/// Lends open datasets to one thread at a time, and keeps few enough open for a folder of thousands.
/// Safe from any thread.
class DatasetPool {
 public:
  /// Null if the file cannot be opened. The dataset returns to the pool, which must outlive it. An address is
  /// streamed, as a GeoTIFF that stands alone. A server that has kept a borrower waiting in vain is left
  /// alone for a minute, so that not every read waits as long.
  [[nodiscard]] std::shared_ptr<GDALDataset> borrow(const std::filesystem::path& file);

 private:
  struct Idle {
    std::filesystem::path file;
    std::shared_ptr<GDALDataset> dataset;
  };
  void give_back(Idle idle);
  /// By GDAL's last error on this thread.
  void note_any_silence(const std::filesystem::path& file, WallClock::time_point asked);

  std::mutex mutex_;
  std::list<Idle> idle_;
  /// By server.
  std::map<std::string, WallClock::time_point> silent_until_;
};

}  // namespace earthrise::terrain
