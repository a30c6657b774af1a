#pragma once

#include <array>
#include <bitset>
#include <cstddef>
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
  tab,
  escape,
  enter,
  backspace,
  del,
  home,
  end,
  f1,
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
  /// Notches, positive away from the user.
  float wheel = 0;
  /// In order, for text fields.
  std::vector<Keystroke> typed;

  [[nodiscard]] bool held(Key key) const { return held_keys[static_cast<size_t>(key)]; }
  [[nodiscard]] bool pressed(Key key) const { return pressed_keys[static_cast<size_t>(key)]; }
};

}  // namespace earthrise
