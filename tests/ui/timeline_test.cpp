#include <gtest/gtest.h>

#include "ui/panel.h"

namespace earthrise::ui {
namespace {

/// What a fresh panel answers while the button is down at each point in turn, and once it is up again at the
/// last.
std::pair<PanelResult, PanelResult> press_at(const PanelState& state,
                                             std::initializer_list<std::pair<float, float>> points) {
  Panel panel;
  PanelResult held;
  PanelResult last;
  for (const auto& [x, y] : points) {
    for (const bool down : {false, false, false, true, false})
      held = std::exchange(
          last, panel.draw({.mouse_x = x, .mouse_y = y, .buttons = {down}}, 1000, 600, 0.02, state));
  }
  return {held, last};
}

TEST(Timeline, KeysOfOneFrameAddUpAndStayWithinIt) {
  const Playhead playhead{.time = 3, .length = 60, .speed = 3};
  const auto after = [&](std::vector<Keystroke> typed) {
    return playhead_keys({.typed = std::move(typed)}, playhead);
  };
  EXPECT_EQ(after({U'l', U'L'}).time, 13);
  EXPECT_EQ(after({U'j'}).time, 0);
  EXPECT_EQ(after({Key::end, U'j'}).time, 55);
  EXPECT_EQ(after({Key::home, U'.'}).time, 1.0 / 60);
  EXPECT_EQ(after({U','}).is_paused, true);
  EXPECT_EQ(after({U' ', U' '}).is_paused, false);
  EXPECT_EQ(after({U'+'}).speed, 4);
  EXPECT_EQ(after({U'-', U'-'}).speed, 1);
  const PlayheadChange none = after({U'w', Key::left});
  EXPECT_FALSE(none.time || none.speed || none.is_paused);
}

TEST(Timeline, TheMousePausesAndSeeks) {
  const PanelState state{.playhead = Playhead{.time = 3, .length = 60}};
  EXPECT_EQ(press_at(state, {{40, 572}}).second.playhead.is_paused, true);
  const PanelResult at_the_end = press_at(state, {{978, 572}}).first;
  EXPECT_EQ(at_the_end.playhead.time, 60);
  EXPECT_TRUE(at_the_end.mouse_captured);
  EXPECT_NEAR(press_at(state, {{578, 572}}).first.playhead.time.value_or(0), 30, 1);
  EXPECT_FALSE(press_at({}, {{578, 572}}).first.mouse_captured);
}

TEST(Panel, AListChoosesAmongTheTerrains) {
  const PanelState state{.terrains = {"alps##a", "alps##a"}};
  EXPECT_EQ(press_at(state, {{200, 108}, {200, 148}}).second.terrain, 1);
}

}  // namespace
}  // namespace earthrise::ui
