#include "display/xr_runtime.h"

#include "core/error.h"

namespace earthrise::display {

XrRuntime::XrRuntime() {
  // Otherwise the loader says the same at length, ahead of us.
  setenv("XR_LOADER_DEBUG", "none", 0);
  const char* const extension = XR_KHR_VULKAN_ENABLE2_EXTENSION_NAME;
  const XrInstanceCreateInfo wanted{
      .type = XR_TYPE_INSTANCE_CREATE_INFO,
      .applicationInfo = {.applicationName = "Earthrise", .apiVersion = XR_MAKE_VERSION(1, 0, 0)},
      .enabledExtensionCount = 1,
      .enabledExtensionNames = &extension};
  XrInstance made = XR_NULL_HANDLE;
  const XrResult result = xrCreateInstance(&wanted, &made);
  if (result == XR_ERROR_EXTENSION_NOT_PRESENT)
    throw InputError("the OpenXR runtime cannot draw with Vulkan, as it lacks {}. Update it.", extension);
  if (XR_FAILED(result)) {
    throw InputError(
        "no OpenXR runtime answers, so there is no headset. Install and start one, such as Monado or "
        "SteamVR, and "
        "make it the active one or name its manifest in XR_RUNTIME_JSON; or leave out --xr.");
  }
  instance_.reset(made);
  const XrSystemGetInfo kind{.type = XR_TYPE_SYSTEM_GET_INFO,
                             .formFactor = XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
  if (XR_FAILED(xrGetSystem(made, &kind, &system_)))
    throw InputError("the OpenXR runtime finds no headset. Plug it in and switch it on, or leave out --xr.");
  // It must be asked before a session is made.
  XrGraphicsRequirementsVulkan2KHR needs{XR_TYPE_GRAPHICS_REQUIREMENTS_VULKAN2_KHR};
  check(function<PFN_xrGetVulkanGraphicsRequirements2KHR>("xrGetVulkanGraphicsRequirements2KHR")(
            made, system_, &needs),
        "say what it needs of Vulkan");
}

template <class Function>
Function XrRuntime::function(const char* name) const {
  PFN_xrVoidFunction found = nullptr;
  check(xrGetInstanceProcAddr(instance(), name, &found), fmt::format("find {}", name));
  return reinterpret_cast<Function>(found);
}

void XrRuntime::check(XrResult result, std::string_view deed) const {
  if (XR_SUCCEEDED(result)) return;
  std::array<char, XR_MAX_RESULT_STRING_SIZE> reason{};
  xrResultToString(instance(), result, reason.data());
  throw InputError(
      "the OpenXR runtime could not {} ({}). See that it runs and has the headset, and start again.", deed,
      reason.data());
}

std::string XrRuntime::name() const {
  XrInstanceProperties runtime{XR_TYPE_INSTANCE_PROPERTIES};
  XrSystemProperties headset{XR_TYPE_SYSTEM_PROPERTIES};
  check(xrGetInstanceProperties(instance(), &runtime), "name itself");
  check(xrGetSystemProperties(instance(), system_, &headset), "name the headset");
  return fmt::format("{} ({})", headset.systemName, runtime.runtimeName);
}

vk::Instance XrRuntime::create_instance(const vk::InstanceCreateInfo& wanted) {
  const XrVulkanInstanceCreateInfoKHR request{
      .type = XR_TYPE_VULKAN_INSTANCE_CREATE_INFO_KHR,
      .systemId = system_,
      .pfnGetInstanceProcAddr = vkGetInstanceProcAddr,
      .vulkanCreateInfo = &static_cast<const VkInstanceCreateInfo&>(wanted)};
  VkInstance made = VK_NULL_HANDLE;
  VkResult result = VK_SUCCESS;
  check(function<PFN_xrCreateVulkanInstanceKHR>("xrCreateVulkanInstanceKHR")(instance(), &request, &made,
                                                                             &result),
        "start Vulkan");
  vk::resultCheck(static_cast<vk::Result>(result), "vkCreateInstance");
  return made;
}

vk::PhysicalDevice XrRuntime::choose_device(vk::Instance instance) {
  const XrVulkanGraphicsDeviceGetInfoKHR request{
      .type = XR_TYPE_VULKAN_GRAPHICS_DEVICE_GET_INFO_KHR, .systemId = system_, .vulkanInstance = instance};
  VkPhysicalDevice chosen = VK_NULL_HANDLE;
  check(function<PFN_xrGetVulkanGraphicsDevice2KHR>("xrGetVulkanGraphicsDevice2KHR")(instance_.get(),
                                                                                     &request, &chosen),
        "find the headset's graphics device");
  return chosen;
}

vk::Device XrRuntime::create_device(vk::PhysicalDevice physical, const vk::DeviceCreateInfo& wanted) {
  const XrVulkanDeviceCreateInfoKHR request{
      .type = XR_TYPE_VULKAN_DEVICE_CREATE_INFO_KHR,
      .systemId = system_,
      .pfnGetInstanceProcAddr = vkGetInstanceProcAddr,
      .vulkanPhysicalDevice = physical,
      .vulkanCreateInfo = &static_cast<const VkDeviceCreateInfo&>(wanted)};
  VkDevice made = VK_NULL_HANDLE;
  VkResult result = VK_SUCCESS;
  const XrResult outcome =
      function<PFN_xrCreateVulkanDeviceKHR>("xrCreateVulkanDeviceKHR")(instance(), &request, &made, &result);
  if (result != VK_SUCCESS)
    gpu::fail_for_want_of_driver(fmt::format("the headset's device does not open ({})",
                                             vk::to_string(static_cast<vk::Result>(result))));
  check(outcome, "open the graphics device");
  return made;
}

}  // namespace earthrise::display
