#pragma once

#include "gpu/instance.h"

#define XR_USE_GRAPHICS_API_VULKAN
#include <openxr/openxr.h>
#include <openxr/openxr_platform.h>

namespace earthrise::display {

/// An OpenXR handle, with the function that destroys it.
template <class Handle>
using XrOwned = std::unique_ptr<std::remove_pointer_t<Handle>, XrResult (*)(Handle)>;

/// The machine's OpenXR runtime and its headset, through which Vulkan is opened.
class XrRuntime : public gpu::Broker {
 public:
  /// Throws InputError if either is missing.
  XrRuntime();

  [[nodiscard]] XrInstance instance() const { return instance_.get(); }
  [[nodiscard]] XrSystemId system() const { return system_; }
  /// Of the headset and the runtime.
  [[nodiscard]] std::string name() const;
  /// Throws InputError on a failure, which says what it could not do.
  void check(XrResult result, std::string_view deed) const;

  [[nodiscard]] vk::Instance create_instance(const vk::InstanceCreateInfo& wanted) override;
  [[nodiscard]] vk::PhysicalDevice choose_device(vk::Instance instance) override;
  [[nodiscard]] vk::Device create_device(vk::PhysicalDevice physical,
                                         const vk::DeviceCreateInfo& wanted) override;

 private:
  template <class Function>
  [[nodiscard]] Function function(const char* name) const;

  XrOwned<XrInstance> instance_{nullptr, xrDestroyInstance};
  XrSystemId system_ = XR_NULL_SYSTEM_ID;
};

}  // namespace earthrise::display
