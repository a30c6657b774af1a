#include "ui/panel.h"

#include <gtest/gtest.h>

#include <cmath>
#include <set>

namespace earthrise::ui {
namespace {

PanelState busy_state() {
  PanelState state{.links = {{"vsap://127.0.0.1:5500", 12, 0.1}}, .frame_ms = {16, 17, 40}};
  // Names that would trouble a format string or an ImGui id.
  state.entities = {{"%s%n%s"}, {"twin##a"}, {"twin##a"}};
  return state;
}

/// Hovers, presses and releases over a fresh panel.
PanelResult click_at(float x, float y) {
  Panel panel;
  PanelResult result;
  for (const bool down : {false, false, false, true, false}) {
    result = panel.draw({.mouse_x = x, .mouse_y = y, .buttons = {down}}, 1280, 720, 0.02, busy_state());
  }
  return result;
}

TEST(Panel, DrawsWithinASmallPictureWhateverTheNumberOfEntities) {
  Panel panel;
  PanelState state = busy_state();
  state.entities.resize(5000, {"traffic"});
  media::DrawList list;
  for (int frame = 0; frame < 3; ++frame) list = panel.draw({}, 320, 240, 0, state).overlay;
  ASSERT_FALSE(list.batches.empty());
  EXPECT_LT(list.vertices.size(), 10000);
  EXPECT_EQ(list.atlas->rgba.size(), 4 * list.atlas->width * list.atlas->height);
  for (const uint32_t index : list.indices) ASSERT_LT(index, list.vertices.size());
  for (const auto& [first, count, clip] : list.batches) {
    EXPECT_LE(first + count, list.indices.size());
    EXPECT_TRUE(clip[0] >= 0 && clip[1] >= 0 && clip[2] <= 320 && clip[3] <= 240);
  }
}

TEST(Panel, CapturesTheMouseOnlyOverItself) {
  EXPECT_TRUE(click_at(200, 100).mouse_captured);
  EXPECT_FALSE(click_at(900, 400).mouse_captured);
}

TEST(Panel, ClicksChooseACameraAScreenshotAndEachEntity) {
  std::set<size_t> followed;
  std::set<CameraMode> cameras;
  bool screenshot = false;
  for (int y = 10; y < 370; y += 12) {
    const PanelResult result = click_at(40, y);
    if (result.follow) followed.insert(*result.follow);
    if (result.camera) cameras.insert(*result.camera);
    screenshot = screenshot || result.screenshot;
  }
  EXPECT_EQ(followed, (std::set<size_t>{0, 1, 2}));
  EXPECT_EQ(cameras, std::set{CameraMode::cockpit});
  EXPECT_TRUE(screenshot);
}

TEST(Panel, SlidersChangeTheWeatherAndLeaveTheRestOfItAlone) {
  PanelState state{.weather = command::Weather()};
  state.is_showroom = true;
  std::set<std::string> changed;
  for (int header = 60; header < 160 && changed.empty(); header += 12) {
    Panel panel;
    const auto click = [&](int y) {
      for (const bool down : {false, false, true, false}) {
        const PanelResult result = panel.draw(
            {.mouse_x = 150, .mouse_y = static_cast<float>(y), .buttons = {down}}, 1280, 720, 1, state);
        if (!result.weather) continue;
        std::vector<const google::protobuf::FieldDescriptor*> fields;
        command::Weather::GetReflection()->ListFields(*result.weather, &fields);
        EXPECT_EQ(fields.size(), 1);
        changed.insert(fields.at(0)->name());
      }
    };
    click(header);
    for (int y = header + 24; y < header + 290; y += 12) click(y);
  }
  for (const char* word : {"visibility", "wind_speed", "wind_from", "cloud", "rain", "snow", "sea"})
    EXPECT_TRUE(changed.contains(word)) << word;
}

TEST(Panel, OffersWalkingAndThenTheHeadlamp) {
  const auto offers = [](CameraMode mode, float y, const auto& is_wanted) {
    Panel panel;
    for (int x = 20; x < 420; x += 15) {
      for (const bool down : {false, false, true, false}) {
        const UserInput input{.mouse_x = static_cast<float>(x), .mouse_y = y, .buttons = {down}};
        if (is_wanted(panel.draw(input, 1280, 720, 1, {.camera = mode}))) return true;
      }
    }
    return false;
  };
  EXPECT_TRUE(
      offers(CameraMode::free, 46, [](const PanelResult& it) { return it.camera == CameraMode::walk; }));
  const auto switches_lamp = [](const PanelResult& it) { return it.toggle_headlamp; };
  EXPECT_TRUE(offers(CameraMode::walk, 70, switches_lamp));
  EXPECT_FALSE(offers(CameraMode::free, 70, switches_lamp));
}

/// A panel with one knob of each kind.
class KnobRows : public ::testing::Test {
 protected:
  ModelChange click(float x, float y) {
    ModelChange change;
    for (const bool down : {false, false, false, true, false}) {
      ModelChange now =
          panel_.draw({.mouse_x = x, .mouse_y = y, .buttons = {down}}, 1280, 720, 1, state_).model;
      if (now.reset || !now.knobs.empty()) change = std::move(now);
    }
    return change;
  }

  using Kind = Knob::Kind;
  Panel panel_;
  PanelState state_{
      .knobs = {{Kind::light, "Nav", 1},
                {Kind::channel, "Flaps"},
                {.kind = Kind::state, .label = "%s%n", .most = 2, .states = {"a##b", "a##b", "%n"}},
                {Kind::clip, "twin##a", NAN, 1, 3},
                {Kind::part, "twin##a", 0, -30, 30},
                {Kind::freedom, "x", 0, -2, 2}},
      .is_showroom = true};
};

TEST_F(KnobRows, SlidersSetTheirOwnKnobsAndOtherFreedomsLieBehindAFold) {
  const auto only = [](const ModelChange& change) {
    EXPECT_EQ(change.knobs.size(), 1);
    return change.knobs.empty() ? std::pair(size_t{99}, 0.0)
                                : std::pair(change.knobs[0].knob, change.knobs[0].value);
  };
  EXPECT_TRUE(click(30, 180).reset);
  EXPECT_EQ(only(click(78, 180)), std::pair(size_t{0}, 0.0));
  EXPECT_EQ(only(click(429, 203)), std::pair(size_t{1}, 1.0));
  EXPECT_EQ(only(click(212, 276)), std::pair(size_t{4}, -30.0));
  EXPECT_TRUE(click(429, 299).knobs.empty());
  click(26, 276);
  EXPECT_EQ(only(click(429, 299)), std::pair(size_t{5}, 2.0));

  const ModelChange played = click(230, 253);
  EXPECT_EQ(only(played), std::pair(size_t{3}, 1.0));
  EXPECT_TRUE(played.knobs.at(0).plays);

  click(300, 230);
  EXPECT_EQ(only(click(300, 272)), std::pair(size_t{2}, 1.0));
}

}  // namespace
}  // namespace earthrise::ui
