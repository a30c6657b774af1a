#include "terrain/raster/gdal_session.h"

#include <gdal_priv.h>

#include <algorithm>
#include <array>

#include "core/files.h"

namespace earthrise::terrain {
namespace {

void start_gdal() {
  GDALAllRegister();
  // We keep decoded blocks ourselves; GDAL's own cache would otherwise take 5% of the machine's memory.
  if (CPLGetConfigOption("GDAL_CACHEMAX", nullptr) == nullptr) GDALSetCacheMax64(GIntBig{160} << 20);
  // GDAL would wait for a server for ever. These are seconds, and bytes a second.
  for (const auto& [option, value] : {std::pair{"GDAL_HTTP_CONNECTTIMEOUT", "10"},
                                      {"GDAL_HTTP_LOW_SPEED_TIME", "10"},
                                      {"GDAL_HTTP_LOW_SPEED_LIMIT", "10"},
                                      {"GDAL_HTTP_TIMEOUT", "120"}}) {
    if (CPLGetConfigOption(option, nullptr) == nullptr) CPLSetConfigOption(option, value);
  }
}

std::string server_of(const std::string& address) {
  return address.substr(0, address.find('/', address.find("//") + 2));
}

GDALDataset* open_dataset(const std::filesystem::path& file) {
  constexpr unsigned flags = GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR;
  if (is_address(file)) {
    // Other formats can name further files, here or on other servers.
    constexpr std::array<const char*, 2> drivers{"GTiff", nullptr};
    const std::string name = "/vsicurl/" + file.string();
    const std::array<const char*, 2> neighbours{CPLGetFilename(name.c_str()), nullptr};
    const CPLConfigOptionSetter unlisted("GDAL_DISABLE_READDIR_ON_OPEN", "EMPTY_DIR", false);
    return GDALDataset::Open(name.c_str(), flags, drivers.data(), nullptr, neighbours.data());
  }
  // A truncated JPEG is otherwise only a warning. An uncompressed TIFF is read by windows, not whole strips.
  CPLSetThreadLocalConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "YES");
  const CPLConfigOptionSetter direct("GTIFF_DIRECT_IO", "YES", true);
  return GDALDataset::Open(file.c_str(), flags);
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
  const WallClock::time_point asked = WallClock::now();
  std::shared_ptr<GDALDataset> dataset;
  {
    const std::scoped_lock lock(mutex_);
    if (is_address(file) && asked < silent_until_[server_of(file)]) {
      CPLError(CE_Failure, CPLE_AppDefined, "its server does not answer");
      return nullptr;
    }
    const auto found = std::ranges::find(idle_, file, &Idle::file);
    if (found != idle_.end()) {
      dataset = std::move(found->dataset);
      idle_.erase(found);
    }
  }
  if (!dataset) {
    GDALDataset* opened = open_dataset(file);
    if (opened == nullptr) {
      note_any_silence(file, asked);
      return nullptr;
    }
    dataset.reset(opened, [](GDALDataset* open) { GDALClose(open); });
  }
  return {dataset.get(), [this, file, dataset, asked](GDALDataset*) {
            note_any_silence(file, asked);
            give_back({file, dataset});
          }};
}

void DatasetPool::note_any_silence(const std::filesystem::path& file, WallClock::time_point asked) {
  const WallClock::time_point now = WallClock::now();
  if (!is_address(file) || CPLGetLastErrorType() != CE_Failure ||
      now - asked < std::chrono::milliseconds(500))
    return;
  const std::scoped_lock lock(mutex_);
  silent_until_[server_of(file)] = now + std::chrono::minutes(1);
}

void DatasetPool::give_back(Idle idle) {
  constexpr size_t max_idle = 64;
  std::list<Idle> closing;
  const std::scoped_lock lock(mutex_);
  idle_.push_front(std::move(idle));
  if (idle_.size() > max_idle) closing.splice(closing.end(), idle_, std::prev(idle_.end()));
}

}  // namespace earthrise::terrain
