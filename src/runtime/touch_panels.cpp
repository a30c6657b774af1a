#include "runtime/touch_panels.h"

#include "core/error.h"

namespace earthrise::runtime {

TouchPanels::Panel::Panel(const TouchPanels& panels, const std::string& title, glm::ivec2 size)
    : window(panels.system_, {title, size}),
      presenter(panels.device_, window, display::PresentMode::mailbox, panels.log_),
      picture(panels.device_) {}

void TouchPanels::update(const world::Snapshot& world, Easel& easel, world::Deeds* deeds) {
  const auto wanted = instruments::windows_in(world);
  std::erase_if(panels_, [&](const auto& it) {
    return std::ranges::count(wanted, it.first, &decltype(wanted)::value_type::first) == 0;
  });
  for (const auto& [title, first_size] : wanted) {
    const auto [entry, is_new] = panels_.try_emplace(title);
    std::unique_ptr<Panel>& panel = entry->second;
    try {
      if (is_new) panel = std::make_unique<Panel>(*this, title, first_size);
    } catch (const InputError& error) {
      log_.warn(error.what());
    }
    if (panel && panel->window.close_requested()) panel.reset();
    if (!panel) continue;
    const UserInput input = panel->window.take_input();
    if (input.pressed(Key::f11)) panel->window.toggle_full_screen();
    const std::optional<glm::ivec2> size = panel->presenter.acquire();
    if (!size) continue;
    if (deeds != nullptr)
      panel->pointer.update(input, instruments::lay_out_window(world, title, *size), world, *deeds);
    easel.paint_window(title, *size, panel->picture);
    panel->presenter.present(panel->picture, {});
  }
}

}  // namespace earthrise::runtime
