#pragma once

#include <filesystem>

#include "gpu/instance.h"

namespace earthrise::gpu {

/// The driver's compiled pipelines, kept in a file between runs. One that is damaged or cannot be written
/// only costs time. Safe from any thread.
class PipelineCache {
 public:
  /// With an empty `folder` nothing is kept.
  PipelineCache(vk::Device device, const vk::PhysicalDeviceProperties& properties,
                const std::filesystem::path& folder);
  ~PipelineCache();
  PipelineCache(const PipelineCache&) = delete;
  PipelineCache& operator=(const PipelineCache&) = delete;

  [[nodiscard]] vk::PipelineCache get() const { return *cache_; }

 private:
  vk::Device device_;
  std::filesystem::path file_;
  size_t loaded_bytes_ = 0;
  vk::UniquePipelineCache cache_;
};

}  // namespace earthrise::gpu
