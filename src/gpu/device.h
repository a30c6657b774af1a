#pragma once

#include <atomic>
#include <deque>
#include <optional>

#include "gpu/instance.h"
#include "gpu/pipeline_cache.h"

namespace earthrise::gpu {

class Commands;

/// A logical device with one queue. Resources may be made on any thread; commands belong to one.
class Device {
 public:
  Device(const DeviceOptions& options, Log& log);
  ~Device();
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  [[nodiscard]] const Instance& instance() const { return instance_; }
  [[nodiscard]] vk::PhysicalDevice physical() const { return physical_; }
  [[nodiscard]] const vk::PhysicalDeviceProperties& properties() const { return properties_; }
  [[nodiscard]] vk::Device get() const { return *device_; }
  [[nodiscard]] vk::Queue queue() const { return queue_; }
  [[nodiscard]] vk::PipelineCache pipeline_cache() const { return pipelines_->get(); }
  void count_pipeline() const { ++pipelines_made_; }
  [[nodiscard]] int pipelines_made() const { return pipelines_made_; }
  [[nodiscard]] uint32_t queue_family() const { return queue_family_; }

  /// Takes memory with the `preferred` properties too, if there is any.
  [[nodiscard]] vk::UniqueDeviceMemory allocate(const vk::MemoryRequirements& needs,
                                                vk::MemoryPropertyFlags required,
                                                vk::MemoryPropertyFlags preferred = {}) const;

  /// Starts a recording, which must be submitted before the next is begun.
  [[nodiscard]] Commands& begin();
  /// Transfers and drawing into attachments wait for `wait`.
  Ticket submit(vk::Semaphore wait = {}, vk::Semaphore signal = {});
  [[nodiscard]] Ticket last_ticket() const { return last_ticket_; }
  /// Also lets go of all that the finished work kept alive.
  bool wait_for(Ticket ticket, std::chrono::nanoseconds patience = std::chrono::nanoseconds::max());
  /// Waits for all work, even on a lost device, and drops any recording. For destructors.
  void finish() noexcept;

 private:
  struct Submission {
    std::unique_ptr<Commands> commands;
    vk::UniqueFence fence;
    Ticket ticket = 0;
  };
  void retire_oldest();

  Instance instance_;
  vk::PhysicalDevice physical_;
  vk::PhysicalDeviceProperties properties_;
  uint32_t queue_family_ = 0;
  vk::UniqueDevice device_;
  vk::Queue queue_;
  std::optional<PipelineCache> pipelines_;
  mutable std::atomic<int> pipelines_made_ = 0;
  Ticket last_ticket_ = 0;
  Submission recording_;
  std::deque<Submission> running_;
  std::vector<Submission> spare_;
};

}  // namespace earthrise::gpu
