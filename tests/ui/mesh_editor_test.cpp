#include "ui/mesh_editor.h"

#include <gmock/gmock.h>

namespace earthrise::ui {
namespace {

TEST(MeshEditor, MovesOnlyTheNearestPointOfTheChannelUnderTheMouseAndKeepsItsShapeWithMorePoints) {
  const auto tile = [](const char* name, int left) {
    return optics::Tile{
        std::make_shared<const optics::Channel>(optics::Channel{name}), {left, 0}, {200, 100}};
  };
  const std::array tiles{tile("a", 0), tile("b", 200)};
  MeshEditor editor({});
  const auto point = [&](int x, int y) { return glm::vec2(editor.meshes().at("b")(x, y)); };
  EXPECT_EQ(editor.update({.mouse_x = 210, .mouse_y = 90, .buttons = {true}}, tiles), std::nullopt);
  EXPECT_EQ(editor.update({.mouse_x = 110, .mouse_y = 65, .drag_x = -100, .drag_y = -25}, tiles), "b");
  EXPECT_EQ(point(0, 2), glm::vec2(-0.5, 0.75));
  EXPECT_EQ(editor.update({.drag_x = 50, .buttons = {false, true}}, tiles), std::nullopt);

  EXPECT_EQ(editor.update({.typed = {U'+'}}, tiles), "b");
  EXPECT_EQ(point(0, 4), glm::vec2(-0.5, 0.75));
  EXPECT_EQ(point(2, 2), glm::vec2(0.5, 0.5));
  const auto fine = editor.meshes().at("b").points;
  EXPECT_EQ(editor.update({.typed = {U'-', U'-', U'-', U'+', U'+'}}, tiles), "b");
  EXPECT_EQ(editor.meshes().at("b").points, fine);
  EXPECT_EQ(editor.update({.typed = {U'-', Key::backspace}}, tiles), "b");
  EXPECT_EQ(point(0, 2), glm::vec2(0, 1));
  EXPECT_EQ(editor.meshes().size(), 1U);
}

}  // namespace
}  // namespace earthrise::ui
