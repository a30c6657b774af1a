#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <optional>
#include <variant>
#include <vector>

namespace earthrise {

enum class Key {
  w,
  a,
  s,
  d,
  q,
  e,
  left,
  right,
  up,
  down,
  shift,
  one,
  two,
  three,
  four,
  five,
  h,
  n,
  p,
  r,
  tab,
  escape,
  enter,
  backspace,
  del,
  home,
  end,
  f1,
  f2,
  f11,
  f12,
  count
};

/// A character as the keyboard's layout makes it, or a key going down or repeating.
using Keystroke = std::variant<char32_t, Key>;

/// What the user did in a window since the last frame. It passes from `display` to `ui`, which know nothing
/// of each other. Positions are in pixels from the top left.
struct UserInput {
  std::bitset<static_cast<size_t>(Key::count)> held_keys;
  /// Keys that went down, even if they are up again.
  std::bitset<static_cast<size_t>(Key::count)> pressed_keys;
  float mouse_x = 0;
  float mouse_y = 0;
  /// How far the mouse moved while a button was down.
  float drag_x = 0;
  float drag_y = 0;
  /// Left, right and middle. A click shorter than a frame counts as down for that frame.
  std::array<bool, 3> buttons{};
  /// Where the left one went down, if it did.
  std::optional<std::array<float, 2>> pressed_at;
  /// Notches, positive away from the user.
  float wheel = 0;
  /// In order, for text fields.
  std::vector<Keystroke> typed;

  /// Takes in what was done meanwhile in another window, but for where its mouse is.
  void add(const UserInput& other) {
    held_keys |= other.held_keys;
    pressed_keys |= other.pressed_keys;
    drag_x += other.drag_x;
    drag_y += other.drag_y;
    for (size_t n = 0; n < buttons.size(); ++n) buttons[n] = buttons[n] || other.buttons[n];
    wheel += other.wheel;
    typed.insert(typed.end(), other.typed.begin(), other.typed.end());
  }

  [[nodiscard]] bool held(Key key) const { return held_keys[static_cast<size_t>(key)]; }
  [[nodiscard]] bool pressed(Key key) const { return pressed_keys[static_cast<size_t>(key)]; }
};

}  // namespace earthrise
