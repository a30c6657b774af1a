#pragma once

#include <atomic>
#include <vulkan/vulkan.hpp>

#include "gpu/handle.h"

namespace earthrise::gpu {

/// Whoever must have a say in how Vulkan is opened, as a headset's runtime must. Each function throws
/// InputError.
class Broker {
 public:
  virtual ~Broker() = default;
  [[nodiscard]] virtual vk::Instance create_instance(const vk::InstanceCreateInfo& wanted) = 0;
  [[nodiscard]] virtual vk::PhysicalDevice choose_device(vk::Instance instance) = 0;
  [[nodiscard]] virtual vk::Device create_device(vk::PhysicalDevice physical,
                                                 const vk::DeviceCreateInfo& wanted) = 0;
};

/// The Vulkan instance, and the validation layer if it was asked for.
class Instance {
 public:
  Instance(const DeviceOptions& options, Log& log);
  ~Instance();
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;

  [[nodiscard]] vk::Instance get() const { return *instance_; }
  [[nodiscard]] int validation_messages() const { return messages_; }

 private:
  static VkBool32 on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                             VkDebugUtilsMessageTypeFlagsEXT type,
                             const VkDebugUtilsMessengerCallbackDataEXT* data, void* self);

  Log& log_;
  std::atomic<int> messages_ = 0;
  vk::UniqueInstance instance_;
  VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
};

/// Throws the InputError that says how to get a driver.
[[noreturn]] void fail_for_want_of_driver(const std::string& cause);

}  // namespace earthrise::gpu
