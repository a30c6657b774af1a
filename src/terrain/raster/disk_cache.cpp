#include "terrain/raster/disk_cache.h"

#include <cstring>

#include "core/error.h"
#include "core/files.h"

namespace earthrise::terrain {
namespace {

/// Raise it whenever the same name would come to mean other bytes.
constexpr std::string_view cache_version = "rasters-1";

/// FNV-1a, which unlike std::hash is the same in every build.
uint64_t digest(std::string_view bytes) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  return hash;
}

std::string header_of(const std::string& name, std::string_view bytes) {
  return fmt::format("earthrise {} {:016x} {:016x}\n", cache_version, digest(name), digest(bytes));
}

}  // namespace

std::filesystem::path DiskCache::file_of(const std::string& name) const {
  return folder_ / cache_version / fmt::format("{:016x}", digest(name));
}

bool DiskCache::load(const std::string& name, std::span<std::byte> out) const {
  std::error_code ignored;
  if (std::filesystem::file_size(file_of(name), ignored) != header_of(name, {}).size() + out.size())
    return false;
  const std::optional<std::string> bytes = load(name);
  if (!bytes || bytes->size() != out.size()) return false;
  std::memcpy(out.data(), bytes->data(), out.size());
  return true;
}

std::optional<std::string> DiskCache::load(const std::string& name) const {
  if (folder_.empty()) return {};
  try {
    std::string saved = read_file(file_of(name));
    const size_t header_size = std::min(header_of(name, {}).size(), saved.size());
    if (!saved.starts_with(header_of(name, std::string_view(saved).substr(header_size)))) return {};
    saved.erase(0, header_size);
    return saved;
  } catch (const InputError&) {
    return {};
  }
}

void DiskCache::save(const std::string& name, std::span<const std::byte> bytes) const {
  if (folder_.empty()) return;
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  try {
    std::error_code error;
    std::filesystem::create_directories(folder_ / cache_version, error);
    if (error)
      throw InputError("{} cannot be made: {}.", (folder_ / cache_version).string(), error.message());
    write_file(file_of(name), header_of(name, text).append(text));
  } catch (const InputError& error) {
    log_.warn_once("disk cache",
                   fmt::format("distant terrain will not be cached for the next run; XDG_CACHE_HOME "
                               "moves the cache. {}",
                               error.what()));
  }
}

}  // namespace earthrise::terrain
