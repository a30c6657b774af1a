#include "runtime/outlets.h"

#include <algorithm>

namespace earthrise::runtime {
namespace {

gpu::DeviceOptions device_options(const Setup& setup, const display::WindowSystem* windows) {
  gpu::DeviceOptions options = setup.device;
  if (windows != nullptr) options.window_extensions = windows->vulkan_extensions();
  return options;
}

std::unique_ptr<display::Headset> open_headset(const Setup& setup, const display::WindowSystem* windows,
                                               Log& log) {
  const command::Display& display = setup.scene.settings.display();
  if (!setup.has_headset) return nullptr;
  return std::make_unique<display::Headset>(
      device_options(setup, windows),
      display.has_size() ? std::optional(picture_size(display)) : std::nullopt, log);
}

render::RendererOptions live_options(const Setup& setup, const gpu::Device& device) {
  render::RendererOptions options = renderer_options(setup.scene.settings.display(), device, true);
  options.timed = !setup.trace.empty();
  return options;
}

}  // namespace

Outlets::Outlets(const Setup& setup, bool headless, Log& log)
    : setup_(setup),
      stream_(setup.stream ? std::make_unique<display::Stream>(*setup.stream, log) : nullptr),
      windows_(headless ? nullptr : std::make_unique<display::WindowSystem>()),
      headset_(open_headset(setup, windows_.get(), log)),
      device_(headset_ ? headset_->device() : gpu::open_device(device_options(setup, windows_.get()), log)),
      desktop_(headless ? nullptr : std::make_unique<Desktop>(setup, *windows_, device_, log)),
      options_(live_options(setup, *device_)),
      easel_(setup, device_, options_, false, log) {}

std::string Outlets::description() const {
  return fmt::format("{} quality on {}{}", quality(), gpu::name_of(*device_),
                     headset_ ? ", in the headset " + headset_->name() : "");
}

bool Outlets::begin_frame() {
  const Sheet plain{picture_size(setup_.scene.settings.display())};
  sheets_ = desktop_ ? desktop_->begin_frame() : std::vector{plain};
  input_ = desktop_ ? desktop_->camera_input() : UserInput();
  if (stream_) {
    input_.add(remote_input_ = stream_->poll());
    // Browsers go on while the window is hidden.
    if (sheets_[0].size.x == 0 && !closed()) sheets_[0].size = plain.size;
  }
  if (headset_) {
    if (input_.pressed(Key::r)) headset_->recentre();
    eyes_ = headset_->begin_frame();
    if (eyes_) sheets_ = {{{2 * eyes_->front().width, eyes_->front().height}}};
    return eyes_.has_value();
  }
  return std::ranges::any_of(sheets_, [](const Sheet& sheet) { return sheet.size.x > 0; });
}

void Outlets::settle(const Sitting& sitting, const std::function<bool()>& keep_going) {
  easel_.settle(
      sitting,
      desktop_ ? desktop_->last_sheets() : std::vector{Sheet{picture_size(setup_.scene.settings.display())}},
      keep_going);
}

render::FrameStats Outlets::draw(Sitting sitting) {
  sitting.eyes = eyes_;
  return easel_.draw(sitting, sheets_);
}

Desktop::Wishes Outlets::end_frame(const Report& report, const link::Status& links,
                                   const std::optional<ui::Playhead>& playhead, Eye& eye, double dt) {
  if (headset_) headset_->present(easel_.picture());
  Desktop::Wishes wishes =
      desktop_ ? desktop_->end_frame(easel_, report, links, playhead, eye, dt) : Desktop::Wishes();
  if (!stream_) return wishes;
  if (stream_->wants_picture()) stream_->show(easel_.picture().read_picture());
  if (playhead && !remote_input_.typed.empty()) wishes.playhead = ui::playhead_keys(remote_input_, *playhead);
  add_keys(remote_input_, wishes.deeds);
  return wishes;
}

void Outlets::show(const std::shared_ptr<Take>& take) {
  if (desktop_) desktop_->show(take);
}

}  // namespace earthrise::runtime
