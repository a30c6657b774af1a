#include "display/remote_input.h"

#include <algorithm>

#include "core/text.h"

namespace earthrise::display {
namespace {
namespace remote {

// By their places on the keyboard. No key of a browser ends the run, or writes a file.
constexpr auto keys = std::to_array<std::pair<std::string_view, Key>>({
    {"KeyW", Key::w},      {"KeyA", Key::a},         {"KeyS", Key::s},          {"KeyD", Key::d},
    {"KeyQ", Key::q},      {"KeyE", Key::e},         {"KeyH", Key::h},          {"KeyN", Key::n},
    {"KeyP", Key::p},      {"KeyR", Key::r},         {"ArrowLeft", Key::left},  {"ArrowRight", Key::right},
    {"ArrowUp", Key::up},  {"ArrowDown", Key::down}, {"ShiftLeft", Key::shift}, {"ShiftRight", Key::shift},
    {"Digit1", Key::one},  {"Digit2", Key::two},     {"Digit3", Key::three},    {"Digit4", Key::four},
    {"Digit5", Key::five}, {"Tab", Key::tab},        {"Enter", Key::enter},     {"Home", Key::home},
    {"End", Key::end},
});

void type(UserInput& input, const Keystroke& stroke) {
  constexpr size_t most_in_a_frame = 64;
  if (input.typed.size() < most_in_a_frame) input.typed.push_back(stroke);
}

void take_key(UserInput& input, std::string_view code, bool is_down) {
  const auto* found = std::ranges::find(keys, code, &std::pair<std::string_view, Key>::first);
  if (found == keys.end()) return;
  input.held_keys[static_cast<size_t>(found->second)] = is_down;
  if (!is_down) return;
  input.pressed_keys[static_cast<size_t>(found->second)] = true;
  type(input, found->second);
}

}  // namespace remote
}  // namespace

void take_remote_input(UserInput& input, std::string_view message) {
  const std::vector<std::string_view> words = split(message, " ");
  const auto number = [&](size_t n) {
    return n < words.size() ? parse_number(words[n], '.').value_or(0) : 0;
  };
  const auto add = [](float& sum, double more, double most) {
    sum = static_cast<float>(std::clamp(sum + more, -most, most));
  };
  const std::string_view kind = words.front();
  if (kind == "drag") {
    add(input.drag_x, number(1), 1e4);
    add(input.drag_y, number(2), 1e4);
  } else if (kind == "wheel") {
    add(input.wheel, number(1), 50);
  } else if (kind == "buttons" || kind == "release") {
    const auto bits = static_cast<int>(std::clamp(number(1), 0.0, 7.0));
    input.buttons = {(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0};
    if (kind == "release") input.held_keys = {};
  } else if (kind == "typed" && number(1) >= ' ' && number(1) < 0xD800) {
    remote::type(input, static_cast<char32_t>(number(1)));
  } else if (kind == "down" || kind == "up") {
    remote::take_key(input, words.back(), kind == "down");
  }
}

}  // namespace earthrise::display
