#include "terrain/raster/gdal_session.h"

#include <gdal_priv.h>

#include <algorithm>

namespace earthrise::terrain {
namespace {

void start_gdal() {
  GDALAllRegister();
  // We keep decoded blocks ourselves; GDAL's own cache would otherwise take 5% of the machine's memory.
  if (CPLGetConfigOption("GDAL_CACHEMAX", nullptr) == nullptr) GDALSetCacheMax64(GIntBig{160} << 20);
}

}  // namespace

GdalScope::GdalScope() {
  CPLPushErrorHandler(CPLQuietErrorHandler);
  static std::once_flag started;
  std::call_once(started, start_gdal);
  CPLErrorReset();
}

GdalScope::~GdalScope() { CPLPopErrorHandler(); }

std::string GdalScope::last_error() {
  std::string message = CPLGetLastErrorMsg();
  while (!message.empty() && (message.back() == '.' || message.back() == '\n')) message.pop_back();
  return message;
}

std::shared_ptr<GDALDataset> DatasetPool::borrow(const std::filesystem::path& file) {
  std::shared_ptr<GDALDataset> dataset;
  {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(idle_, file, &Idle::file);
    if (found != idle_.end()) {
      dataset = std::move(found->dataset);
      idle_.erase(found);
    }
  }
  if (!dataset) {
    // A truncated JPEG is otherwise only a warning. An uncompressed TIFF is read by windows, not whole
    // strips.
    CPLSetThreadLocalConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "YES");
    const CPLConfigOptionSetter direct("GTIFF_DIRECT_IO", "YES", true);
    GDALDataset* opened = GDALDataset::Open(file.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR);
    if (opened == nullptr) return nullptr;
    dataset.reset(opened, [](GDALDataset* open) { GDALClose(open); });
  }
  return {dataset.get(), [this, file, dataset](GDALDataset*) { give_back({file, dataset}); }};
}

void DatasetPool::give_back(Idle idle) {
  constexpr size_t max_idle = 64;
  std::list<Idle> closing;
  const std::scoped_lock lock(mutex_);
  idle_.push_front(std::move(idle));
  if (idle_.size() > max_idle) closing.splice(closing.end(), idle_, std::prev(idle_.end()));
}

}  // namespace earthrise::terrain
