#include "display/headset.h"

#include <algorithm>
#include <utility>

#include "core/error.h"
#include "display/xr_runtime.h"
#include "gpu/commands.h"
#include "optics/head.h"
#include "render/target_images.h"

namespace earthrise::display {
namespace {
namespace wearing {

constexpr XrViewConfigurationType stereo = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO;

/// OpenXR's x is right, its y up, and its z back.
optics::View view_of(const XrView& eye, glm::ivec2 size) {
  const auto& [turn, at] = eye.pose;
  return {{{-at.z, at.x, -at.y}, glm::normalize(glm::dquat(turn.w, -turn.z, turn.x, -turn.y))},
          {std::tan(eye.fov.angleLeft), std::tan(eye.fov.angleRight), std::tan(eye.fov.angleDown),
           std::tan(eye.fov.angleUp)},
          size.x,
          size.y};
}

}  // namespace wearing
}  // namespace

class Headset::State {
 public:
  State(gpu::DeviceOptions options, std::optional<glm::ivec2> size, Log& log) {
    options.broker = &runtime;
    device = gpu::open_device(options, log);
    open_session();
    choose_size(size);
    open_swapchain();
  }
  ~State() { device->finish(); }
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  std::optional<std::array<optics::View, 2>> begin_frame() {
    if (!is_frame_open_ && !open_frame()) return {};
    std::array eyes{wearing::view_of(located_[0], eye_size_), wearing::view_of(located_[1], eye_size_)};
    if (std::exchange(wants_centre, false)) origin_.recentre(eyes);
    for (optics::View& each : eyes) each.eye = origin_.in_cockpit(each.eye);
    return eyes;
  }

  void present(const render::Target& both) {
    uint32_t index = 0;
    runtime.check(xrAcquireSwapchainImage(swapchain_.get(), nullptr, &index), "give a picture to draw in");
    const XrSwapchainImageWaitInfo wait{.type = XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO,
                                        .timeout = XR_INFINITE_DURATION};
    runtime.check(xrWaitSwapchainImage(swapchain_.get(), &wait), "give a picture to draw in");
    copy(both, images_.at(index).image);
    runtime.check(xrReleaseSwapchainImage(swapchain_.get(), nullptr), "take a picture");

    std::array<XrCompositionLayerProjectionView, 2> views{};
    for (int n = 0; n < 2; ++n) {
      views[n] = {XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW,
                  nullptr,
                  located_[n].pose,
                  located_[n].fov,
                  {swapchain_.get(), {{n * eye_size_.x, 0}, {eye_size_.x, eye_size_.y}}, 0}};
    }
    const XrCompositionLayerProjection layer{.type = XR_TYPE_COMPOSITION_LAYER_PROJECTION,
                                             .space = space_.get(),
                                             .viewCount = 2,
                                             .views = views.data()};
    end_frame(reinterpret_cast<const XrCompositionLayerBaseHeader*>(&layer));
  }

  XrRuntime runtime;
  std::shared_ptr<gpu::Device> device;
  bool is_closed = false;
  bool wants_centre = true;

 private:
  void open_session() {
    const XrGraphicsBindingVulkan2KHR binding{.type = XR_TYPE_GRAPHICS_BINDING_VULKAN2_KHR,
                                              .instance = device->instance().get(),
                                              .physicalDevice = device->physical(),
                                              .device = device->get(),
                                              .queueFamilyIndex = device->queue_family()};
    const XrSessionCreateInfo wanted{
        .type = XR_TYPE_SESSION_CREATE_INFO, .next = &binding, .systemId = runtime.system()};
    XrSession session = XR_NULL_HANDLE;
    runtime.check(xrCreateSession(runtime.instance(), &wanted, &session), "start a session");
    session_.reset(session);
    const XrReferenceSpaceCreateInfo seated{.type = XR_TYPE_REFERENCE_SPACE_CREATE_INFO,
                                            .referenceSpaceType = XR_REFERENCE_SPACE_TYPE_LOCAL,
                                            .poseInReferenceSpace = {.orientation = {0, 0, 0, 1}}};
    XrSpace space = XR_NULL_HANDLE;
    runtime.check(xrCreateReferenceSpace(session, &seated, &space), "track a seated user");
    space_.reset(space);
  }

  void choose_size(std::optional<glm::ivec2> both) {
    std::array<XrViewConfigurationView, 2> eyes{
        {{XR_TYPE_VIEW_CONFIGURATION_VIEW}, {XR_TYPE_VIEW_CONFIGURATION_VIEW}}};
    uint32_t count = 0;
    runtime.check(xrEnumerateViewConfigurationViews(runtime.instance(), runtime.system(), wearing::stereo, 2,
                                                    &count, eyes.data()),
                  "describe two eyes");
    eye_size_ = both ? glm::max(*both / glm::ivec2(2, 1), 1)
                     : glm::ivec2(eyes[0].recommendedImageRectWidth, eyes[0].recommendedImageRectHeight);
    eye_size_ = glm::min(eye_size_, glm::ivec2(eyes[0].maxImageRectWidth, eyes[0].maxImageRectHeight));
  }

  void open_swapchain() {
    using vk::Format;
    uint32_t count = 0;
    runtime.check(xrEnumerateSwapchainFormats(session_.get(), 0, &count, nullptr), "list its formats");
    std::vector<int64_t> formats(count);
    runtime.check(xrEnumerateSwapchainFormats(session_.get(), count, &count, formats.data()),
                  "list its formats");
    const auto offers = [&](Format format) {
      return std::ranges::count(formats, static_cast<int64_t>(format)) > 0;
    };
    const Format format = offers(Format::eB8G8R8A8Srgb) ? Format::eB8G8R8A8Srgb : Format::eR8G8B8A8Srgb;
    if (!offers(format)) throw InputError("the OpenXR runtime takes no 8-bit sRGB pictures. Use another.");
    const vk::Extent2D size{static_cast<uint32_t>(2 * eye_size_.x), static_cast<uint32_t>(eye_size_.y)};
    if (format == Format::eR8G8B8A8Srgb)
      reordered_ = {*device,
                    {size, Format::eR8G8B8A8Unorm,
                     vk::ImageUsageFlagBits::eTransferSrc | vk::ImageUsageFlagBits::eTransferDst |
                         vk::ImageUsageFlagBits::eSampled}};
    const XrSwapchainCreateInfo wanted{
        .type = XR_TYPE_SWAPCHAIN_CREATE_INFO,
        .usageFlags = XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT | XR_SWAPCHAIN_USAGE_TRANSFER_DST_BIT,
        .format = static_cast<int64_t>(format),
        .sampleCount = 1,
        .width = size.width,
        .height = size.height,
        .faceCount = 1,
        .arraySize = 1,
        .mipCount = 1};
    XrSwapchain swapchain = XR_NULL_HANDLE;
    runtime.check(xrCreateSwapchain(session_.get(), &wanted, &swapchain), "make pictures of that size");
    swapchain_.reset(swapchain);
    runtime.check(xrEnumerateSwapchainImages(swapchain, 0, &count, nullptr), "list its pictures");
    images_.assign(count, {XR_TYPE_SWAPCHAIN_IMAGE_VULKAN2_KHR});
    runtime.check(xrEnumerateSwapchainImages(swapchain, count, &count,
                                             reinterpret_cast<XrSwapchainImageBaseHeader*>(images_.data())),
                  "list its pictures");
  }

  void take_events() {
    for (XrEventDataBuffer event{XR_TYPE_EVENT_DATA_BUFFER};; event = {XR_TYPE_EVENT_DATA_BUFFER}) {
      const XrResult result = xrPollEvent(runtime.instance(), &event);
      runtime.check(result, "be reached");
      if (result != XR_SUCCESS) return;
      is_closed |= event.type == XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING;
      // The user has recentred with the runtime's own button.
      if (event.type == XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING) {
        const auto& change = reinterpret_cast<const XrEventDataReferenceSpaceChangePending&>(event);
        if (change.referenceSpaceType == XR_REFERENCE_SPACE_TYPE_LOCAL) centre_at_ = change.changeTime;
      }
      if (event.type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED)
        enter(reinterpret_cast<const XrEventDataSessionStateChanged&>(event).state);
    }
  }

  void enter(XrSessionState state) {
    const XrSessionBeginInfo begin{.type = XR_TYPE_SESSION_BEGIN_INFO,
                                   .primaryViewConfigurationType = wearing::stereo};
    if (state == XR_SESSION_STATE_READY) runtime.check(xrBeginSession(session_.get(), &begin), "begin");
    if (state == XR_SESSION_STATE_STOPPING) runtime.check(xrEndSession(session_.get()), "pause");
    is_running_ = (is_running_ || state == XR_SESSION_STATE_READY) && state != XR_SESSION_STATE_STOPPING;
    is_closed |= state == XR_SESSION_STATE_EXITING || state == XR_SESSION_STATE_LOSS_PENDING;
  }

  bool open_frame() {
    take_events();
    if (!is_running_ || is_closed) return false;
    XrFrameState frame{XR_TYPE_FRAME_STATE};
    runtime.check(xrWaitFrame(session_.get(), nullptr, &frame), "pace a frame");
    runtime.check(xrBeginFrame(session_.get(), nullptr), "begin a frame");
    shown_at_ = frame.predictedDisplayTime;
    if (centre_at_ && *centre_at_ <= shown_at_) wants_centre = std::exchange(centre_at_, {}).has_value();
    const XrViewLocateInfo when{XR_TYPE_VIEW_LOCATE_INFO, nullptr, wearing::stereo, shown_at_, space_.get()};
    XrViewState tracking{XR_TYPE_VIEW_STATE};
    uint32_t count = 0;
    runtime.check(xrLocateViews(session_.get(), &when, &tracking, 2, &count, located_.data()),
                  "find the eyes");
    is_frame_open_ =
        frame.shouldRender == XR_TRUE && (tracking.viewStateFlags & XR_VIEW_STATE_ORIENTATION_VALID_BIT) != 0;
    if (!is_frame_open_) end_frame(nullptr);
    return is_frame_open_;
  }

  void end_frame(const XrCompositionLayerBaseHeader* layer) {
    const XrFrameEndInfo end{XR_TYPE_FRAME_END_INFO,     nullptr, shown_at_, XR_ENVIRONMENT_BLEND_MODE_OPAQUE,
                             layer != nullptr ? 1U : 0U, &layer};
    is_frame_open_ = false;
    runtime.check(xrEndFrame(session_.get(), &end), "show a frame");
  }

  /// Pictures are encoded already, so their bits are copied as they are.
  void copy(const render::Target& both, vk::Image image) {
    using gpu::Use;
    gpu::Commands& commands = device->begin();
    commands.keep_alive(both.images());
    gpu::Layer from = both.images()->picture.layer();
    if (reordered_) {
      commands.barrier(reordered_.layer(), Use::copy_from, Use::copy_to, gpu::Contents::discard);
      commands.blit(from, reordered_.layer());
      from = reordered_.layer();
      commands.barrier(from, Use::copy_to, Use::copy_from);
    }
    const gpu::Layer to{image, {}, from.size, from.range};
    const vk::ImageSubresourceLayers colour{vk::ImageAspectFlagBits::eColor, 0, 0, 1};
    commands.barrier(to, Use::colour_target, Use::copy_to, gpu::Contents::discard);
    commands->copyImage(from.image, vk::ImageLayout::eTransferSrcOptimal, image,
                        vk::ImageLayout::eTransferDstOptimal,
                        vk::ImageCopy{colour, {}, colour, {}, {from.size.width, from.size.height, 1}});
    commands.barrier(to, Use::copy_to, Use::colour_target);
    device->submit();
  }

  XrOwned<XrSession> session_{nullptr, xrDestroySession};
  XrOwned<XrSpace> space_{nullptr, xrDestroySpace};
  XrOwned<XrSwapchain> swapchain_{nullptr, xrDestroySwapchain};
  std::vector<XrSwapchainImageVulkan2KHR> images_;
  /// For a runtime that takes only red first.
  gpu::Image reordered_;
  glm::ivec2 eye_size_{0};
  bool is_running_ = false;
  bool is_frame_open_ = false;
  XrTime shown_at_ = 0;
  std::optional<XrTime> centre_at_;
  std::array<XrView, 2> located_{{{XR_TYPE_VIEW}, {XR_TYPE_VIEW}}};
  optics::HeadOrigin origin_;
};

Headset::Headset(gpu::DeviceOptions options, std::optional<glm::ivec2> size, Log& log)
    : state_(std::make_unique<State>(std::move(options), size, log)) {}

Headset::~Headset() = default;

const std::shared_ptr<gpu::Device>& Headset::device() const { return state_->device; }

std::string Headset::name() const { return state_->runtime.name(); }

bool Headset::closed() const { return state_->is_closed; }

std::optional<std::array<optics::View, 2>> Headset::begin_frame() { return state_->begin_frame(); }

void Headset::present(const render::Target& both) { state_->present(both); }

void Headset::recentre() { state_->wants_centre = true; }

}  // namespace earthrise::display
