#include "display/presenter.h"

#define GLFW_INCLUDE_VULKAN
#include <GLFW/glfw3.h>

#include <algorithm>
#include <utility>

#include "core/error.h"
#include "render/overlay/overlay_pass.h"
#include "render/stage.h"
#include "render/target_images.h"

namespace earthrise::display {
namespace {

using gpu::Use;

vk::UniqueSurfaceKHR make_surface(const gpu::Device& device, const Window& window) {
  VkSurfaceKHR made = VK_NULL_HANDLE;
  glfwCreateWindowSurface(device.instance().get(), window.handle(), nullptr, &made);
  vk::UniqueSurfaceKHR surface(made, {device.instance().get()});
  if (!surface || device.physical().getSurfaceSupportKHR(device.queue_family(), *surface) != VK_TRUE) {
    throw InputError("{} cannot draw to this display. Add --headless, or choose another with --device.",
                     gpu::name_of(device));
  }
  return surface;
}

/// Pictures are encoded for the display already, so the window must not encode them again.
vk::SurfaceFormatKHR plain_format(const std::vector<vk::SurfaceFormatKHR>& offered) {
  for (const vk::Format wanted : {render::picture_format, vk::Format::eR8G8B8A8Unorm}) {
    const auto found = std::ranges::find(offered, wanted, &vk::SurfaceFormatKHR::format);
    if (found != offered.end()) return *found;
  }
  return offered.front();
}

vk::PresentModeKHR available_mode(PresentMode mode, const std::vector<vk::PresentModeKHR>& offered,
                                  Log& log) {
  constexpr std::array modes{vk::PresentModeKHR::eMailbox, vk::PresentModeKHR::eImmediate,
                             vk::PresentModeKHR::eFifo};
  const vk::PresentModeKHR wanted = modes.at(static_cast<size_t>(mode));
  if (std::ranges::count(offered, wanted) > 0) return wanted;
  if (mode != PresentMode::mailbox) log.warn("this driver lacks the present mode asked for, so fifo is used");
  return vk::PresentModeKHR::eFifo;
}

}  // namespace

class Presenter::State {
 public:
  State(std::shared_ptr<gpu::Device> device, const Window& window, PresentMode mode, Log& log)
      : device_(std::move(device)),
        window_(window),
        surface_(make_surface(*device_, window)),
        format_(plain_format(device_->physical().getSurfaceFormatsKHR(*surface_))),
        mode_(available_mode(mode, device_->physical().getSurfacePresentModesKHR(*surface_), log)),
        overlay_(*device_, format_.format) {}
  ~State() { device_->finish(); }
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  std::optional<glm::ivec2> acquire() {
    constexpr uint64_t patience_ns = 100'000'000;
    if (acquired_) return page_size();
    const glm::ivec2 size = window_.size();
    if (size.x == 0 || size.y == 0) return {};
    if (outdated_ || size != window_size_) rebuild(size);
    if (outdated_) return {};

    const auto signal = std::make_shared<vk::UniqueSemaphore>(device_->get().createSemaphoreUnique({}));
    if (!is_usable(device_->get().acquireNextImageKHR(*swapchain_, patience_ns, **signal, {}, &index_)))
      return {};
    acquired_ = signal;
    return page_size();
  }

  void present(const render::Target& target, const media::DrawList& overlay) {
    const Page& page = pages_[index_];
    gpu::Commands& commands = device_->begin();
    commands.keep_alive(acquired_);
    commands.keep_alive(target.images());
    commands.barrier(page.layer, Use::copy_to, Use::copy_to, gpu::Contents::discard);
    commands.blit(target.images()->picture.layer(), page.layer);
    commands.barrier(page.layer, Use::copy_to, Use::colour_target);
    overlay_.draw(commands, page.layer, overlay);
    commands.barrier(page.layer, Use::colour_target, Use::present);
    device_->submit(**std::exchange(acquired_, nullptr), *page.drawn);

    const vk::PresentInfoKHR request{.waitSemaphoreCount = 1,
                                     .pWaitSemaphores = &*page.drawn,
                                     .swapchainCount = 1,
                                     .pSwapchains = &*swapchain_,
                                     .pImageIndices = &index_};
    is_usable(device_->queue().presentKHR(&request));
  }

 private:
  struct Page {
    vk::UniqueImageView view;
    vk::UniqueSemaphore drawn;
    gpu::Layer layer;
  };

  [[nodiscard]] glm::ivec2 page_size() const {
    return {pages_[index_].layer.size.width, pages_[index_].layer.size.height};
  }

  /// Notes whether the swapchain must be made again, and throws if the window is lost.
  bool is_usable(vk::Result result) {
    outdated_ |= result == vk::Result::eSuboptimalKHR || result == vk::Result::eErrorOutOfDateKHR;
    if (static_cast<int>(result) < 0 && result != vk::Result::eErrorOutOfDateKHR) {
      throw InputError("the window can no longer be drawn to ({}). Start again.", vk::to_string(result));
    }
    return result == vk::Result::eSuccess || result == vk::Result::eSuboptimalKHR;
  }

  void rebuild(glm::ivec2 size) {
    const vk::Device device = device_->get();
    device.waitIdle();
    device_->wait_for(device_->last_ticket());
    const vk::SurfaceCapabilitiesKHR can = device_->physical().getSurfaceCapabilitiesKHR(*surface_);
    const vk::Extent2D extent{
        std::clamp<uint32_t>(size.x, can.minImageExtent.width, can.maxImageExtent.width),
        std::clamp<uint32_t>(size.y, can.minImageExtent.height, can.maxImageExtent.height)};
    outdated_ = extent.width == 0 || extent.height == 0;
    if (outdated_) return;
    // In fifo mode each spare image would add a frame of delay.
    const uint32_t images = can.minImageCount + (mode_ == vk::PresentModeKHR::eMailbox ? 1 : 0);
    pages_.clear();
    swapchain_ = device.createSwapchainKHRUnique(
        {.surface = *surface_,
         .minImageCount = can.maxImageCount > 0 ? std::min(images, can.maxImageCount) : images,
         .imageFormat = format_.format,
         .imageColorSpace = format_.colorSpace,
         .imageExtent = extent,
         .imageArrayLayers = 1,
         .imageUsage = vk::ImageUsageFlagBits::eTransferDst | vk::ImageUsageFlagBits::eColorAttachment,
         .preTransform = can.currentTransform,
         .presentMode = mode_,
         .clipped = VK_TRUE,
         .oldSwapchain = *swapchain_});
    const vk::ImageSubresourceRange range{vk::ImageAspectFlagBits::eColor, 0, 1, 0, 1};
    for (const vk::Image image : device.getSwapchainImagesKHR(*swapchain_)) {
      auto view = device.createImageViewUnique({.image = image,
                                                .viewType = vk::ImageViewType::e2D,
                                                .format = format_.format,
                                                .subresourceRange = range});
      const gpu::Layer layer{image, *view, extent, range};
      pages_.push_back({std::move(view), device.createSemaphoreUnique({}), layer});
    }
    window_size_ = size;
  }

  std::shared_ptr<gpu::Device> device_;
  const Window& window_;
  vk::UniqueSurfaceKHR surface_;
  vk::SurfaceFormatKHR format_;
  vk::PresentModeKHR mode_;
  render::OverlayPass overlay_;
  vk::UniqueSwapchainKHR swapchain_;
  std::vector<Page> pages_;
  glm::ivec2 window_size_{0};
  bool outdated_ = true;
  uint32_t index_ = 0;
  /// Null unless a page waits for its picture.
  std::shared_ptr<vk::UniqueSemaphore> acquired_;
};

Presenter::Presenter(std::shared_ptr<gpu::Device> device, const Window& window, PresentMode mode, Log& log)
    : state_(std::make_unique<State>(std::move(device), window, mode, log)) {}

Presenter::~Presenter() = default;

std::optional<glm::ivec2> Presenter::acquire() { return state_->acquire(); }

void Presenter::present(const render::Target& target, const media::DrawList& overlay) {
  state_->present(target, overlay);
}

}  // namespace earthrise::display
