#include "bounce/bake_cache.h"

#include <cstring>
#include <map>

#include "core/error.h"
#include "core/files.h"

namespace earthrise::bounce {
namespace {
namespace keeping {

/// Raise it whenever the same key would come to mean other bytes, as when the solver changes.
constexpr std::string_view version = "light-1";

/// FNV-1a.
template <class Item>
uint64_t digest(std::span<const Item> items, uint64_t hash = 0xcbf29ce484222325) {
  for (const std::byte byte : std::as_bytes(items))
    hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  return hash;
}

std::string header_of(uint64_t key, std::span<const model::BakedLight> lights) {
  return fmt::format("earthrise {} {:016x} {:016x}\n", version, key, digest(lights));
}

}  // namespace keeping
}  // namespace

BakeCache::BakeCache(const std::filesystem::path& folder, Log& log, size_t budget)
    : folder_(folder.empty() ? folder : folder / keeping::version), log_(log), budget_(budget) {}

uint64_t BakeCache::key_of(const Fabric& fabric, const Lighting& lighting) {
  using keeping::digest;
  static_assert(sizeof(Facet) == 64 && sizeof(Lamp) == 52, "Padding must not be hashed.");
  const std::array<size_t, 4> counts{fabric.facets.size(), lighting.lamps.size(), lighting.rays,
                                     lighting.is_baking};
  uint64_t key = digest<size_t>(counts);
  key = digest<Facet>(fabric.facets, key);
  key = digest<glm::uvec3>(fabric.corners, key);
  key = digest<Lamp>(lighting.lamps, key);
  return digest<glm::vec3>({&lighting.to_key, 1}, key);
}

std::filesystem::path BakeCache::file_of(uint64_t key) const { return folder_ / fmt::format("{:016x}", key); }

std::vector<model::BakedLight> BakeCache::load(uint64_t key, size_t count) const {
  const size_t header = keeping::header_of(key, {}).size();
  const size_t bytes = count * sizeof(model::BakedLight);
  std::error_code ignored;
  if (folder_.empty() || std::filesystem::file_size(file_of(key), ignored) != header + bytes) return {};
  try {
    const std::string saved = read_file(file_of(key));
    if (saved.size() != header + bytes) return {};
    std::vector<model::BakedLight> lights(count);
    std::memcpy(static_cast<void*>(lights.data()), saved.data() + header, bytes);
    if (!saved.starts_with(keeping::header_of(key, lights))) return {};
    std::filesystem::last_write_time(file_of(key), std::filesystem::file_time_type::clock::now(), ignored);
    return lights;
  } catch (const InputError&) {
    return {};
  }
}

void BakeCache::save(uint64_t key, std::span<const model::BakedLight> lights) const {
  if (folder_.empty()) return;
  std::error_code ignored;
  std::filesystem::create_directories(folder_, ignored);
  try {
    write_file(file_of(key), keeping::header_of(key, lights)
                                 .append(reinterpret_cast<const char*>(lights.data()), lights.size_bytes()));
    prune();
  } catch (const InputError& error) {
    log_.warn_once(
        "bake cache",
        fmt::format("baked light will not be kept for the next run; XDG_CACHE_HOME moves the cache. {}",
                    error.what()));
  }
}

void BakeCache::prune() const {
  namespace fs = std::filesystem;
  std::error_code failed;
  std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
  for (fs::directory_iterator file(folder_, failed); !failed && file != fs::directory_iterator();
       file.increment(failed)) {
    std::error_code gone;
    newest_first.emplace(file->last_write_time(gone), file->path());
  }
  size_t bytes = 0;
  for (const auto& [time, path] : newest_first) {
    const size_t size = fs::file_size(path, failed);
    if (failed) continue;
    // The newest is always kept.
    if (bytes > 0 && bytes + size > budget_) fs::remove(path, failed);
    bytes += size;
  }
}

}  // namespace earthrise::bounce
