#include <gtest/gtest.h>

#include "ui/panel.h"

namespace earthrise::ui {
namespace {

/// A panel, and a calendar that obeys it.
class TimePanel : public ::testing::Test {
 protected:
  static constexpr float field_y = 132;
  static constexpr float speed_y = field_y + 23;
  static constexpr float hour_y = field_y + 46;
  static constexpr float day_y = field_y + 69;

  void frames(int count) {
    for (int frame = 0; frame < count; ++frame) {
      last_ = panel_.draw(input_, 1280, 720, 0.1, state_);
      input_.typed.clear();
      state_.utc = last_.time.utc.value_or(Utc{state_.utc.seconds + 0.1 * state_.time_rate});
      state_.time_rate = last_.time.rate.value_or(state_.time_rate);
    }
  }
  void mouse(float x, float y, bool down) {
    input_ = {.mouse_x = x, .mouse_y = y, .buttons = {down}};
    frames(3);
  }
  void click(float x, float y) {
    for (const bool down : {false, true, false}) mouse(x, y, down);
  }
  /// All within one frame, as on a slow device.
  void type(std::u32string_view text, std::initializer_list<Key> keys) {
    input_.typed.assign(text.begin(), text.end());
    input_.typed.insert(input_.typed.end(), keys.begin(), keys.end());
    frames(12);
  }

  Panel panel_;
  UserInput input_;
  PanelState state_{.utc = parse_utc("2028-06-21T18:30:00Z").value()};
  PanelResult last_;
};

TEST_F(TimePanel, RunsAtTheChosenSpeedAndResumesItAfterAStop) {
  click(200, speed_y);
  EXPECT_EQ(state_.time_rate, 0);
  click(300, field_y);
  EXPECT_EQ(state_.time_rate, 60);
  click(345, field_y);
  EXPECT_EQ(state_.time_rate, -60);
  click(300, field_y);
  EXPECT_EQ(state_.time_rate, 0);
  click(300, field_y);
  EXPECT_EQ(state_.time_rate, -60);
}

TEST_F(TimePanel, JumpsToATypedTimeAndKeepsTheKeysMeanwhile) {
  click(150, field_y);
  EXPECT_TRUE(last_.keys_captured);
  type(U"1969-07-20 20:1799", {Key::backspace, Key::backspace, Key::enter});
  EXPECT_EQ(to_string(state_.utc), "1969-07-20T20:17:00Z");
  EXPECT_FALSE(last_.keys_captured);
}

TEST_F(TimePanel, IgnoresNonsenseAnAbandonedTimeAndTypingOutsideTheField) {
  type(U"2000-01-01", {Key::enter});
  click(150, field_y);
  type(U"2000-01-01", {Key::escape});
  click(150, field_y);
  type(U"2000-13-01", {Key::enter});
  EXPECT_EQ(to_string(state_.utc), "2028-06-21T18:30:00Z");
}

TEST_F(TimePanel, ScrubsThroughOneDayEvenWhileTimeRaces) {
  mouse(200, hour_y, false);
  mouse(200, hour_y, true);
  state_.time_rate = 86400;
  mouse(900, hour_y, true);
  EXPECT_EQ(to_string(state_.utc), "2028-06-21T23:59:59Z");
  mouse(0, hour_y, true);
  EXPECT_EQ(to_string(state_.utc), "2028-06-21T00:00:00Z");
}

TEST_F(TimePanel, ScrubsThroughALeapYearAtTheSameHour) {
  mouse(200, day_y, false);
  mouse(200, day_y, true);
  mouse(900, day_y, true);
  EXPECT_EQ(to_string(state_.utc), "2028-12-31T18:30:00Z");
}

}  // namespace
}  // namespace earthrise::ui
