#include "instruments/flat/pointer.h"

namespace earthrise::instruments {
namespace {
namespace pointing {

using world::Happening;

bool reports(const Overlay& words) {
  return words.has_reports()
             ? words.reports()
             : words.type() == Overlay::TYPE_BUTTON || words.type() == Overlay::TYPE_CHECK_BOX ||
                   words.type() == Overlay::TYPE_SLIDER;
}

void set_value(const Overlay& control, double value, world::Deeds& deeds) {
  deeds.set(world::signal_of(control), value);
  deeds.happenings.push_back({Happening::change, control.name()});
}

double value_at(const Placed& slider, glm::dvec2 own) {
  const auto [from, to] = track_of(slider);
  const glm::dvec2 limits = limits_of(*slider.words);
  double above = (limits.y - limits.x) * glm::dot(own - from, to - from) /
                 std::max(glm::dot(to - from, to - from), 1e-30);
  if (const double step = slider.words->step(); step > 0) above = step * std::round(above / step);
  return std::clamp(limits.x + above, limits.x, limits.y);
}

}  // namespace pointing
}  // namespace

const Placed* control_at(std::span<const Placed> layout, glm::dvec2 pixel) {
  const auto found = std::find_if(layout.rbegin(), layout.rend(), [&](const Placed& it) {
    return pointing::reports(*it.words) && it.holds(pixel);
  });
  return found != layout.rend() ? &*found : nullptr;
}

bool Pointer::update(const UserInput& input, std::span<const Placed> layout, const world::Snapshot& world,
                     world::Deeds& deeds) {
  const glm::dvec2 pixel(input.mouse_x, input.mouse_y);
  const bool is_down = input.buttons[0];
  const auto held = [&]() -> const Placed* {
    const auto found =
        std::ranges::find_if(layout, [&](const Placed& it) { return it.words->name() == held_; });
    return found != layout.end() ? &*found : nullptr;
  };
  if (!held_.empty() && (!is_down || input.pressed_at))
    release(held(), input.pressed_at ? dragged_to_.value_or(pixel) : pixel, world, deeds);

  const glm::dvec2 aim =
      input.pressed_at ? glm::dvec2((*input.pressed_at)[0], (*input.pressed_at)[1]) : pixel;
  const Placed* under = control_at(layout, aim);
  const bool is_busy_elsewhere = std::exchange(was_down_, is_down) && is_down && !input.pressed_at;
  if (held_.empty() && !is_busy_elsewhere) hover(under != nullptr ? under->words->name() : "", deeds);
  if (input.pressed_at && under != nullptr) {
    held_ = under->words->name();
    deeds.set(held_ + ".pressed", 1);
    deeds.happenings.push_back({world::Happening::press, held_});
    if (under->words->type() == Overlay::TYPE_BUTTON) pointing::set_value(*under->words, 1, deeds);
  }
  if (const Placed* control = held_.empty() ? nullptr : held()) drag(*control, pixel, deeds);
  return !hovered_.empty();
}

void Pointer::hover(const std::string& name, world::Deeds& deeds) {
  const std::string last = std::exchange(hovered_, name);
  if (last == name) return;
  if (!last.empty())
    deeds.set(last + ".hover", 0), deeds.happenings.push_back({world::Happening::leave, last});
  if (!name.empty())
    deeds.set(name + ".hover", 1), deeds.happenings.push_back({world::Happening::hover, name});
}

void Pointer::drag(const Placed& control, glm::dvec2 pixel, world::Deeds& deeds) {
  const std::optional<glm::dvec2> last = std::exchange(dragged_to_, pixel);
  if (last == pixel) return;
  const glm::dvec2 own = control.own_point(pixel);
  deeds.set(held_ + ".mouse-x", own.x);
  deeds.set(held_ + ".mouse-y", own.y);
  if (last) deeds.happenings.push_back({world::Happening::drag, held_});
  if (control.words->type() != Overlay::TYPE_SLIDER) return;
  if (const double value = pointing::value_at(control, own); std::exchange(value_, value) != value)
    pointing::set_value(*control.words, value, deeds);
}

void Pointer::release(const Placed* control, glm::dvec2 pixel, const world::Snapshot& world,
                      world::Deeds& deeds) {
  if (control != nullptr) drag(*control, pixel, deeds);
  const std::string name = std::exchange(held_, {});
  dragged_to_.reset();
  value_.reset();
  deeds.set(name + ".pressed", 0);
  deeds.happenings.push_back({world::Happening::release, name});
  if (control == nullptr) return;
  const Overlay& words = *control->words;
  if (words.type() == Overlay::TYPE_BUTTON) pointing::set_value(words, 0, deeds);
  if (!control->holds(pixel)) return;
  const auto value_of = [&](const std::string& signal) { return reading_of(world, signal, {}).value_or(0); };
  if (words.type() == Overlay::TYPE_CHECK_BOX)
    pointing::set_value(words, value_of(world::signal_of(words)) != 0 ? 0 : 1, deeds);
  deeds.set(name + ".clicks", value_of(name + ".clicks") + 1);
  deeds.happenings.push_back({world::Happening::click, name});
}

std::array<glm::dvec2, 2> track_of(const Placed& slider) {
  const glm::dvec2 size = slider.size;
  if (size.y > size.x) return {{{size.x / 2, size.y - 0.3 * size.x}, {size.x / 2, 0.3 * size.x}}};
  const double y = size.y * (slider.words->text().empty() ? 0.5 : 0.72);
  return {{{0.3 * size.y, y}, {size.x - 0.3 * size.y, y}}};
}

}  // namespace earthrise::instruments
