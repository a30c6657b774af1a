#include "gpu/pipeline_cache.h"

#include <fmt/format.h>

#include "core/error.h"
#include "core/files.h"
#include "core/hash.h"

namespace earthrise::gpu {
namespace {
namespace caching {

/// Beyond this it starts afresh, since shaders that have been edited would pile up.
constexpr size_t most_bytes = size_t{256} << 20;

/// The file's first line. Drivers check whose the rest is, but may crash on damage.
std::string seal_of(std::string_view bytes) {
  Digest digest;
  digest.add(bytes);
  return fmt::format("earthrise-pipelines 1 {:016x}\n", digest.value());
}

std::string whole_contents(const std::filesystem::path& file) {
  try {
    if (std::error_code ignored; file_size(file, ignored) > most_bytes) return {};
    const std::string bytes = read_file(file);
    std::string rest = bytes.substr(bytes.find('\n') + 1);
    return bytes.starts_with(seal_of(rest)) ? rest : "";
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace caching
}  // namespace

PipelineCache::PipelineCache(vk::Device device, const vk::PhysicalDeviceProperties& properties,
                             const std::filesystem::path& folder)
    : device_(device) {
  if (!folder.empty())
    file_ = folder / "pipelines" /
            fmt::format("{:x}-{:x}-{:02x}", properties.vendorID, properties.deviceID,
                        fmt::join(std::span(properties.pipelineCacheUUID.data(), VK_UUID_SIZE), ""));
  const std::string bytes = caching::whole_contents(file_);
  loaded_bytes_ = bytes.size();
  cache_ = device.createPipelineCacheUnique(
      {.initialDataSize = bytes.size(), .pInitialData = bytes.empty() ? nullptr : bytes.data()});
}

PipelineCache::~PipelineCache() {
  if (file_.empty()) return;
  try {
    const std::vector<uint8_t> data = device_.getPipelineCacheData(*cache_);
    if (data.size() == loaded_bytes_) return;
    const std::string bytes(data.begin(), data.end());
    create_directories(file_.parent_path());
    write_file(file_, caching::seal_of(bytes) + bytes);
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the next run compiles them again.
  }
}

}  // namespace earthrise::gpu
