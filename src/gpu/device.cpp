#include "gpu/device.h"

#include <unistd.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "core/error.h"
#include "core/text.h"
#include "gpu/commands.h"

namespace earthrise::gpu {
namespace {

DeviceKind kind_from(vk::PhysicalDeviceType type) {
  if (type == vk::PhysicalDeviceType::eDiscreteGpu) return DeviceKind::discrete;
  return type == vk::PhysicalDeviceType::eCpu ? DeviceKind::software : DeviceKind::integrated;
}

std::optional<uint32_t> graphics_family(vk::PhysicalDevice physical) {
  const auto families = physical.getQueueFamilyProperties();
  for (uint32_t family = 0; family < families.size(); ++family) {
    if (families[family].queueFlags & vk::QueueFlagBits::eGraphics) return family;
  }
  return {};
}

bool is_capable(vk::PhysicalDevice physical, const std::vector<const char*>& extensions) {
  const auto offered = physical.enumerateDeviceExtensionProperties();
  return physical.getProperties().apiVersion >= VK_API_VERSION_1_3 && graphics_family(physical) &&
         std::ranges::all_of(extensions, [&](std::string_view wanted) {
           return std::ranges::any_of(offered,
                                      [&](const auto& each) { return wanted == each.extensionName.data(); });
         });
}

vk::PhysicalDevice best_device(vk::Instance instance, const std::string& name,
                               const std::vector<const char*>& extensions) {
  std::vector<vk::PhysicalDevice> devices;
  try {
    devices = instance.enumeratePhysicalDevices();
  } catch (const vk::SystemError& error) {
    fail_for_want_of_driver(fmt::format("no device answers ({})", error.what()));
  }
  std::erase_if(devices, [&](vk::PhysicalDevice each) { return !is_capable(each, extensions); });
  if (devices.empty()) fail_for_want_of_driver("no device offers Vulkan 1.3 with push descriptors");
  std::vector<std::string> others;
  std::erase_if(devices, [&](vk::PhysicalDevice each) {
    const std::string own = each.getProperties().deviceName.data();
    others.push_back(quote(own));
    return to_lower(own).find(to_lower(name)) == std::string::npos;
  });
  if (devices.empty())
    throw InputError("no usable device is named {}. Give --device a part of {}.", quote(name),
                     join(others, "or"));
  return std::ranges::max(devices, {},
                          [](vk::PhysicalDevice each) { return kind_from(each.getProperties().deviceType); });
}

}  // namespace

Device::Device(const DeviceOptions& options, Log& log) : instance_(options, log) {
  std::vector<const char*> extensions{VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME};
  if (!options.window_extensions.empty()) extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
  physical_ = options.broker != nullptr ? options.broker->choose_device(instance_.get())
                                        : best_device(instance_.get(), options.name, extensions);
  if (!is_capable(physical_, extensions))
    fail_for_want_of_driver("the headset's device lacks Vulkan 1.3 with push descriptors");
  properties_ = physical_.getProperties();
  queue_family_ = *graphics_family(physical_);

  const float priority = 1;
  const vk::DeviceQueueCreateInfo queue{
      .queueFamilyIndex = queue_family_, .queueCount = 1, .pQueuePriorities = &priority};
  const vk::PhysicalDeviceVulkan13Features modern{.synchronization2 = VK_TRUE, .dynamicRendering = VK_TRUE};
  const vk::PhysicalDeviceFeatures features{
      .samplerAnisotropy = physical_.getFeatures().samplerAnisotropy,
      .textureCompressionBC = physical_.getFeatures().textureCompressionBC};
  const vk::DeviceCreateInfo wanted{.pNext = &modern,
                                    .queueCreateInfoCount = 1,
                                    .pQueueCreateInfos = &queue,
                                    .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                    .ppEnabledExtensionNames = extensions.data(),
                                    .pEnabledFeatures = &features};
  device_ = options.broker != nullptr
                ? vk::UniqueDevice(options.broker->create_device(physical_, wanted), {nullptr})
                : physical_.createDeviceUnique(wanted);
  queue_ = device_->getQueue(queue_family_, 0);
  pipelines_.emplace(*device_, properties_, options.cache);
}

Device::~Device() { finish(); }

vk::UniqueDeviceMemory Device::allocate(const vk::MemoryRequirements& needs, vk::MemoryPropertyFlags required,
                                        vk::MemoryPropertyFlags preferred) const {
  const vk::PhysicalDeviceMemoryProperties memory = physical_.getMemoryProperties();
  for (const vk::MemoryPropertyFlags wanted : {required | preferred, required}) {
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
      if ((needs.memoryTypeBits >> type & 1) == 0 ||
          (memory.memoryTypes[type].propertyFlags & wanted) != wanted)
        continue;
      const vk::MemoryAllocateInfo request{.allocationSize = needs.size, .memoryTypeIndex = type};
      vk::DeviceMemory taken;
      if (device_->allocateMemory(&request, nullptr, &taken) == vk::Result::eSuccess) {
        return vk::UniqueDeviceMemory(taken, {*device_});
      }
    }
  }
  throw InputError("the graphics device has no room for another {} MB. Lower --memory, --size or --quality.",
                   (needs.size >> 20) + 1);
}

Commands& Device::begin() {
  while (!running_.empty() && device_->getFenceStatus(*running_.front().fence) == vk::Result::eSuccess)
    retire_oldest();
  if (spare_.empty()) {
    recording_ = {std::make_unique<Commands>(*this), device_->createFenceUnique({})};
  } else {
    recording_ = std::move(spare_.back());
    spare_.pop_back();
  }
  recording_.commands->begin();
  return *recording_.commands;
}

Ticket Device::submit(vk::Semaphore wait, vk::Semaphore signal) {
  const vk::CommandBuffer buffer = recording_.commands->get();
  buffer.end();
  const vk::PipelineStageFlags stages =
      vk::PipelineStageFlagBits::eTransfer | vk::PipelineStageFlagBits::eColorAttachmentOutput;
  queue_.submit(vk::SubmitInfo{.waitSemaphoreCount = wait ? 1U : 0U,
                               .pWaitSemaphores = &wait,
                               .pWaitDstStageMask = &stages,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &buffer,
                               .signalSemaphoreCount = signal ? 1U : 0U,
                               .pSignalSemaphores = &signal},
                *recording_.fence);
  recording_.ticket = ++last_ticket_;
  running_.push_back(std::exchange(recording_, {}));
  return last_ticket_;
}

bool Device::wait_for(Ticket ticket, std::chrono::nanoseconds patience) {
  const uint64_t timeout =
      patience == std::chrono::nanoseconds::max() ? UINT64_MAX : std::max<int64_t>(patience.count(), 0);
  while (!running_.empty() && running_.front().ticket <= ticket) {
    if (device_->waitForFences(*running_.front().fence, VK_TRUE, timeout) != vk::Result::eSuccess)
      return false;
    retire_oldest();
  }
  return true;
}

void Device::retire_oldest() {
  Submission& done = spare_.emplace_back(std::move(running_.front()));
  running_.pop_front();
  device_->resetFences(*done.fence);
  done.commands->reset();
}

void Device::finish() noexcept {
  vkDeviceWaitIdle(*device_);
  recording_ = {};
  running_.clear();
}

std::shared_ptr<Device> open_device(const DeviceOptions& options, Log& log) {
  return std::make_shared<Device>(options, log);
}
std::string name_of(const Device& device) { return device.properties().deviceName.data(); }
DeviceKind kind_of(const Device& device) { return kind_from(device.properties().deviceType); }
int pipelines_made(const Device& device) { return device.pipelines_made(); }
int validation_messages(const Device& device) { return device.instance().validation_messages(); }
bool tells_of_a_lost_device(const std::exception& error) {
  return dynamic_cast<const vk::DeviceLostError*>(&error) != nullptr;
}

Ticket last_ticket(const Device& device) { return device.last_ticket(); }
bool wait_for(Device& device, Ticket ticket, std::chrono::nanoseconds patience) {
  return device.wait_for(ticket, patience);
}

size_t memory_of(const Device& device) {
  if (kind_of(device) == DeviceKind::software) return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  const vk::PhysicalDeviceMemoryProperties memory = device.physical().getMemoryProperties();
  size_t largest = 0;
  for (const vk::MemoryHeap& heap : std::span(memory.memoryHeaps.data(), memory.memoryHeapCount)) {
    if (heap.flags & vk::MemoryHeapFlagBits::eDeviceLocal) largest = std::max(largest, heap.size);
  }
  return largest;
}

}  // namespace earthrise::gpu
