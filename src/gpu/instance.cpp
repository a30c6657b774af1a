#include "gpu/instance.h"

#include "core/error.h"
#include "core/files.h"

namespace earthrise::gpu {
namespace {

/// Mesa maps its cache's index into memory, and dies of a bus error if the disk cannot hold a page of it.
void keep_the_driver_off_a_full_disk(Log& log) {
  constexpr uintmax_t least_room = 4 << 20;
  const std::filesystem::path folder = cache_folder().parent_path();
  if (std::error_code ignored; space(folder, ignored).available >= least_room) return;
  setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
  log.warn(fmt::format("{}: its disk is full, so shaders are not kept. Make room there.", folder.string()));
}

}  // namespace

void fail_for_want_of_driver(const std::string& cause) {
  throw InputError(
      "no usable Vulkan driver: {}. Install your graphics card's driver, or the package mesa-vulkan-drivers, "
      "which can also draw without a card.",
      cause);
}

Instance::Instance(const DeviceOptions& options, Log& log) : log_(log) {
  keep_the_driver_off_a_full_disk(log);
  std::vector<const char*> extensions;
  extensions.reserve(options.window_extensions.size());
  for (const std::string& name : options.window_extensions) extensions.push_back(name.c_str());
  if (options.validate) extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);

  const char* const layer = "VK_LAYER_KHRONOS_validation";
  const auto synchronization = vk::ValidationFeatureEnableEXT::eSynchronizationValidation;
  const vk::ValidationFeaturesEXT checks{.enabledValidationFeatureCount = 1,
                                         .pEnabledValidationFeatures = &synchronization};
  const vk::ApplicationInfo application{.pApplicationName = "Earthrise", .apiVersion = VK_API_VERSION_1_3};
  const vk::InstanceCreateInfo wanted{.pNext = options.validate ? &checks : nullptr,
                                      .pApplicationInfo = &application,
                                      .enabledLayerCount = options.validate ? 1U : 0U,
                                      .ppEnabledLayerNames = &layer,
                                      .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                      .ppEnabledExtensionNames = extensions.data()};
  try {
    instance_ = options.broker != nullptr
                    ? vk::UniqueInstance(options.broker->create_instance(wanted), {nullptr})
                    : vk::createInstanceUnique(wanted);
  } catch (const vk::LayerNotPresentError&) {
    throw InputError(
        "the Vulkan validation layer is missing. Install the package vulkan-validationlayers, or do without "
        "--validate.");
  } catch (const vk::SystemError& error) {
    fail_for_want_of_driver(fmt::format("Vulkan does not start ({})", error.what()));
  }
  if (!options.validate) return;

  const VkDebugUtilsMessengerCreateInfoEXT messenger{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity =
          VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType =
          VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
      .pfnUserCallback = on_message,
      .pUserData = this};
  reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
      instance_->getProcAddr("vkCreateDebugUtilsMessengerEXT"))(*instance_, &messenger, nullptr, &messenger_);
}

Instance::~Instance() {
  if (messenger_ == VK_NULL_HANDLE) return;
  reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
      instance_->getProcAddr("vkDestroyDebugUtilsMessengerEXT"))(*instance_, messenger_, nullptr);
}

VkBool32 Instance::on_message(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                              VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                              const VkDebugUtilsMessengerCallbackDataEXT* data, void* self) {
  auto& instance = *static_cast<Instance*>(self);
  ++instance.messages_;
  instance.log_.warn(fmt::format("Vulkan validation: {}: {}",
                                 data->pMessageIdName != nullptr ? data->pMessageIdName : "",
                                 data->pMessage));
  return VK_FALSE;
}

}  // namespace earthrise::gpu
